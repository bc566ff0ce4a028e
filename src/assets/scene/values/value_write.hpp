// Writes a described value as a scene file spells it, which `read_value` reads back to the bit.
// The scene writer uses it for components and resources.
#pragma once

#include <takt/base/detail/json_writer.hpp>
#include <takt/base/detail/values/walk.hpp>
#include <takt/base/result.hpp>
#include <takt/ecs/entity.hpp>

#include <optional>

namespace takt::detail::scenes {

/// How the file refers to an entity, or nothing for a null or stale handle.
using reference_maker = function_ref<result<std::optional<std::string>>(entity)>;

/// Leaves out the fields that have their default value. An error's place is a path in the value, such as ".items[2]".
result<> write_value(json_writer& out, const_value value, reference_maker refer);

/// A string, or an array of bytes if it is not UTF-8.
void write_text(json_writer& out, std::string_view letters);

} // namespace takt::detail::scenes
