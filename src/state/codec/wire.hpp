#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

// The numbers of replays and peer messages.
namespace takt::detail::wire {

inline constexpr std::size_t checksum_size = 4;

/// The low 32 bits of XXH3.
[[nodiscard]] std::uint32_t checksum(std::string_view bytes, std::uint64_t seed) noexcept;

inline std::string_view as_text(std::span<const std::byte> bytes) noexcept {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}
inline std::span<const std::byte> as_bytes(std::string_view text) noexcept { return std::as_bytes(std::span(text)); }

/// Little-endian.
inline void put_fixed(std::string& out, std::uint64_t value, std::size_t size) {
    for (std::size_t i = 0; i != size; ++i) out += static_cast<char>(value >> (8 * i));
}

/// LEB128.
inline void put_number(std::string& out, std::uint64_t value) {
    for (; value >= 0x80; value >>= 7) out += static_cast<char>(value | 0x80);
    out += static_cast<char>(value);
}

/// Past the end or after a malformed number it gives zeros, so a caller checks `failed` once.
class reader {
public:
    explicit reader(std::string_view bytes) noexcept : rest_(bytes) {}

    std::string_view take(std::uint64_t size) noexcept {
        if (size > rest_.size()) return give_up();
        const std::string_view taken = rest_.substr(0, static_cast<std::size_t>(size));
        rest_.remove_prefix(taken.size());
        return taken;
    }

    std::uint64_t fixed(std::size_t size) noexcept {
        std::uint64_t value = 0;
        const std::string_view bytes = take(size);
        for (std::size_t i = bytes.size(); i-- != 0;) value = value << 8 | static_cast<unsigned char>(bytes[i]);
        return value;
    }

    std::uint64_t number() noexcept {
        std::uint64_t value = 0;
        for (unsigned shift = 0; shift < 64; shift += 7) {
            const std::uint64_t byte = fixed(1);
            if (failed_ || (shift == 63 && byte > 1)) break;
            value |= (byte & 0x7F) << shift;
            if (byte < 0x80) return value;
        }
        give_up();
        return 0;
    }

    [[nodiscard]] std::string_view rest() const noexcept { return rest_; }
    [[nodiscard]] bool failed() const noexcept { return failed_; }

private:
    std::string_view give_up() noexcept {
        failed_ = true;
        return rest_ = {};
    }

    std::string_view rest_;
    bool failed_ = false;
};

} // namespace takt::detail::wire
