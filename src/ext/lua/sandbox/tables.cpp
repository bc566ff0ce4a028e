// `#`, `pairs`, `next` and the raw functions. Each result depends on a table's contents alone, and not on its history
// or on the addresses that Lua hashes.

#include "frozen.hpp"
#include "library.hpp"
#include "sandbox.hpp"

#include <algorithm>
#include <bit>
#include <compare>
#include <limits>
#include <vector>

namespace takt::detail::scripting {
namespace {

struct key_order {
    enum : std::uint8_t { of_number, of_string, of_boolean, of_table } kind = of_number;
    double real = 0;
    bool is_float = false; ///< Large integers round to the same `real`, and come before that float.
    lua_Integer whole = 0;
    std::string_view text = {};
    lua_Integer position = 0; ///< Never decides, as the keys of a table differ.

    friend auto operator<=>(const key_order&, const key_order&) = default;
};

key_order order_of_key(lua_State* lua, int index) {
    switch (lua_type(lua, index)) {
    case LUA_TNUMBER: {
        int is_whole = 0;
        const lua_Integer whole = lua_tointegerx(lua, index, &is_whole);
        return {.real = lua_tonumber(lua, index), .is_float = is_whole == 0, .whole = whole};
    }
    case LUA_TSTRING: return {.kind = key_order::of_string, .text = string_at(lua, index)};
    case LUA_TBOOLEAN: return {.kind = key_order::of_boolean, .whole = lua_toboolean(lua, index)};
    case LUA_TTABLE:
        return {.kind = key_order::of_table,
                .whole = static_cast<lua_Integer>(sandbox::of(lua).number_of_table(lua, index))};
    default: throw_error(lua, "cannot go through a table whose keys are not all numbers, strings, booleans or tables");
    }
}

/// An index that has a value while the next has none, or 0. It doubles and then halves, so with holes it always finds
/// the same one.
lua_Integer border_of(lua_State* lua, int index) {
    push_contents(lua, index);
    const auto present = [&](lua_Integer at) {
        const bool found = lua_rawgeti(lua, -1, at) != LUA_TNIL;
        lua_pop(lua, 1);
        return found;
    };
    lua_Integer low = 0, high = 1;
    for (; present(high); high *= 2) {
        if (high > std::numeric_limits<lua_Integer>::max() / 4) throw_error(lua, "the table is too long");
        low = high;
    }
    while (high - low > 1) {
        const lua_Integer middle = low + (high - low) / 2;
        (present(middle) ? low : high) = middle;
    }
    lua_pop(lua, 1);
    return low;
}

int next_key(lua_State* lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    lua_settop(lua, 2);
    push_contents(lua, 1);
    lua_pushnil(lua); // the least key so far
    const bool from_start = lua_isnil(lua, 2);
    const key_order after = from_start ? key_order{} : order_of_key(lua, 2);
    key_order least;
    std::uint64_t count = 0;
    for (lua_pushnil(lua); lua_next(lua, 3) != 0; lua_pop(lua, 1), ++count) {
        const key_order order = order_of_key(lua, -2);
        if (!(from_start || after < order) || !(lua_isnil(lua, 4) || order < least)) continue;
        least = order;
        lua_copy(lua, -2, 4);
    }
    sandbox::of(lua).charge(lua, count);
    if (lua_isnil(lua, 4)) return 1;
    lua_pushvalue(lua, 4);
    lua_rawget(lua, 3);
    return 2;
}

/// Its upvalues: the contents, the sorted keys, how many it has given, and whether it was made after loading.
int next_pair(lua_State* lua) {
    refuse_if_kept(lua, lua_toboolean(lua, lua_upvalueindex(4)) != 0, "iterator");
    for (lua_Integer at = lua_tointeger(lua, lua_upvalueindex(3)) + 1;; ++at, lua_pop(lua, 2)) {
        if (lua_rawgeti(lua, lua_upvalueindex(2), at) == LUA_TNIL) return 1;
        lua_pushinteger(lua, at);
        lua_replace(lua, lua_upvalueindex(3));
        lua_pushvalue(lua, -1);
        if (lua_rawget(lua, lua_upvalueindex(1)) != LUA_TNIL) return 2;
    }
}

int raw_get(lua_State* lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    luaL_checkany(lua, 2);
    push_contents(lua, 1);
    lua_pushvalue(lua, 2);
    lua_rawget(lua, -2);
    return 1;
}

int raw_set(lua_State* lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    luaL_checkany(lua, 3);
    if (push_contents(lua, 1)) refuse_frozen_write(lua, 1, 2);
    lua_settop(lua, 3);
    lua_rawset(lua, 1);
    return 1;
}

int raw_length(lua_State* lua) {
    luaL_argexpected(lua, lua_istable(lua, 1) || lua_type(lua, 1) == LUA_TSTRING, 1, "table or string");
    lua_pushinteger(lua, lua_istable(lua, 1) ? border_of(lua, 1) : static_cast<lua_Integer>(lua_rawlen(lua, 1)));
    return 1;
}

} // namespace

int length_operator(lua_State* lua) {
    if (!lua_istable(lua, 1) && lua_type(lua, 1) != LUA_TSTRING) require_metamethod(lua, 1, "__len", "get length of");
    if (lua_istable(lua, 1) && luaL_getmetafield(lua, 1, "__len") == LUA_TNIL)
        lua_pushinteger(lua, border_of(lua, 1));
    else
        lua_len(lua, 1);
    return 1;
}

lua_Integer length_of(lua_State* lua, int index) {
    if (!lua_istable(lua, index)) return luaL_len(lua, index);
    if (luaL_getmetafield(lua, index, "__len") == LUA_TNIL) return border_of(lua, index);
    lua_pop(lua, 1);
    return luaL_len(lua, index);
}

lua_Integer push_sorted_keys(lua_State* lua, int index) {
    luaL_checkstack(lua, 8, nullptr);
    push_contents(lua, index);
    lua_newtable(lua);
    std::vector<key_order> keys;
    for (lua_pushnil(lua); lua_next(lua, -3) != 0;) {
        lua_copy(lua, -2, -1);
        keys.push_back(order_of_key(lua, -1));
        keys.back().position = static_cast<lua_Integer>(keys.size());
        lua_rawseti(lua, -3, keys.back().position);
    }
    sandbox::of(lua).charge(lua, keys.size() * static_cast<std::uint64_t>(std::bit_width(keys.size())));
    std::sort(keys.begin(), keys.end());
    lua_createtable(lua, static_cast<int>(keys.size()), 0);
    lua_Integer count = 0;
    for (const key_order& key : keys) {
        lua_rawgeti(lua, -2, key.position);
        lua_rawseti(lua, -2, ++count);
    }
    lua_replace(lua, -3);
    lua_pop(lua, 1);
    return count;
}

int sorted_pairs(lua_State* lua) {
    luaL_checkany(lua, 1);
    if (luaL_getmetafield(lua, 1, "__pairs") != LUA_TNIL) {
        lua_pushvalue(lua, 1);
        lua_call(lua, 1, 3);
        return 3;
    }
    luaL_checktype(lua, 1, LUA_TTABLE);
    push_contents(lua, 1);
    push_sorted_keys(lua, 1);
    lua_pushinteger(lua, 0);
    lua_pushboolean(lua, static_cast<int>(sandbox::of(lua).loaded()));
    lua_pushcclosure(lua, guarded<next_pair>, 4);
    lua_pushvalue(lua, 1);
    lua_pushnil(lua);
    return 3;
}

void open_tables(lua_State* lua) {
    set_functions(lua, {{"next", guarded<next_key>},
                        {"pairs", guarded<sorted_pairs>},
                        {"rawget", guarded<raw_get>},
                        {"rawlen", guarded<raw_length>},
                        {"rawset", guarded<raw_set>}});
}

} // namespace takt::detail::scripting
