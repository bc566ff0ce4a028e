#pragma once

#include <takt/base/result.hpp>

#include <cstddef>
#include <string>
#include <string_view>

namespace takt::detail {

/// Valid UTF-8 without a byte-order mark, from UTF-8 or from UTF-16 of either byte order. UTF-16 that has no mark
/// must start with an ASCII character, as JSON, XML and CSV headers do. Line ends stay as they are.
/// An invalid sequence or a null character is an error that gives its line, and `file` as the file.
result<std::string> decode_text(std::string_view bytes, std::string_view file = {});

/// The length of the longest start of `text` that is valid UTF-8.
[[nodiscard]] std::size_t valid_utf8_length(std::string_view text) noexcept;

/// The line, from 1, that holds the byte at `offset`. Takes time in proportion to `offset`.
[[nodiscard]] std::size_t line_at(std::string_view text, std::size_t offset) noexcept;

/// `text` in double quotes for a message: control characters escaped, and cut short after about 80 bytes.
[[nodiscard]] std::string in_quotes(std::string_view text);

} // namespace takt::detail
