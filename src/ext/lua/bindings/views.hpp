#pragma once

// A view lets a script read and write a described value in its place, as if it were a table.
// Queries, resources, events and inputs hand them out.
//
// It is a light userdata that holds a position in the interpreter's list, and never an address. So it costs no
// allocation, and a part of a list that has since shrunk is an error, not a dangling pointer.

#include "values.hpp"

namespace takt::detail::scripting {

/// Sets the metatable that all light userdata share.
void open_views(lua_State* lua);
/// At the start of a run.
void forget_views(lua_State* lua);

/// The value must stay where it is until the run ends. Without an address it pushes nil.
void push_view(lua_State* lua, const_value value, bool writable);
/// Pushes a deep copy of the view at `index`.
void push_copy_of_view(lua_State* lua, int index);
/// `takt.copy`.
int copy_view(lua_State* lua);

} // namespace takt::detail::scripting
