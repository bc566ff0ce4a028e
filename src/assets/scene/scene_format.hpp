// The name, version and limits of the scene format, which docs/scenes.md states.
// The reader and the writer both keep to them.
#pragma once

#include <takt/assets/detail/json.hpp>

#include <cstddef>
#include <string_view>

namespace takt::detail::scenes {

inline constexpr std::string_view format_name = "takt-scene";
inline constexpr int format_version = 1;

/// `bytes` and `values` are for all the files of a scene together.
inline constexpr json_limits file_limits{
    .bytes = std::size_t{64} << 20U, .depth = 256, .values = 8'000'000, .relaxed = true, .keeps_digits = true};
inline constexpr std::size_t most_files = 1'000;
inline constexpr std::size_t most_entities = 1'000'000;
/// Each step to a child or a prefab is one level, also in the path of an override.
inline constexpr std::size_t most_levels = 100;

} // namespace takt::detail::scenes
