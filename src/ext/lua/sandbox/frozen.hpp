#pragma once

// Makes all that a script built while it loaded read-only, so that no tick can leave anything behind in Lua.
// The sandbox freezes, and the library's functions look through a frozen table with these.
//
// Lua asks `__newindex` only about absent keys. So a frozen table keeps its identity but is emptied: its contents move
// to a hidden table, and a guard takes the place of its metatable.

#include "stack.hpp"

namespace takt::detail::scripting {

void prepare_freezing(lua_State* lua);

/// Pops `count` values, and freezes every table that they reach through keys, values, metatables and upvalues.
void freeze_reachable(lua_State* lua, int count);

/// Pushes the table that holds the keys of the one at `index`: that one itself, unless it is frozen. Says whether it
/// is. A script must never get the hidden one.
bool push_contents(lua_State* lua, int index);

/// Raises the error for a write to the frozen table at `table`, under the key at `key`.
[[noreturn]] void refuse_frozen_write(lua_State* lua, int table, int key);

/// Raises an error if a tick goes on with something that has a position, and was made while the script loaded.
void refuse_if_kept(lua_State* lua, bool made_after_loading, std::string_view what);

/// `getmetatable` and `setmetatable` for scripts.
int get_metatable(lua_State* lua);
int set_metatable(lua_State* lua);

/// A full collection, in which a `__mode` that was added to a metatable after `setmetatable` has no effect.
void collect_without_weak_tables(lua_State* lua);

} // namespace takt::detail::scripting
