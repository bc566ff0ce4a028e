#pragma once

// How many values each component has, in how many pages and bytes.
// Both inspectors show it as a table.

#include "ecs/world_view.hpp"

#include <string>
#include <vector>

namespace takt::detail::inspector {

struct column_use {
    std::string name;
    std::size_t size = 0; ///< Of one value. Zero for a tag, and for the ids.
    std::vector<std::string> remarks = {};
    std::size_t values = 0;
    std::size_t pages = 0;
    std::size_t bytes = 0;
};

struct memory_use {
    std::vector<column_use> columns; ///< The entities' ids, and then the largest first.
    std::size_t bytes = 0;           ///< Without snapshots, and what values allocate themselves.
};

[[nodiscard]] column_use use_of(world_view world, const column& values);
[[nodiscard]] memory_use memory_of(const takt::world& world);

} // namespace takt::detail::inspector
