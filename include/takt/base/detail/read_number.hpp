#pragma once

#include <charconv>
#include <concepts>
#include <string_view>

// `std::from_chars` for every number, also where the standard library has none for floats, as in libc++ before 20.
// Text for fields and the readers of files use it.
namespace takt::detail {

/// Reads the start of `text`, in any locale. A number that is out of range also leaves a zero or an infinity.
std::from_chars_result read_number(std::string_view text, float& number);
std::from_chars_result read_number(std::string_view text, double& number);

template <std::integral Number>
std::from_chars_result read_number(std::string_view text, Number& number) noexcept {
    return std::from_chars(text.data(), text.data() + text.size(), number);
}

/// Whether all of `text` is one number in range. Only then is `number` changed.
template <class Number>
[[nodiscard]] bool read_only_number(std::string_view text, Number& number) {
    Number read{};
    const auto [end, problem] = read_number(text, read);
    if (problem != std::errc{} || end != text.data() + text.size()) return false;
    number = read;
    return true;
}

} // namespace takt::detail
