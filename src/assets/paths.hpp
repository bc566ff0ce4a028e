// The paths by which one asset file names another. Sprite sheets and scenes use them.
// Not std::filesystem: a file may hold a path of another system than this one.
#pragma once

#include <string>
#include <string_view>

namespace takt::detail {

/// With forward slashes, and without "." and "x/.." parts.
[[nodiscard]] std::string normal_path(std::string_view path);
[[nodiscard]] bool is_absolute(std::string_view path) noexcept;

} // namespace takt::detail
