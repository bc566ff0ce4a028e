#pragma once

#include <string>
#include <string_view>

// Text for people and for JSON. None of it depends on the locale.
namespace rail {

/// At most twelve significant digits, which hides what converting a unit leaves behind.
std::string rounded(double value);
std::string with_decimals(double value, int decimals);
/// "4:05.3", or "1:04:05.3".
std::string clock_time(double total_seconds);

/// With a space for each control character, which a name from a file could upset a terminal or an SVG with.
std::string printable(std::string_view text);
/// The number of characters in UTF-8 `text`.
std::size_t width_of(std::string_view text);

} // namespace rail
