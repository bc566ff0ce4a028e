// The `table` library. It takes lengths from `length_of`, and counts steps for its work.

#include "library.hpp"
#include "sandbox.hpp"

#include <algorithm>
#include <limits>

namespace takt::detail::scripting {
namespace {

/// A view of an element stands for its position, so what is about to move is copied. Other values are pushed again.
void push_detached(lua_State* lua, int index) {
    index = lua_absindex(lua, index);
    if (!lua_islightuserdata(lua, index) || luaL_callmeta(lua, index, "__copy") == 0) lua_pushvalue(lua, index);
}

/// A list is a table, or a field of a component that has elements.
lua_Integer check_list(lua_State* lua) {
    luaL_argexpected(lua, lua_istable(lua, 1) || lua_islightuserdata(lua, 1), 1, "table");
    const lua_Integer length = length_of(lua, 1);
    if (length < 0 || length > std::numeric_limits<lua_Integer>::max() / 2)
        throw_error(lua, "the list has a bad length");
    return length;
}

/// Counts a step for each index from `first` to `last`, and gives how many those are.
std::uint64_t charge_range(lua_State* lua, lua_Integer first, lua_Integer last) {
    if (last < first) return 0;
    const std::uint64_t span = static_cast<std::uint64_t>(last) - static_cast<std::uint64_t>(first);
    const std::uint64_t count = std::min(span, std::uint64_t{1} << 62) + 1;
    sandbox::of(lua).charge(lua, count);
    return count;
}

int list_insert(lua_State* lua) {
    const lua_Integer end = check_list(lua) + 1;
    if (lua_gettop(lua) != 2 && lua_gettop(lua) != 3) throw_error(lua, "wrong number of arguments to 'insert'");
    const lua_Integer position = lua_gettop(lua) == 3 ? luaL_checkinteger(lua, 2) : end;
    luaL_argcheck(lua, position >= 1 && position <= end, 2, "position out of bounds");
    charge_range(lua, position, end);
    if (lua_islightuserdata(lua, 1) && position != end) push_detached(lua, -1);
    for (lua_Integer i = end; i > position; --i) {
        lua_geti(lua, 1, i - 1);
        lua_seti(lua, 1, i);
    }
    lua_seti(lua, 1, position);
    return 0;
}

int list_remove(lua_State* lua) {
    const lua_Integer length = check_list(lua);
    lua_Integer position = luaL_optinteger(lua, 2, length);
    luaL_argcheck(lua, position == length || (position >= 1 && position <= length + 1), 2, "position out of bounds");
    charge_range(lua, position, length);
    if (lua_geti(lua, 1, position) == LUA_TNIL && length == 0) return 1;
    if (lua_islightuserdata(lua, 1)) push_detached(lua, -1);
    for (; position < length; ++position) {
        lua_geti(lua, 1, position + 1);
        lua_seti(lua, 1, position);
    }
    lua_pushnil(lua);
    lua_seti(lua, 1, position);
    return 1;
}

int list_concat(lua_State* lua) {
    const lua_Integer length = check_list(lua);
    const std::string_view between = lua_isnoneornil(lua, 2) ? "" : check_text(lua, 2);
    const lua_Integer first = luaL_optinteger(lua, 3, 1), last = luaL_optinteger(lua, 4, length);
    std::string joined;
    for (std::uint64_t i = 0, count = charge_range(lua, first, last); i != count; ++i, lua_pop(lua, 1)) {
        const lua_Integer at = first + static_cast<lua_Integer>(i);
        lua_geti(lua, 1, at);
        if (lua_isstring(lua, -1) == 0)
            throw_error(lua, "invalid value (at index " + std::to_string(at) + ") in table for 'concat'");
        if (i != 0) joined += between;
        joined += check_text(lua, lua_gettop(lua));
        sandbox::of(lua).expect_memory(lua, joined.size());
    }
    sandbox::of(lua).charge_text(lua, joined.size());
    push_string(lua, joined);
    return 1;
}

int list_unpack(lua_State* lua) {
    const lua_Integer first = luaL_optinteger(lua, 2, 1);
    const lua_Integer last = lua_isnoneornil(lua, 3) ? check_list(lua) : luaL_checkinteger(lua, 3);
    lua_settop(lua, 1);
    lua_pushinteger(lua, first);
    lua_pushinteger(lua, last);
    charge_range(lua, first, last);
    return call_wrapped(lua);
}

int list_move(lua_State* lua) {
    charge_range(lua, luaL_checkinteger(lua, 2), luaL_checkinteger(lua, 3));
    return call_wrapped(lua);
}

/// Whether the value at -1 goes before that at -2.
bool goes_before(lua_State* lua) {
    if (lua_isnil(lua, 2)) return lua_compare(lua, -1, -2, LUA_OPLT) != 0;
    lua_pushvalue(lua, 2);
    lua_pushvalue(lua, -2);
    lua_pushvalue(lua, -4);
    lua_call(lua, 2, 1);
    const bool before = lua_toboolean(lua, -1) != 0;
    lua_pop(lua, 1);
    return before;
}

// A merge sort: it is stable, has no pivot to choose, and ends the same way for an order that contradicts itself.
int list_sort(lua_State* lua) {
    const lua_Integer length = check_list(lua);
    if (!lua_isnoneornil(lua, 2)) luaL_checktype(lua, 2, LUA_TFUNCTION);
    lua_settop(lua, 2);
    int from = 3, to = 4;
    lua_newtable(lua);
    lua_newtable(lua);
    for (lua_Integer i = 1; i <= length; ++i, lua_settop(lua, 4)) {
        sandbox::of(lua).charge(lua, 1);
        lua_geti(lua, 1, i);
        if (lua_islightuserdata(lua, 1)) push_detached(lua, -1);
        lua_rawseti(lua, from, i);
    }
    for (lua_Integer width = 1; width < length; width *= 2, std::swap(from, to)) {
        for (lua_Integer out = 1; out <= length;) {
            const lua_Integer middle = std::min(out + width, length + 1), end = std::min(middle + width, length + 1);
            for (lua_Integer left = out, right = middle; out != end; ++out, lua_settop(lua, 4)) {
                sandbox::of(lua).charge(lua, 1);
                lua_rawgeti(lua, from, left);
                lua_rawgeti(lua, from, right);
                const bool takes_right = left == middle || (right != end && goes_before(lua));
                lua_rawgeti(lua, from, takes_right ? right++ : left++);
                lua_rawseti(lua, to, out);
            }
        }
    }
    for (lua_Integer i = 1; i <= length; ++i) {
        lua_rawgeti(lua, from, i);
        lua_seti(lua, 1, i);
    }
    return 0;
}

} // namespace

void open_lists(lua_State* lua) {
    push_chosen(lua, luaopen_table, {"move", "pack", "unpack"});
    wrap_function(lua, "move", guarded<list_move>);
    wrap_function(lua, "unpack", guarded<list_unpack>);
    set_functions(lua, {{"concat", guarded<list_concat>},
                        {"insert", guarded<list_insert>},
                        {"remove", guarded<list_remove>},
                        {"sort", guarded<list_sort>}});
    lua_setfield(lua, -2, "table");
}

} // namespace takt::detail::scripting
