#pragma once

#include <takt/base/result.hpp>

#include <cstddef>
#include <cstdio>
#include <memory>
#include <string>
#include <string_view>

// Paths are UTF-8 on every system.
namespace takt::detail {

/// All the bytes of a file or pipe. More than `limit` bytes, a directory or a device is an error.
result<std::string> read_file(std::string_view path, std::size_t limit);

/// Makes `bytes` the content of the file, or leaves the file as it was: after an error, a kill or a power cut too.
/// A symbolic link is followed and permissions are kept. A kill may leave a `.takt-<process>-<number>.tmp` file in the
/// same folder, which a later call for any file in that folder removes.
result<> replace_file(std::string_view path, std::string_view bytes);

/// A file that grows at its end.
class appended_file {
public:
    /// Replaces the file with `first`, as `replace_file` does, and keeps it open.
    static result<appended_file> create(std::string_view path, std::string_view first);

    /// Hands the bytes to the operating system, so they outlive the process. After an error some may be in the file.
    result<> append(std::string_view bytes);

private:
    struct closer {
        void operator()(std::FILE* file) const noexcept { static_cast<void>(std::fclose(file)); }
    };

    std::string path_;
    std::unique_ptr<std::FILE, closer> file_;
};

/// Whether `path` names a regular file, or a link to one.
[[nodiscard]] bool is_file(std::string_view path);

/// Everything up to and including the last separator: "a/b/" of "a/b/c.json", and "" of "c.json".
[[nodiscard]] std::string_view folder_of(std::string_view path) noexcept;

/// "is larger than the limit of 64 MiB", for a reader that is handed bytes.
[[nodiscard]] std::string too_large(std::size_t limit);

} // namespace takt::detail
