#pragma once

// The array part of a Lua table, reached directly. Column loops fill and read their arrays with it.
//
// Lua's API moves one number in two or three calls, which costs more than a script's whole loop. So this repeats the
// layout that every Lua 5.4 has. It is tried out on a table first, and where it does not hold the API is used instead.

#include "ext/lua/sandbox/stack.hpp"

#include <cstdint>

namespace takt::detail::scripting {

/// Writing a number into one needs no word to the collector.
struct array_cell {
    union {
        lua_Integer integer;
        lua_Number number;
    };
    std::uint8_t tag;

    static constexpr std::uint8_t integer_tag = LUA_TNUMBER, float_tag = LUA_TNUMBER | 16;
};

/// Whether this Lua's tables are laid out as `cells_of` expects.
[[nodiscard]] bool can_reach_cells(lua_State* lua);

/// The first `count` elements of the table at `index`, or null if its array part is smaller. They are valid until Lua
/// is called. It needs `can_reach_cells`.
[[nodiscard]] array_cell* cells_of(lua_State* lua, int index, std::size_t count) noexcept;

} // namespace takt::detail::scripting
