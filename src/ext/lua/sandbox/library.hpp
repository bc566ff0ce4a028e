#pragma once

// The standard library as scripts get it: Lua's own functions where they are portable and cheap, and others in place
// of the rest. The sandbox opens it, and the bindings share a few of its parts.

#include "stack.hpp"

#include <takt/math/random.hpp>

namespace takt::detail::scripting {

/// Replaces the table of globals.
void open_library(lua_State* lua);

// Each of these adds to the table of globals, which is on top.
void open_tables(lua_State* lua);
void open_lists(lua_State* lua);
void open_text(lua_State* lua);
void open_math(lua_State* lua);
/// This one adds to the table `string`.
void open_patterns(lua_State* lua);

/// Pushes a new table with the named fields of the library that `open` makes.
void push_chosen(lua_State* lua, lua_CFunction open, std::initializer_list<const char*> names);
/// Replaces a function in the table on top by `wrapper`, which reaches it with `call_wrapped`.
void wrap_function(lua_State* lua, const char* name, lua_CFunction wrapper);
inline int call_wrapped(lua_State* lua) { return lua_tocfunction(lua, lua_upvalueindex(1))(lua); }

// What the rewriter puts in place of `^`, `#` and `..`.
int power_operator(lua_State* lua);
int length_operator(lua_State* lua);
int concatenation_operator(lua_State* lua);

/// Raises Lua's error for the operand at `index`, unless one of the two values on top has the metamethod. Lua's own
/// error would have no line.
void require_metamethod(lua_State* lua, int index, const char* metamethod, std::string_view attempt);
/// `#` of the value at `index`.
[[nodiscard]] lua_Integer length_of(lua_State* lua, int index);
/// Pushes the keys of the table at `index` as a list, in the order of `pairs`. Returns how many.
lua_Integer push_sorted_keys(lua_State* lua, int index);
/// `pairs`.
int sorted_pairs(lua_State* lua);

/// Pushes `tostring` of the value at `index`.
std::string_view push_text(lua_State* lua, int index);
/// Of an argument that is a string or a number. A number is replaced by its text.
std::string_view check_text(lua_State* lua, int index);

/// Does what `math.random` does with the arguments from `first` on.
int draw_random(lua_State* lua, rng& from, int first);

} // namespace takt::detail::scripting
