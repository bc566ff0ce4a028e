#pragma once

// The one encoder of described values. The bytes that are hashed and the bytes that are saved are two policies of it,
// and both are fixed for good: see "Types and values" in docs/formats.md.

#include "canonical_packer.hpp"
#include "value_codec.hpp"

#include <takt/base/detail/bytes.hpp>

#include <limits>

namespace takt::detail {

struct hash_encoding {
    using count = std::uint64_t;          ///< Before a text or a vector.
    using optional_count = std::uint64_t; ///< Before an optional.
    /// Bytes that are read back need a byte for an empty record or array, and arrays of the length that the type says.
    static constexpr bool read_back = false;
    static constexpr unsigned deepest = std::numeric_limits<unsigned>::max();
};

struct save_encoding {
    using count = std::uint32_t;
    using optional_count = std::uint8_t;
    static constexpr bool read_back = true;
    static constexpr unsigned deepest = deepest_value;
};

/// Whether an encoding of values at this depth is just their canonical packed bytes.
template <class Encoding>
bool packs(const packed_layout& layout, unsigned depth = 0) noexcept {
    return layout && !(Encoding::read_back && layout.has_empty_record()) &&
           layout.height() <= Encoding::deepest - depth;
}

/// What stands for the elements of a `paged_vector` among the bytes that are hashed.
[[nodiscard]] std::uint64_t hash_of_pages(const const_list& paged);

/// Where an encoder writes. Short pieces are gathered, since a string takes a call for each. They are in the string
/// after `flush`.
class string_sink {
public:
    explicit string_sink(std::string& out) noexcept : out_(out) {}

    /// The sink may be asked for about this many bytes more.
    void expect(std::size_t size) {
        // With room for what follows, or a large list would be moved for the sake of the next few bytes.
        if (size > out_.capacity() - out_.size()) out_.reserve(out_.capacity() + size + size / 16);
    }
    /// At least one byte.
    TAKT_DETAIL_INLINE void append(const void* bytes, std::size_t size) {
        if (size < long_run) return copy_run(extend(size), bytes, size);
        flush();
        out_.append(static_cast<const char*>(bytes), size);
    }
    /// Room for `size` bytes, which the caller fills before the next call.
    [[nodiscard]] TAKT_DETAIL_INLINE std::byte* extend(std::size_t size) {
        if (size > sizeof gathered_ - used_) [[unlikely]] {
            flush();
            if (size > sizeof gathered_) {
                out_.resize(out_.size() + size);
                return reinterpret_cast<std::byte*>(out_.data() + out_.size() - size);
            }
        }
        used_ += size;
        return gathered_ + used_ - size;
    }
    void flush() {
        if (used_ != 0) out_.append(reinterpret_cast<const char*>(gathered_), std::exchange(used_, 0));
    }

private:
    static constexpr std::size_t long_run = 256;

    std::string& out_;
    std::size_t used_ = 0;
    std::byte gathered_[2048];
};

/// Numbers are little-endian, fields come in the order described, and all NaNs are one. Each function gives false if
/// the encoding cannot hold the value.
template <class Encoding, class Sink>
class value_encoder {
public:
    explicit value_encoder(Sink& out) noexcept : out_(out) {}

    /// Most parts are numbers and texts, which are written without a call.
    TAKT_DETAIL_INLINE bool write(const_value value) {
        const value_form form = form_of(value.type->kind);
        if (form == value_form::scalar) return (*this)(const_scalar{*value.type, value.address});
        if (form == value_form::text) return (*this)(const_text{*value.type, value.address});
        return write_parts(*value.type, value.address);
    }

    bool operator()(const_opaque /*value*/) const noexcept { return false; }

    TAKT_DETAIL_INLINE bool operator()(const_scalar scalar) {
        const bool is_float = scalar.kind() == type_kind::floating;
        if (scalar.size() == 4) return put(canonical(number_at<std::uint32_t>(scalar.address), is_float));
        if (scalar.size() == 8) return put(canonical(number_at<std::uint64_t>(scalar.address), is_float));
        return scalar.size() == 1 ? put(number_at<std::uint8_t>(scalar.address))
                                  : put(number_at<std::uint16_t>(scalar.address));
    }

    bool operator()(const_text text) {
        const std::string_view letters = text.letters();
        if (!put_length<typename Encoding::count>(letters.size())) return false;
        if (!letters.empty()) out_.append(letters.data(), letters.size());
        return true;
    }

    bool operator()(const_list list) {
        element_cursor rest = list.elements();
        if (depth_ == Encoding::deepest || !start(list, rest.left())) return false;
        if (!Encoding::read_back && list.pages() != nullptr) return put(hash_of_pages(list));
        return write_elements(rest);
    }

    bool write_elements(element_cursor& rest) {
        ++depth_;
        bool fits = true;
        for (bool may_pack = true; fits && rest.left() != 0;) {
            const const_block block = rest.block();
            if (may_pack && block.count > 1) may_pack = write_block(block);
            may_pack&& block.count > 1 ? rest.skip(block.count) : void(fits = write(rest.next()));
        }
        --depth_;
        return fits;
    }

    bool operator()(const_record record) {
        if (depth_ == Encoding::deepest) return false;
        if (record.size() == 0) return mark_empty();
        ++depth_;
        const bool fits = record.for_each([&](const char*, const_value field) { return write(field); });
        --depth_;
        return fits;
    }

    bool operator()(const_choice choice) {
        const auto held = choice.held();
        if (depth_ == Encoding::deepest || !held) return false;
        put(static_cast<std::uint32_t>(held->index));
        ++depth_;
        const bool fits = write(held->value);
        --depth_;
        return fits;
    }

private:
    bool write_parts(const type_info& type, const void* value) { return walk_together(type, *this, value); }

    template <class Bits>
    static Bits canonical(Bits bits, bool is_float) noexcept {
        return is_float ? canonical_float(bits) : bits;
    }

    template <class Number>
    TAKT_DETAIL_INLINE bool put(Number number) {
        out_.append(&number, sizeof number);
        return true;
    }
    template <class Count>
    bool put_length(std::size_t length) {
        return static_cast<Count>(length) == length && put(static_cast<Count>(length));
    }
    bool mark_empty() { return !Encoding::read_back || put(std::uint8_t{0}); }

    bool start(const const_list& list, std::size_t length) {
        if (list.is_optional()) return put_length<typename Encoding::optional_count>(length);
        if (!list.is_array()) return put_length<typename Encoding::count>(length);
        return !Encoding::read_back || (length == list.array_length() && (length != 0 || mark_empty()));
    }

    /// False, with nothing written, if the elements have to be walked. Not inlined, since a layout is large and the
    /// callers recurse.
    TAKT_DETAIL_NOINLINE bool write_block(const const_block& block) {
        const type_info& element = *block.element;
        if (form_of(element.kind) == value_form::scalar && element.kind != type_kind::floating) {
            out_.expect(block.count * element.size);
            out_.append(block.first, block.count * element.size);
            return true;
        }
        const canonical_packer packer(block[0], block.count);
        if (!packs<Encoding>(packer.layout, depth_)) return false;
        const std::size_t size = packer.layout.packed_size();
        const bool one_pass = packer.layout.is_dense() && packer.layout.floats().empty();
        const std::size_t chunk = one_pass ? block.count : values_per_chunk(element.size);
        out_.expect(block.count * size);
        for (std::size_t done = 0; done < block.count && size != 0; done += chunk) {
            const std::size_t count = std::min(chunk, block.count - done);
            const void* first = block[done].address;
            if (packer.is_canonical(first, count))
                out_.append(first, count * size);
            else
                packer.pack(first, count, out_.extend(count * size));
        }
        return true;
    }

    Sink& out_;
    unsigned depth_ = 0;
};

} // namespace takt::detail
