#pragma once

// Does to the values of a world what a save and a load would, and leaves all else: ids, marks and what is transient.
// The self-check runs a tick from such a state.

#include <takt/base/function_ref.hpp>
#include <takt/ecs/world.hpp>

#include <cstdint>

namespace takt::detail {

enum class value_change : std::uint8_t {
    none,
    reordered, ///< Each unordered container has other buckets and another order.
    reloaded,  ///< Likewise, after each value was replaced by a default one that has read its saved bytes, if it can.
};

/// Changes the state and the inputs, and calls `use`. The inputs are then as they were, and the state stays.
void with_changed_values(world& in, value_change change, function_ref<void()> use);

} // namespace takt::detail
