#pragma once

#include <takt/base/detail/number_at.hpp>

#include <bit>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>

namespace takt::detail::saves {

static_assert(std::endian::native == std::endian::little, "hashes and saves assume a little-endian machine");

template <class Number>
void put(std::string& out, Number value) {
    out.append(reinterpret_cast<const char*>(&value), sizeof value);
}

inline void put_count(std::string& out, std::size_t count) { put(out, static_cast<std::uint32_t>(count)); }

inline void put_text(std::string& out, std::string_view text) {
    put_count(out, text.size());
    out += text;
}

/// Fills in a number that was left open.
template <class Number>
void put_at(std::string& out, std::size_t offset, Number value) noexcept {
    std::memcpy(&out[offset], &value, sizeof value);
}

/// Reads bytes that may hold anything. After the first fault every read gives zero or nothing, so a caller needs to
/// check only before it acts on what it read.
class byte_cursor {
public:
    explicit byte_cursor(std::string_view bytes) noexcept : rest_(bytes) {}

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

    std::string_view take(std::uint64_t size) noexcept {
        if (!expect(size <= rest_.size(), "a length reaches past the end")) return rest_;
        const std::string_view taken = rest_.substr(0, static_cast<std::size_t>(size));
        rest_.remove_prefix(taken.size());
        return taken;
    }

    template <class Number>
    Number number() noexcept {
        const std::string_view bytes = take(sizeof(Number));
        return bytes.empty() ? Number{} : number_at<Number>(&bytes.front());
    }

    /// A count of things that take at least `least_size` bytes each, so it is never more than there are bytes.
    std::uint32_t count(std::uint64_t least_size) noexcept {
        const auto value = number<std::uint32_t>();
        return expect(value <= rest_.size() / least_size, "a count is larger than the bytes that follow") ? value : 0;
    }

    std::string_view text() noexcept { return take(number<std::uint32_t>()); }

private:
    std::string_view rest_;
    const char* fault_ = nullptr;
};

} // namespace takt::detail::saves
