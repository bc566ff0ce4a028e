#pragma once

// Little-endian and LEB128 numbers: appending them, and the one bounded reader for bytes that may hold anything.
// Saves, replays and peer messages are made of these.

#include <takt/base/detail/config.hpp>
#include <takt/base/detail/number_at.hpp>

#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace takt::detail {

inline std::string_view as_text(std::span<const std::byte> bytes) noexcept {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}
inline std::span<const std::byte> as_bytes(std::string_view text) noexcept { return std::as_bytes(std::span(text)); }

/// Overwrites `size` bytes with the low ones of `value`.
inline void store_fixed(char* to, std::uint64_t value, std::size_t size) noexcept {
    for (std::size_t i = 0; i != size; ++i) to[i] = static_cast<char>(value >> (8 * i));
}

inline void put_fixed(std::string& out, std::uint64_t value, std::size_t size) {
    char bytes[sizeof value];
    store_fixed(bytes, value, sizeof bytes);
    out.append(bytes, size);
}

/// An integer or enum, in its own width.
template <class Number>
void put(std::string& out, Number value) {
    put_fixed(out, static_cast<std::uint64_t>(value), sizeof value);
}

/// Fills in a number that was left open.
template <class Number>
void put_at(std::string& out, std::size_t offset, Number value) noexcept {
    store_fixed(&out[offset], static_cast<std::uint64_t>(value), sizeof value);
}

inline void put_count(std::string& out, std::size_t count) { put(out, static_cast<std::uint32_t>(count)); }

inline void put_text(std::string& out, std::string_view text) {
    put_count(out, text.size());
    out += text;
}

inline void put_leb128(std::string& out, std::uint64_t value) {
    for (; value >= 0x80; value >>= 7) out += static_cast<char>(value | 0x80);
    out += static_cast<char>(value);
}

/// After the first fault every read gives zero or nothing, so a caller needs to check only before it acts on what it
/// read.
class byte_reader {
public:
    explicit byte_reader(std::string_view bytes) noexcept : rest_(bytes) {}

    explicit operator bool() const noexcept { return fault_ == nullptr; }
    [[nodiscard]] const char* fault() const noexcept { return fault_; }
    /// After a fault it is empty, and still says where.
    [[nodiscard]] std::string_view rest() const noexcept { return rest_; }

    /// Returns `holds`. Only the first fault is kept.
    bool expect(bool holds, const char* otherwise) noexcept {
        if (!holds && fault_ == nullptr) [[unlikely]] {
            fault_ = otherwise;
            rest_.remove_suffix(rest_.size());
        }
        return holds;
    }

    TAKT_DETAIL_INLINE std::string_view take(std::uint64_t size) noexcept {
        if (!expect(size <= rest_.size(), "a length reaches past the end")) return rest_;
        // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): the size follows
        const std::string_view taken(rest_.data(), static_cast<std::size_t>(size));
        rest_.remove_prefix(taken.size());
        return taken;
    }

    /// Of up to 8 bytes.
    std::uint64_t fixed(std::size_t size) noexcept {
        std::uint64_t value = 0;
        const std::string_view bytes = take(size);
        for (std::size_t i = bytes.size(); i-- != 0;) value = value << 8 | static_cast<unsigned char>(bytes[i]);
        return value;
    }

    template <class Number>
    Number fixed() noexcept {
        if constexpr (std::endian::native == std::endian::little) {
            const std::string_view bytes = take(sizeof(Number));
            return bytes.empty() ? Number{} : number_at<Number>(&bytes.front());
        } else {
            return static_cast<Number>(fixed(sizeof(Number)));
        }
    }

    std::uint64_t leb128() noexcept {
        std::uint64_t value = 0;
        for (unsigned shift = 0;; shift += 7) {
            const std::uint64_t byte = fixed<std::uint8_t>();
            if (!*this || !expect(shift != 63 || byte <= 1, "a number has more than 64 bits")) return 0;
            value |= (byte & 0x7F) << shift;
            if (byte < 0x80) return value;
        }
    }

    /// A count of things that take at least `least_size` bytes each, so it is never more than there are bytes.
    std::uint32_t count(std::uint64_t least_size) noexcept {
        const auto value = fixed<std::uint32_t>();
        return expect(value <= rest_.size() / least_size, "a count is larger than the bytes that follow") ? value : 0;
    }

    TAKT_DETAIL_INLINE std::string_view text() noexcept { return take(fixed<std::uint32_t>()); }

private:
    std::string_view rest_;
    const char* fault_ = nullptr;
};

} // namespace takt::detail
