#pragma once

// Does to the values of a world what a save and a load would, and leaves all else: ids, marks and what is transient.
// The self-check runs a tick from such a state.

#include <takt/ecs/world.hpp>

namespace takt::detail {

/// Replaces each value by a default one that has read its saved bytes. A value that no load could make is left.
/// Unordered containers are then as after `reorder_values`.
void reload_values(world& in);

/// Gives each unordered container other buckets and another order.
void reorder_values(world& in);

} // namespace takt::detail
