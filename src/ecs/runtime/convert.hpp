#pragma once

// Turns a value of a type's earlier definition into one of the next.
// A redefinition does that to the world, and the catalog to older snapshots and prefabs.

#include <takt/base/detail/values/value.hpp>

#include <string>

namespace takt::detail {

/// Empty if values of `from` can become values of `to`. Otherwise a sentence that names the field.
[[nodiscard]] std::string conversion_obstacle(const type_info& from, const type_info& to);

/// Constructs a `to.type` from a value of a type that has no obstacle. A part that does not fit keeps its default, and
/// the result then says which was the first: its path from the value, a colon and the cause.
std::string construct_converted(mutable_value to, const_value from);

} // namespace takt::detail
