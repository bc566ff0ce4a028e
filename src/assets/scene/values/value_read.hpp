// Reads a described value from a scene file, over the one that is there.
// The outline tries each value with it, and the build reads it for each entity that has it.
#pragma once

#include "assets/scene/first_fault.hpp"

#include <takt/base/detail/values/walk.hpp>
#include <takt/ecs/entity.hpp>

namespace takt::detail::scenes {

struct read_context {
    first_fault& fault;
    /// The entity that `reference` means, or nothing after a fault.
    function_ref<std::optional<entity>(json_value at, std::string_view reference)> resolve;
    /// Is told of memory before it is taken, and gives false after a fault.
    function_ref<bool(json_value at, std::uint64_t bytes)> spend;
    /// The value lacks what a prefab would have given it, so a conversion may refuse it.
    bool is_trial = false;
};

/// The fields of a struct that `from` leaves out keep their value. After a fault `to` is valid, but half read.
bool read_value(json_value from, mutable_value to, const read_context& context);

/// A bool, a number, an enum or an entity.
bool read_scalar(json_value from, mutable_scalar to, const read_context& context);
/// The same from a string or a key, which stands at `at`.
bool read_word(json_value at, std::string_view word, mutable_scalar to, const read_context& context);

} // namespace takt::detail::scenes
