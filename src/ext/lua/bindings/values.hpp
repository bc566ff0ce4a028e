#pragma once

// Copies described values to plain Lua values, and back.
// Views, columns, commands and events all convert with these.

#include "ext/lua/sandbox/stack.hpp"

#include <takt/base/detail/values/walk.hpp>
#include <takt/ecs/entity.hpp>

namespace takt::detail::scripting {

/// How deeply tables and views may nest.
inline constexpr int deepest_value = 64;

/// An entity is its bits as an integer, and null is false.
void push_entity(lua_State* lua, entity e);
[[nodiscard]] entity check_entity(lua_State* lua, int index);
/// As a list.
void push_entities(lua_State* lua, std::span<const entity> all);

void push_scalar(lua_State* lua, const_value value);
/// `what` names the place for errors. After one the value is as it was.
void write_scalar(lua_State* lua, int index, mutable_value value, std::string_view what);

/// Calls `use` with what is inside optionals and converted types. For an empty optional the address is null.
void unwrap(lua_State* lua, const_value value, function_ref<void(const_value)> use);
void unwrap(lua_State* lua, mutable_value value, function_ref<void(mutable_value)> use);

/// Pushes a deep copy.
void push_copy(lua_State* lua, const_value value);

/// A key is one that may go into a set or map.
enum class value_role : std::uint8_t { plain, key };

/// A value made from a Lua value or a view. Fields that a table leaves out have their defaults.
class made_value {
public:
    made_value(lua_State* lua, int index, const type_info& type, std::string_view what,
               value_role role = value_role::plain);

    [[nodiscard]] mutable_value get() const noexcept { return value_.get(); }
    /// Once, to a value of the same type.
    void move_to(mutable_value target) const;

private:
    temporary_value value_;
};

} // namespace takt::detail::scripting
