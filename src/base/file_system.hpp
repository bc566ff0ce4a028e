#pragma once

#include <takt/base/result.hpp>

#include <cstddef>
#include <cstdio>
#include <optional>
#include <string>
#include <string_view>

// What each operating system supplies to file.cpp. Errors come without a file name.
namespace takt::detail::file_system {

result<std::string> read(const std::string& path, std::size_t limit);
result<> replace(const std::string& path, std::string_view bytes);
/// Null on failure, with the cause in `errno`. Child processes do not inherit it.
std::FILE* open_to_append(const std::string& path);
bool is_file(const std::string& path);

/// A file name that another process or attempt is unlikely to choose. Exclusive creation settles the rest.
std::string temporary_name(unsigned long process, unsigned attempt);
/// The process in a name, if it is exactly one that `temporary_name` gives.
std::optional<unsigned long> process_in(std::string_view name);

inline constexpr unsigned temporary_attempts = 1000;

} // namespace takt::detail::file_system
