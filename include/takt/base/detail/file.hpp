#pragma once

#include <takt/base/result.hpp>

#include <cstddef>
#include <string>
#include <string_view>

// Paths are UTF-8 on every system.
namespace takt::detail {

/// All the bytes of a file or pipe. More than `limit` bytes, a directory or a device is an error.
result<std::string> read_file(std::string_view path, std::size_t limit);

/// Makes `bytes` the content of the file, or leaves the file as it was: after an error, a kill or a power cut too.
/// A symbolic link is followed and permissions are kept. A kill may leave a `.takt-*.tmp` file in the same folder.
result<> replace_file(std::string_view path, std::string_view bytes);

/// Whether `path` names a regular file, or a link to one.
[[nodiscard]] bool is_file(std::string_view path);

/// Everything up to and including the last separator: "a/b/" of "a/b/c.json", and "" of "c.json".
[[nodiscard]] std::string_view folder_of(std::string_view path) noexcept;

/// "is larger than the limit of 64 MiB", for a reader that is handed bytes.
[[nodiscard]] std::string too_large(std::size_t limit);

} // namespace takt::detail
