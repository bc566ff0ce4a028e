#pragma once

#include <cstddef>
#include <span>
#include <string_view>
#include <type_traits>

// Lets the functions that take bytes as a `std::string_view` take a span too.
// Those forms are templates, so that an argument in braces still means the string view.
namespace takt::detail {

/// A `std::span`, vector or array of `std::byte`.
template <class Bytes>
concept byte_range = std::is_convertible_v<const Bytes&, std::span<const std::byte>>;

inline std::string_view as_chars(std::span<const std::byte> bytes) noexcept {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

} // namespace takt::detail
