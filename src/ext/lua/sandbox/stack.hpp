#pragma once

// Small helpers for functions that Lua calls. All of takt::lua uses them.
// Lua is built as C++, so its errors are exceptions and destructors run.

#include <lua.hpp>

#include <exception>
#include <initializer_list>
#include <new>
#include <string>
#include <string_view>
#include <type_traits>

namespace takt::detail::scripting {

/// Raises an error at the script's current line. The script may catch it.
[[noreturn]] void throw_error(lua_State* lua, std::string_view cause);

inline void push_string(lua_State* lua, std::string_view text) { lua_pushlstring(lua, text.data(), text.size()); }

/// Of a value that is a string. It is valid as long as that value is reachable.
inline std::string_view string_at(lua_State* lua, int index) {
    std::size_t size = 0;
    const char* letters = lua_tolstring(lua, index, &size);
    return {letters, size};
}

/// Of an argument, which must be a string.
inline std::string_view check_string(lua_State* lua, int index) {
    luaL_checktype(lua, index, LUA_TSTRING);
    return string_at(lua, index);
}

/// Turns the exceptions of C++ into errors of Lua, which would otherwise lose their messages.
template <lua_CFunction Function>
int guarded(lua_State* lua) {
    std::string cause;
    try {
        return Function(lua);
    } catch (const std::exception& thrown) {
        cause = thrown.what();
    }
    throw_error(lua, cause);
}

/// Sets fields of the table on top.
inline void set_functions(lua_State* lua, std::initializer_list<luaL_Reg> functions) {
    for (const luaL_Reg& each : functions) {
        lua_pushcfunction(lua, each.func);
        lua_setfield(lua, -2, each.name);
    }
}

/// Pushes a userdata with the metatable that is registered as `T::lua_name`.
template <class T>
T& push_object(lua_State* lua, const T& value, int user_values = 0) {
    static_assert(std::is_trivially_destructible_v<T> && alignof(T) <= alignof(lua_Number), "Lua only frees it");
    T* made = new (lua_newuserdatauv(lua, sizeof(T), user_values)) T(value);
    luaL_setmetatable(lua, T::lua_name);
    return *made;
}

template <class T>
T& check_object(lua_State* lua, int index) {
    return *static_cast<T*>(luaL_checkudata(lua, index, T::lua_name));
}

/// Registers the metatable of `T`. Names that start with two underscores are metamethods, and the others methods.
template <class T>
void register_object(lua_State* lua, std::initializer_list<luaL_Reg> functions) {
    luaL_newmetatable(lua, T::lua_name);
    lua_newtable(lua);
    lua_pushvalue(lua, -1);
    lua_setfield(lua, -3, "__index");
    for (const luaL_Reg& each : functions) {
        lua_pushcfunction(lua, each.func);
        lua_setfield(lua, std::string_view(each.name).starts_with("__") ? -3 : -2, each.name);
    }
    lua_pop(lua, 2);
}

} // namespace takt::detail::scripting
