// Puts text from a file or a command line into a program's output, so that it stays text.
#pragma once

#include <string>
#include <string_view>

namespace programs {

[[nodiscard]] bool is_utf8(std::string_view text);

/// A JSON string with its quotes. Bytes that are not UTF-8 become U+FFFD.
[[nodiscard]] std::string json_string(std::string_view text);

/// For a message: in double quotes, cut after about 80 bytes, and with `\xNN` for what could upset a terminal.
[[nodiscard]] std::string in_quotes(std::string_view text);

} // namespace programs
