#pragma once

#include <takt/base/result.hpp>

#include <string>
#include <string_view>

// Paths are UTF-8.
namespace rail {

/// The bytes of a file or pipe, within `file_limits`.
takt::result<std::string> read_file(const std::string& path);

/// Writes the whole file, or leaves it as it was. A symbolic link is followed, and permissions are kept.
takt::result<> write_file(const std::string& path, std::string_view bytes);

/// Whether both paths are given, and name one file.
bool same_file(const std::string& a, const std::string& b);

} // namespace rail
