#include "text.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

namespace rail {
namespace {

std::string formatted(double value, std::chars_format format, int precision) {
    char digits[400];
    std::string text(digits, std::to_chars(digits, std::end(digits), value, format, precision).ptr);
    if (text.starts_with('-') && text.find_first_not_of("-0.") == std::string::npos) text.erase(0, 1);
    return text;
}

} // namespace

std::string rounded(double value) { return formatted(value, std::chars_format::general, 12); }
std::string with_decimals(double value, int decimals) { return formatted(value, std::chars_format::fixed, decimals); }

std::string clock_time(double total_seconds) {
    const long long tenths = std::llround(total_seconds * 10);
    const auto two_digits = [](long long value) { return (value < 10 ? "0" : "") + std::to_string(value); };
    const std::string minutes = tenths < 36'000 ? std::to_string(tenths / 600)
                                                : std::to_string(tenths / 36'000) + ":" + two_digits(tenths / 600 % 60);
    return minutes + ":" + two_digits(tenths / 10 % 60) + "." + std::to_string(tenths % 10);
}

std::string printable(std::string_view text) {
    std::string shown(text);
    std::ranges::replace_if(shown, [](char c) { return static_cast<unsigned char>(c) < ' ' || c == '\x7F'; }, ' ');
    return shown;
}

std::size_t width_of(std::string_view text) {
    return static_cast<std::size_t>(
        std::ranges::count_if(text, [](char c) { return (static_cast<unsigned char>(c) & 0xC0U) != 0x80U; }));
}

} // namespace rail
