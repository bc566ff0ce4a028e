#pragma once

// Gives the columns and resource slots of a world new types, and converts their values.
// `redefine_types` uses it.

#include "ecs/registry.hpp"

#include <map>

namespace takt::detail {

/// The type that takes the place of each one that is outdated.
using type_successors = std::map<const type_info*, const type_info*>;

/// All or nothing: an error names the first value that does not fit. Each column and slot keeps its address and number.
result<> retype(registry& world, const type_successors& changes);

} // namespace takt::detail
