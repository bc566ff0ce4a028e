#include "parameters.hpp"

#include "ecs/runtime/holder_types.hpp"
#include "ext/lua/sandbox/frozen.hpp"
#include "ext/lua/sandbox/library.hpp"
#include "views.hpp"

#include <deque>

namespace takt::detail::scripting {
namespace {

/// What a command takes beside its values, roughly.
constexpr std::size_t bytes_of_a_command = 64;

struct commands_object {
    static constexpr const char* lua_name = "commands";
    run_stamp stamp;
};

struct pending_object {
    static constexpr const char* lua_name = "pending entity";
    run_stamp stamp;
    pending value;
};

struct writer_object {
    static constexpr const char* lua_name = "event writer";
    run_stamp stamp;
    const type_info* type;
};

struct input_object {
    static constexpr const char* lua_name = "input";
    run_stamp stamp;
    const type_info* type;
};

dynamic_commands check_commands(lua_State* lua) {
    check_current<commands_object>(lua, 1);
    sandbox::of(lua).hold_memory(lua, bytes_of_a_command);
    return interpreter::running(lua).context.commands();
}

dynamic_commands::target check_target(lua_State* lua, int index) {
    if (lua_type(lua, index) == LUA_TUSERDATA) return check_current<pending_object>(lua, index).value;
    luaL_argexpected(lua, !lua_isnoneornil(lua, index), index, "entity");
    return check_entity(lua, index);
}

/// Pushes the value at `index` for a command or an event, which keeps a copy. A struct may be left out.
void push_given_value(lua_State* lua, int index, const type_info& type) {
    sandbox::of(lua).hold_memory(lua, type.size);
    const bool left_out = lua_isnoneornil(lua, index) || (lua_isboolean(lua, index) && lua_toboolean(lua, index) != 0);
    left_out&& type.kind == type_kind::structure ? lua_newtable(lua) : lua_pushvalue(lua, index);
}

const type_info& check_relation(lua_State* lua, int index) {
    const type_info& type = check_type(lua, index);
    if (!is_relation(type)) throw_error(lua, "'" + type.display_name() + "' is no relation: it has fields");
    return type;
}

int command_spawn(lua_State* lua) {
    const dynamic_commands commands = check_commands(lua);
    luaL_checktype(lua, 2, LUA_TTABLE);
    system_run& run = interpreter::running(lua);
    const std::size_t most = sandbox::of(lua).limits().entities;
    if (run.context.entities().size() + run.spawned >= most)
        throw_error(lua, "cannot spawn past the limit of " + std::to_string(most) + " entities");
    lua_settop(lua, 2);
    push_contents(lua, 2);
    std::deque<made_value> values;
    std::vector<value_view> components;
    for (lua_Integer i = 1, count = push_sorted_keys(lua, 2); i <= count; ++i, lua_settop(lua, 4)) {
        if (lua_rawgeti(lua, 4, i) != LUA_TSTRING)
            throw_error(lua, "name each component: commands:spawn { position = { x = 1 }, frozen = true }");
        const type_info& type = check_type(lua, 5);
        lua_pushvalue(lua, 5);
        lua_rawget(lua, 3);
        push_given_value(lua, 6, type);
        components.push_back({&type, values.emplace_back(lua, -1, type, string_at(lua, 5)).get().address});
    }
    push_object(lua, pending_object{run_stamp(lua), commands.spawn(components)});
    ++run.spawned;
    return 1;
}

int command_destroy(lua_State* lua) {
    const dynamic_commands commands = check_commands(lua);
    commands.destroy(check_target(lua, 2));
    return 0;
}

int command_add(lua_State* lua) {
    const dynamic_commands commands = check_commands(lua);
    const dynamic_commands::target target = check_target(lua, 2);
    const type_info& type = check_type(lua, 3);
    lua_settop(lua, 4);
    push_given_value(lua, 4, type);
    commands.add(target, {&type, made_value(lua, -1, type, string_at(lua, 3)).get().address});
    return 0;
}

int command_remove(lua_State* lua) {
    const dynamic_commands commands = check_commands(lua);
    const dynamic_commands::target target = check_target(lua, 2);
    commands.remove(target, check_type(lua, 3));
    return 0;
}

int command_link(lua_State* lua) {
    const dynamic_commands commands = check_commands(lua);
    const dynamic_commands::target source = check_target(lua, 2);
    const type_info& relation = check_relation(lua, 3);
    const dynamic_commands::target target = check_target(lua, 4);
    lua_settop(lua, 5);
    push_given_value(lua, 5, relation);
    const made_value data(lua, -1, relation, string_at(lua, 3)); // a default one counts as memory too
    commands.link(relation, source, target, lua_isnil(lua, 5) ? nullptr : data.get().address);
    return 0;
}

int command_unlink(lua_State* lua) {
    const dynamic_commands commands = check_commands(lua);
    const dynamic_commands::target source = check_target(lua, 2);
    const type_info& relation = check_relation(lua, 3);
    lua_isnone(lua, 4) ? commands.unlink(relation, source) : commands.unlink(relation, source, check_target(lua, 4));
    return 0;
}

int send_event(lua_State* lua) {
    const type_info& type = *check_current<writer_object>(lua, 1).type;
    lua_settop(lua, 2);
    push_given_value(lua, 2, type);
    interpreter::running(lua).context.send({&type, made_value(lua, -1, type, "the event").get().address});
    return 0;
}

int input_of_player(lua_State* lua) {
    const type_info& type = *check_current<input_object>(lua, 1).type;
    const lua_Integer player = luaL_optinteger(lua, 2, 0);
    luaL_argcheck(lua, player >= 0 && player < 65536, 2, "a player's number is from 0 to 65,535");
    push_view(lua, {&type, interpreter::running(lua).context.input(type, static_cast<std::size_t>(player))}, false);
    return 1;
}

int input_players(lua_State* lua) {
    const type_info& type = *check_current<input_object>(lua, 1).type;
    lua_pushinteger(lua, static_cast<lua_Integer>(interpreter::running(lua).context.players(type)));
    return 1;
}

void push_events(lua_State* lua, const type_info& type, const event_list& events) {
    lua_newtable(lua);
    for (std::size_t i = 0; i != events.size; ++i) {
        push_view(lua, const_block{&type, events.data, events.size}[i], false);
        lua_rawseti(lua, -2, static_cast<lua_Integer>(i) + 1);
    }
}

void push_use(lua_State* lua, const system_run& run, const type_use& use) {
    const system_context& context = run.context;
    const type_info& type = current_type(*run.bound.world, *use.type);
    switch (use.kind) {
    case use_kind::read_resource: return push_view(lua, {&type, context.resource(type)}, false);
    case use_kind::write_resource: return push_view(lua, {&type, context.edit_resource(type)}, true);
    case use_kind::local: return push_view(lua, {&type, context.local(type)}, true);
    case use_kind::receive: return push_events(lua, type, context.events(type));
    case use_kind::removed: return push_entities(lua, context.removed(type));
    case use_kind::send: push_object(lua, writer_object{run_stamp(lua), &type}); return;
    default: push_object(lua, input_object{run_stamp(lua), &type});
    }
}

} // namespace

void push_parameter(lua_State* lua, const bound_parameter& parameter) {
    const system_run& run = interpreter::running(lua);
    if (parameter.kind == parameter_kind::query)
        push_object(lua, query_object{run_stamp(lua), &run.context.query(parameter.position)});
    else if (parameter.kind == parameter_kind::commands)
        push_object(lua, commands_object{run_stamp(lua)});
    else
        push_use(lua, run, run.system.access.uses[parameter.position]);
}

void open_parameters(lua_State* lua) {
    register_object<pending_object>(lua, {});
    register_object<writer_object>(lua, {{"send", guarded<send_event>}});
    register_object<input_object>(lua, {{"of", guarded<input_of_player>}, {"players", guarded<input_players>}});
    register_object<commands_object>(lua, {{"spawn", guarded<command_spawn>},
                                           {"destroy", guarded<command_destroy>},
                                           {"add", guarded<command_add>},
                                           {"remove", guarded<command_remove>},
                                           {"link", guarded<command_link>},
                                           {"unlink", guarded<command_unlink>}});
}

} // namespace takt::detail::scripting
