// `..`, `tostring`, and the `string` and `utf8` libraries but for patterns.
// No text shows an address or the sign of a NaN, and work on long strings counts steps.

#include "library.hpp"
#include "sandbox.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

namespace takt::detail::scripting {
namespace {

void push_number_text(lua_State* lua, int index) {
    char digits[40];
    char* end = digits;
    if (lua_isinteger(lua, index) != 0) {
        end = std::to_chars(digits, std::end(digits), lua_tointeger(lua, index)).ptr;
    } else if (const double number = lua_tonumber(lua, index); std::isnan(number)) {
        end = std::copy_n("nan", 3, digits);
    } else {
        end = std::to_chars(digits, std::end(digits) - 2, number, std::chars_format::general, 14).ptr;
        if (std::none_of(digits, end, [](char c) { return c == '.' || c > '9'; })) end = std::copy_n(".0", 2, end);
    }
    lua_pushlstring(lua, digits, static_cast<std::size_t>(end - digits));
}

int text_of_argument(lua_State* lua) {
    luaL_checkany(lua, 1);
    push_text(lua, 1);
    return 1;
}

/// For a function that reads all of its first argument.
int scan_text(lua_State* lua) {
    sandbox::of(lua).charge_text(lua, check_text(lua, 1).size());
    return call_wrapped(lua);
}

/// For one whose work is the size of its results.
int cut_text(lua_State* lua) {
    check_text(lua, 1);
    const int results = call_wrapped(lua);
    luaL_checkstack(lua, 4, nullptr);
    const bool is_text = results == 1 && lua_type(lua, -1) == LUA_TSTRING;
    sandbox::of(lua).charge(lua, is_text ? lua_rawlen(lua, -1) / 16 : static_cast<std::uint64_t>(results));
    return results;
}

int to_number(lua_State* lua) { return lua_type(lua, 1) == LUA_TSTRING ? scan_text(lua) : call_wrapped(lua); }

int repeat_text(lua_State* lua) {
    const std::size_t each = check_text(lua, 1).size() + (lua_isnoneornil(lua, 3) ? 0 : check_text(lua, 3).size());
    const auto times = static_cast<std::uint64_t>(std::max<lua_Integer>(luaL_checkinteger(lua, 2), 0));
    if (each == 0) {
        lua_pushliteral(lua, "");
        return 1;
    }
    const std::uint64_t bytes = std::min(times, (std::uint64_t{1} << 60) / each) * each;
    sandbox::of(lua).expect_memory(lua, 2 * bytes); // Lua copies it from a buffer
    sandbox::of(lua).charge(lua, bytes / 16);
    return call_wrapped(lua);
}

/// Replaces the argument of one conversion by what prints the same everywhere.
void make_portable(lua_State* lua, int argument, char conversion) {
    const bool is_float = lua_type(lua, argument) == LUA_TNUMBER && lua_isinteger(lua, argument) == 0;
    if (conversion == 'p') throw_error(lua, "a script cannot use '%p': addresses differ from run to run");
    if (conversion == 'a' || conversion == 'A' || (conversion == 'q' && is_float))
        throw_error(lua, "floats in hexadecimal differ between platforms; use '%.17g'");
    if (conversion == 's')
        push_text(lua, argument);
    else if (is_float && std::isnan(lua_tonumber(lua, argument)))
        lua_pushnumber(lua, std::copysign(lua_tonumber(lua, argument), 1.0));
    else
        return;
    lua_replace(lua, argument);
}

int format_text(lua_State* lua) {
    const std::string_view form = check_text(lua, 1);
    int argument = 1;
    for (std::size_t at = form.find('%'); at < form.size(); at = form.find('%', at + 1)) {
        at = form.find_first_not_of("-+ #.0123456789", at + 1);
        if (at == std::string_view::npos) break;
        if (form[at] != '%' && ++argument <= lua_gettop(lua)) make_portable(lua, argument, form[at]);
    }
    sandbox::of(lua).charge(lua, 10 * static_cast<std::uint64_t>(argument));
    return cut_text(lua);
}

} // namespace

std::string_view push_text(lua_State* lua, int index) {
    index = lua_absindex(lua, index);
    luaL_checkstack(lua, 4, nullptr);
    const int type = lua_type(lua, index);
    if (luaL_callmeta(lua, index, "__tostring") != 0) {
        if (lua_type(lua, -1) != LUA_TSTRING) throw_error(lua, "'__tostring' must return a string");
    } else if (type == LUA_TNUMBER) {
        push_number_text(lua, index);
    } else if (type == LUA_TSTRING || type == LUA_TBOOLEAN) {
        luaL_tolstring(lua, index, nullptr);
    } else {
        lua_pushstring(lua, lua_typename(lua, type));
    }
    return string_at(lua, -1);
}

std::string_view check_text(lua_State* lua, int index) {
    if (lua_type(lua, index) == LUA_TNUMBER) {
        push_number_text(lua, index);
        lua_replace(lua, index);
    }
    return check_string(lua, index);
}

int concatenation_operator(lua_State* lua) {
    // From the right, a run of plain values at a time, as a metamethod must get its operands unconverted.
    while (lua_gettop(lua) > 1) {
        int plain = 0;
        while (plain != lua_gettop(lua) && lua_isstring(lua, -1 - plain) != 0) ++plain;
        if (plain >= 2) {
            std::uint64_t bytes = 0;
            for (int i = 0; i != plain; ++i) bytes += check_text(lua, lua_gettop(lua) - i).size();
            sandbox::of(lua).expect_memory(lua, bytes);
            sandbox::of(lua).charge(lua, 1 + bytes / 16);
        } else {
            require_metamethod(lua, lua_isstring(lua, -2) != 0 ? -1 : -2, "__concat", "concatenate");
        }
        lua_concat(lua, std::max(plain, 2));
    }
    return 1;
}

void open_text(lua_State* lua) {
    set_functions(lua, {{"tostring", guarded<text_of_argument>}});
    wrap_function(lua, "tonumber", guarded<to_number>);

    push_chosen(lua, luaopen_string, {"byte", "char", "format", "len", "lower", "rep", "reverse", "sub", "upper"});
    for (const char* name : {"byte", "len", "lower", "reverse", "sub", "upper"})
        wrap_function(lua, name, guarded<cut_text>);
    wrap_function(lua, "format", guarded<format_text>);
    wrap_function(lua, "rep", guarded<repeat_text>);
    open_patterns(lua);
    // Without the arithmetic of Lua's own metatable, which would bring back the C library's `pow`.
    lua_pushliteral(lua, "");
    lua_newtable(lua);
    lua_pushvalue(lua, -3);
    lua_setfield(lua, -2, "__index");
    lua_setmetatable(lua, -2);
    lua_pop(lua, 1);
    lua_pushvalue(lua, -1);
    lua_setfield(lua, -3, "string");
    sandbox::push_kept(lua); // so that it is frozen even if the script drops the global
    lua_insert(lua, -2);
    lua_setfield(lua, -2, "string");
    lua_pop(lua, 1);

    push_chosen(lua, luaopen_utf8, {"char", "charpattern", "codepoint", "codes", "len", "offset"});
    for (const char* name : {"codepoint", "codes", "len", "offset"}) wrap_function(lua, name, guarded<scan_text>);
    lua_setfield(lua, -2, "utf8");
}

} // namespace takt::detail::scripting
