#include "frozen.hpp"

#include "library.hpp"
#include "sandbox.hpp"

namespace takt::detail::scripting {
namespace {

/// The addresses of its members are keys that no script can make.
constexpr struct {
    char contents;   ///< In a guard: the hidden table.
    char metatable;  ///< In a guard: the metatable that the script gave.
    char owners;     ///< In the registry: for each hidden table, the frozen one.
    char metatables; ///< In the registry: a weak set of all that `setmetatable` was given.
} hidden_key{};

int refuse_assignment(lua_State* lua) { refuse_frozen_write(lua, 1, 2); }

/// The `__index` of a hidden table. It gives the script's function the frozen table instead.
int index_as_owner(lua_State* lua) {
    lua_pushvalue(lua, lua_upvalueindex(1));
    lua_pushvalue(lua, lua_upvalueindex(2));
    lua_pushvalue(lua, 2);
    lua_call(lua, 2, 1);
    return 1;
}

int push_raw_field(lua_State* lua, int table, const char* name) {
    table = lua_absindex(lua, table);
    lua_pushstring(lua, name);
    return lua_rawget(lua, table);
}

/// Pushes the metatable that the script gave the table at `index`, or nil.
void push_given_metatable(lua_State* lua, int index) {
    if (lua_getmetatable(lua, index) == 0) return lua_pushnil(lua);
    const int real = lua_gettop(lua);
    if (lua_rawgetp(lua, real, &hidden_key.contents) != LUA_TNIL) {
        lua_rawgetp(lua, real, &hidden_key.metatable);
    } else {
        lua_rawgetp(lua, LUA_REGISTRYINDEX, &hidden_key.owners);
        lua_pushvalue(lua, real);
        if (lua_rawget(lua, -2) == LUA_TNIL) lua_pushvalue(lua, real);
    }
    lua_replace(lua, real);
    lua_settop(lua, real);
}

/// Pushes a field of the metatable at `index`, which may be frozen or nil.
int push_metafield(lua_State* lua, int index, const char* name) {
    if (lua_isnil(lua, index)) {
        lua_pushnil(lua);
        return LUA_TNIL;
    }
    push_contents(lua, index);
    const int type = push_raw_field(lua, -1, name);
    lua_remove(lua, -2);
    return type;
}

void copy_metamethods(lua_State* lua, int metatable, int guard) {
    for (const char* name : {"__add",  "__sub", "__mul",  "__div",  "__mod",   "__pow",   "__unm",      "__idiv",
                             "__band", "__bor", "__bxor", "__shl",  "__shr",   "__bnot",  "__concat",   "__len",
                             "__eq",   "__lt",  "__le",   "__call", "__close", "__pairs", "__tostring", "__name"}) {
        push_metafield(lua, metatable, name);
        lua_setfield(lua, guard, name);
    }
}

void freeze_table(lua_State* lua, int table) {
    const int metatable = lua_gettop(lua) + 1, contents = metatable + 1, guard = metatable + 2;
    push_given_metatable(lua, table);
    lua_newtable(lua);
    lua_newtable(lua);

    if (!lua_isnil(lua, metatable)) copy_metamethods(lua, metatable, guard);
    if (const int type = push_metafield(lua, metatable, "__index"); type != LUA_TNIL) {
        if (type == LUA_TFUNCTION) {
            lua_pushvalue(lua, table);
            lua_pushcclosure(lua, index_as_owner, 2);
        }
        lua_newtable(lua);
        lua_insert(lua, -2);
        lua_setfield(lua, -2, "__index");
        lua_setmetatable(lua, contents);
    }
    for (lua_pushnil(lua); lua_next(lua, table) != 0;) {
        lua_pushvalue(lua, -2);
        lua_insert(lua, -2);
        lua_rawset(lua, contents);
        lua_pushvalue(lua, -1);
        lua_pushnil(lua);
        lua_rawset(lua, table);
    }

    lua_rawgetp(lua, LUA_REGISTRYINDEX, &hidden_key.owners);
    lua_pushvalue(lua, contents);
    lua_pushvalue(lua, table);
    lua_rawset(lua, -3);
    lua_settop(lua, guard);
    set_functions(lua, {{"__newindex", guarded<refuse_assignment>}});
    lua_pushvalue(lua, contents);
    lua_setfield(lua, guard, "__index");
    lua_pushvalue(lua, contents);
    lua_rawsetp(lua, guard, &hidden_key.contents);
    lua_pushvalue(lua, metatable);
    lua_rawsetp(lua, guard, &hidden_key.metatable);
    lua_setmetatable(lua, table);
    lua_settop(lua, metatable - 1);
}

} // namespace

void prepare_freezing(lua_State* lua) {
    lua_newtable(lua);
    lua_rawsetp(lua, LUA_REGISTRYINDEX, &hidden_key.owners);
    lua_newtable(lua);
    lua_newtable(lua);
    lua_pushliteral(lua, "k");
    lua_setfield(lua, -2, "__mode");
    lua_setmetatable(lua, -2);
    lua_rawsetp(lua, LUA_REGISTRYINDEX, &hidden_key.metatables);
}

void freeze_reachable(lua_State* lua, int count) {
    const int first = lua_gettop(lua) - count + 1, seen = first + count, found = seen + 1;
    lua_newtable(lua);
    lua_newtable(lua);
    lua_Integer total = 0;
    const auto note_and_pop = [&] {
        const bool has_parts = lua_istable(lua, -1) || lua_isfunction(lua, -1);
        lua_pushvalue(lua, -1);
        const bool is_new = lua_rawget(lua, seen) == LUA_TNIL && has_parts;
        lua_pop(lua, is_new ? 1 : 2);
        if (!is_new) return;
        lua_pushvalue(lua, -1);
        lua_rawseti(lua, found, ++total);
        lua_pushboolean(lua, 1);
        lua_rawset(lua, seen);
    };
    for (int root = first; root != seen; ++root) {
        lua_pushvalue(lua, root);
        note_and_pop();
    }
    for (lua_Integer i = 1; i <= total; ++i, lua_settop(lua, found)) {
        if (lua_rawgeti(lua, found, i) == LUA_TFUNCTION) {
            if (lua_iscfunction(lua, -1) != 0) continue; // those with a position call `refuse_if_kept`
            for (int upvalue = 1; lua_getupvalue(lua, found + 1, upvalue) != nullptr; ++upvalue) note_and_pop();
            continue;
        }
        if (lua_getmetatable(lua, -1) != 0) note_and_pop();
        for (lua_pushnil(lua); lua_next(lua, found + 1) != 0;) {
            note_and_pop();
            lua_pushvalue(lua, -1);
            note_and_pop();
        }
    }
    for (lua_Integer i = 1; i <= total; ++i, lua_settop(lua, found))
        if (lua_rawgeti(lua, found, i) == LUA_TTABLE) freeze_table(lua, found + 1);
    lua_settop(lua, first - 1);
}

bool push_contents(lua_State* lua, int index) {
    index = lua_absindex(lua, index);
    if (lua_getmetatable(lua, index) != 0) {
        const bool frozen = lua_rawgetp(lua, -1, &hidden_key.contents) != LUA_TNIL;
        lua_remove(lua, -2);
        if (frozen) return true;
        lua_pop(lua, 1);
    }
    lua_pushvalue(lua, index);
    return false;
}

void refuse_frozen_write(lua_State* lua, int table, int key) {
    const std::string name(push_text(lua, key).substr(0, 80));
    lua_pushglobaltable(lua);
    const std::string what = lua_rawequal(lua, table, -1) != 0
                                 ? "the global '" + name + "' during a tick:"
                                 : "'" + name + "' during a tick: its table was made while the script loaded, and";
    throw_error(lua, "cannot write " + what + " a rewind would not take the write back. Use a local or a resource");
}

void refuse_if_kept(lua_State* lua, bool made_after_loading, std::string_view what) {
    if (made_after_loading || !sandbox::of(lua).loaded()) return;
    throw_error(lua, "cannot go on with this " + std::string(what) +
                         " during a tick: it was made while the script loaded, and a rewind would not take it back. "
                         "Use a local or a resource");
}

int get_metatable(lua_State* lua) {
    luaL_checkany(lua, 1);
    lua_istable(lua, 1) ? push_given_metatable(lua, 1) : lua_pushnil(lua);
    if (push_metafield(lua, -1, "__metatable") == LUA_TNIL) lua_pop(lua, 1);
    return 1;
}

int set_metatable(lua_State* lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    luaL_argexpected(lua, lua_istable(lua, 2) || lua_isnil(lua, 2), 2, "nil or table");
    lua_settop(lua, 2);
    if (push_contents(lua, 1)) {
        lua_pushliteral(lua, "metatable");
        refuse_frozen_write(lua, 1, lua_gettop(lua));
    }
    if (luaL_getmetafield(lua, 1, "__metatable") != LUA_TNIL) throw_error(lua, "cannot change a protected metatable");
    if (lua_istable(lua, 2)) {
        for (const char* name : {"__gc", "__mode"})
            if (push_metafield(lua, 2, name) != LUA_TNIL)
                throw_error(lua, std::string("a script cannot use ") + name +
                                     ": when garbage is collected differs from run to run");
        if (!push_contents(lua, 2)) {
            lua_rawgetp(lua, LUA_REGISTRYINDEX, &hidden_key.metatables);
            lua_pushvalue(lua, 2);
            lua_pushboolean(lua, 1);
            lua_rawset(lua, -3);
            lua_pop(lua, 1);
        }
    } else {
        lua_pushnil(lua);
    }
    lua_setmetatable(lua, 1);
    lua_settop(lua, 1);
    return 1;
}

void collect_without_weak_tables(lua_State* lua) {
    luaL_checkstack(lua, 8, nullptr);
    const int all = lua_gettop(lua) + 1, modes = all + 1;
    lua_rawgetp(lua, LUA_REGISTRYINDEX, &hidden_key.metatables);
    lua_newtable(lua);
    const auto set_mode = [&](int metatable) { // pops it
        lua_pushliteral(lua, "__mode");
        lua_insert(lua, -2);
        lua_rawset(lua, metatable);
    };
    for (lua_pushnil(lua); lua_next(lua, all) != 0; lua_settop(lua, modes + 1)) {
        lua_pushvalue(lua, modes + 1);
        if (push_raw_field(lua, modes + 1, "__mode") != LUA_TSTRING) continue;
        lua_rawset(lua, modes);
        lua_pushboolean(lua, 0); // not nil, which would free the key under a loop over the metatable
        set_mode(modes + 1);
    }
    lua_gc(lua, LUA_GCCOLLECT);
    for (lua_pushnil(lua); lua_next(lua, modes) != 0;) set_mode(modes + 1);
    lua_settop(lua, all - 1);
}

} // namespace takt::detail::scripting
