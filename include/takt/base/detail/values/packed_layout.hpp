#pragma once

// Where the scalars of a type of fixed size lie, so that many values are handled by runs of bytes and not field by
// field. It is the walker's bulk path for comparisons, hashes and saves.

#include <takt/base/detail/values/walk.hpp>

#include <cstring>

namespace takt::detail {

/// A run of 1 to 16 bytes is two words, which may overlap. `use` gets a zero of their type.
template <class Use>
TAKT_DETAIL_INLINE auto with_word_for(std::size_t size, Use use) noexcept {
    if (size >= 8) return use(std::uint64_t{});
    if (size >= 4) return use(std::uint32_t{});
    return size >= 2 ? use(std::uint16_t{}) : use(std::uint8_t{});
}

/// Copies at least one byte. Most runs are a number or two, for which a call to memcpy costs more than the copy.
TAKT_DETAIL_INLINE void copy_run(void* to, const void* from, std::size_t size) noexcept {
    const auto both_ends = [&](auto word) TAKT_DETAIL_INLINE_LAMBDA {
        const std::size_t last = size - sizeof word;
        std::memcpy(to, from, sizeof word);
        std::memcpy(static_cast<std::byte*>(to) + last, static_cast<const std::byte*>(from) + last, sizeof word);
    };
    size > 16 ? void(std::memcpy(to, from, size)) : with_word_for(size, both_ends);
}

/// A value's described scalars, in the order described and without gaps, are its *packed* bytes. Working out a layout
/// allocates nothing, and costs about as much as walking one value.
class packed_layout {
public:
    /// Bytes of a value that stay together when it is packed.
    struct run {
        std::uint32_t offset;
        std::uint32_t size;
    };
    /// Floats of one width that follow each other in the packed bytes.
    struct float_run {
        std::uint32_t offset;
        std::uint32_t width;
        std::uint32_t count;
    };

    /// `sample` is any value of the type.
    explicit packed_layout(const_value sample) noexcept;
    packed_layout(const packed_layout&) = delete;
    packed_layout& operator=(const packed_layout&) = delete;

    /// False for a type with a part that is opaque or of variable size, or with more than 64 runs of either sort.
    /// Such a type is walked, and the arrays inside it have layouts of their own.
    explicit operator bool() const noexcept { return valid_; }

    [[nodiscard]] std::span<const run> runs() const noexcept { return {runs_, run_count_}; }
    [[nodiscard]] std::span<const float_run> floats() const noexcept { return {floats_, float_count_}; }
    [[nodiscard]] std::size_t packed_size() const noexcept { return packed_size_; }
    /// The value is its packed bytes.
    [[nodiscard]] bool is_dense() const noexcept { return run_count_ == 1 && packed_size_ == value_size_; }
    [[nodiscard]] bool has_entities() const noexcept { return has_entities_; }
    /// Some record in it has no fields.
    [[nodiscard]] bool has_empty_record() const noexcept { return has_empty_record_; }
    /// How many records and arrays lie inside each other.
    [[nodiscard]] unsigned height() const noexcept { return height_; }

    /// Writes the packed bytes of one value.
    void pack(const void* value, std::byte* to) const noexcept {
        for (const run& each : runs()) {
            copy_run(to, static_cast<const std::byte*>(value) + each.offset, each.size);
            to += each.size;
        }
    }
    /// The same for `count` values that lie in a row.
    void pack(const void* values, std::size_t count, std::byte* to) const noexcept {
        is_dense() ? void(std::memcpy(to, values, count * packed_size_)) : pack_runs(values, count, to);
    }
    /// Whether `count` values in a row have the same packed bytes as as many others.
    [[nodiscard]] bool same_bytes(const void* a, const void* b, std::size_t count) const noexcept;

private:
    static constexpr std::uint32_t most_runs = 64;

    void pack_runs(const void* values, std::size_t count, std::byte* to) const noexcept;
    bool add(const_value part, const std::byte* base, unsigned depth) noexcept;
    bool add_scalar(const const_scalar& scalar, const std::byte* base) noexcept;
    bool add_array(const const_block& all, const std::byte* base, unsigned depth) noexcept;

    std::uint32_t value_size_;
    std::uint32_t packed_size_ = 0;
    std::uint32_t run_count_ = 0;
    std::uint32_t float_count_ = 0;
    unsigned height_ = 0;
    bool has_entities_ = false;
    bool has_empty_record_ = false;
    bool valid_;
    run runs_[most_runs];
    float_run floats_[most_runs];
};

/// Copies `size` bytes, `count` times, advancing each side by its stride.
void copy_strided(void* to, std::size_t to_stride, const void* from, std::size_t from_stride, std::size_t size,
                  std::size_t count) noexcept;

/// How many values of a size to handle in one go, so that a second pass finds them in the first-level cache.
constexpr std::size_t values_per_chunk(std::size_t size) noexcept { return std::max<std::size_t>(8192 / size, 1); }

} // namespace takt::detail
