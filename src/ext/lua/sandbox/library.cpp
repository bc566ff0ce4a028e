#include "library.hpp"

#include "frozen.hpp"
#include "sandbox.hpp"

#include <takt/base/detail/scope_guard.hpp>

namespace takt::detail::scripting {
namespace {

/// What it costs to throw an exception, as an error and a yield do.
constexpr std::uint64_t steps_for_a_throw = 200;
constexpr const char* early_coroutines_key = "takt.early_coroutines";

int explain_missing_global(lua_State* lua) {
    constexpr std::pair<std::string_view, const char*> reasons[] = {
        {"io", "it cannot reach files"},
        {"dofile", "it cannot reach files"},
        {"loadfile", "it cannot reach files"},
        {"require", "it cannot reach files"},
        {"package", "it cannot reach files"},
        {"os", "it cannot reach the system. For the time, use takt.tick() and takt.dt()"},
        {"load", "it cannot load code"},
        {"debug", "that would open the sandbox"},
        {"collectgarbage", "the use of memory differs from run to run"}};
    if (lua_type(lua, 2) != LUA_TSTRING) return 0;
    for (const auto& [name, reason] : reasons)
        if (name == string_at(lua, 2)) throw_error(lua, "a script has no '" + std::string(name) + "': " + reason);
    return 0;
}

/// The stack has `below` values, then true, then the results or the error.
int finish_protected(lua_State* lua, int status, lua_KContext below) {
    sandbox::of(lua).pass_on_stop(lua);
    if (status == LUA_OK || status == LUA_YIELD) return lua_gettop(lua) - static_cast<int>(below);
    sandbox::of(lua).charge(lua, steps_for_a_throw);
    lua_pushboolean(lua, 0);
    lua_insert(lua, -2);
    return 2;
}

template <int Handler>
int protected_call(lua_State* lua) {
    luaL_checkany(lua, 1);
    if (Handler != 0) {
        luaL_checktype(lua, 2, LUA_TFUNCTION);
        lua_pushvalue(lua, 2);
        lua_remove(lua, 2);
        lua_insert(lua, 1);
    }
    lua_pushboolean(lua, 1);
    lua_insert(lua, Handler + 1);
    const int status = lua_pcallk(lua, lua_gettop(lua) - Handler - 2, LUA_MULTRET, Handler, Handler, finish_protected);
    return finish_protected(lua, status, Handler);
}

int print_line(lua_State* lua) {
    std::string line;
    for (int i = 1; i <= lua_gettop(lua); ++i) {
        if (i != 1) line += '\t';
        line += push_text(lua, i);
        sandbox::of(lua).expect_memory(lua, line.size());
        lua_pop(lua, 1);
    }
    sandbox::of(lua).print(lua, std::move(line));
    return 0;
}

int create_coroutine(lua_State* lua) {
    call_wrapped(lua);
    if (!sandbox::of(lua).loaded()) {
        lua_getfield(lua, LUA_REGISTRYINDEX, early_coroutines_key);
        lua_pushvalue(lua, -2);
        lua_pushboolean(lua, 1);
        lua_rawset(lua, -3);
        lua_pop(lua, 1);
    }
    return 1;
}

int resume_coroutine(lua_State* lua) {
    luaL_checktype(lua, 1, LUA_TTHREAD);
    lua_getfield(lua, LUA_REGISTRYINDEX, early_coroutines_key);
    lua_pushvalue(lua, 1);
    refuse_if_kept(lua, lua_rawget(lua, -2) == LUA_TNIL, "coroutine");
    lua_pop(lua, 2);
    sandbox::of(lua).charge(lua, steps_for_a_throw);
    const int results = call_wrapped(lua);
    sandbox::of(lua).pass_on_stop(lua);
    return results;
}

// Lua 5.4.4 does not count the C stack of coroutines that close each other.
int close_coroutine(lua_State* lua) {
    int& closing = sandbox::of(lua).closing;
    if (closing == 2) throw_error(lua, "coroutine.close is nested too deeply");
    ++closing;
    const scope_guard leave([&] { --closing; });
    return resume_coroutine(lua);
}

int call_coroutine(lua_State* lua) {
    refuse_if_kept(lua, lua_toboolean(lua, lua_upvalueindex(2)) != 0, "coroutine");
    sandbox::of(lua).charge(lua, steps_for_a_throw);
    lua_pushvalue(lua, lua_upvalueindex(1));
    lua_insert(lua, 1);
    lua_call(lua, lua_gettop(lua) - 1, LUA_MULTRET);
    return lua_gettop(lua);
}

int wrap_coroutine(lua_State* lua) {
    call_wrapped(lua);
    lua_pushboolean(lua, static_cast<int>(sandbox::of(lua).loaded()));
    lua_pushcclosure(lua, guarded<call_coroutine>, 2);
    return 1;
}

void open_coroutines(lua_State* lua) {
    lua_newtable(lua);
    lua_setfield(lua, LUA_REGISTRYINDEX, early_coroutines_key);
    push_chosen(lua, luaopen_coroutine,
                {"close", "create", "isyieldable", "resume", "running", "status", "wrap", "yield"});
    wrap_function(lua, "close", guarded<close_coroutine>);
    wrap_function(lua, "create", guarded<create_coroutine>);
    wrap_function(lua, "resume", guarded<resume_coroutine>);
    wrap_function(lua, "wrap", guarded<wrap_coroutine>);
    lua_setfield(lua, -2, "coroutine");
}

} // namespace

void push_chosen(lua_State* lua, lua_CFunction open, std::initializer_list<const char*> names) {
    lua_newtable(lua);
    lua_pushcfunction(lua, open);
    lua_call(lua, 0, 1);
    for (const char* name : names) {
        lua_getfield(lua, -1, name);
        lua_setfield(lua, -3, name);
    }
    lua_pop(lua, 1);
}

void require_metamethod(lua_State* lua, int index, const char* metamethod, std::string_view attempt) {
    for (const int operand : {-1, -2})
        if (-operand <= lua_gettop(lua) && luaL_getmetafield(lua, operand, metamethod) != LUA_TNIL)
            return lua_pop(lua, 1);
    throw_error(lua, "attempt to " + std::string(attempt) + " a " + luaL_typename(lua, index) + " value");
}

void wrap_function(lua_State* lua, const char* name, lua_CFunction wrapper) {
    lua_getfield(lua, -1, name);
    lua_pushcclosure(lua, wrapper, 1);
    lua_setfield(lua, -2, name);
}

void open_library(lua_State* lua) {
    push_chosen(lua, luaopen_base, {"_VERSION", "assert", "error", "ipairs", "rawequal", "select", "tonumber", "type"});
    lua_pushvalue(lua, -1);
    lua_rawseti(lua, LUA_REGISTRYINDEX, LUA_RIDX_GLOBALS);
    lua_pushvalue(lua, -1);
    lua_setfield(lua, -2, "_G");
    set_functions(lua, {{"getmetatable", guarded<get_metatable>},
                        {"setmetatable", guarded<set_metatable>},
                        {"pcall", guarded<protected_call<0>>},
                        {"xpcall", guarded<protected_call<1>>},
                        {"print", guarded<print_line>}});
    open_coroutines(lua);
    open_tables(lua);
    open_lists(lua);
    open_text(lua);
    open_math(lua);
    lua_newtable(lua);
    set_functions(lua, {{"__index", guarded<explain_missing_global>}});
    lua_setmetatable(lua, -2);
    lua_pop(lua, 1);
}

} // namespace takt::detail::scripting
