// What every system may ask without declaring it: the clock, random numbers, who lives and how they are linked.

#include "ecs/runtime/holder_types.hpp"
#include "ext/lua/sandbox/library.hpp"
#include "parameters.hpp"
#include "views.hpp"

#include <takt/base/detail/text.hpp>

namespace takt::detail::scripting {
namespace {

struct generator_object {
    static constexpr const char* lua_name = "generator";
    rng dice;
};

const system_context& context_of(lua_State* lua) { return interpreter::running(lua).context; }

int clock_tick(lua_State* lua) {
    lua_pushinteger(lua, static_cast<lua_Integer>(context_of(lua).clock().tick()));
    return 1;
}

int clock_dt(lua_State* lua) {
    lua_pushnumber(lua, context_of(lua).clock().dt());
    return 1;
}

int system_random(lua_State* lua) { return draw_random(lua, interpreter::running(lua).dice, 1); }

int generator_random(lua_State* lua) { return draw_random(lua, check_object<generator_object>(lua, 1).dice, 2); }

int make_generator(lua_State* lua) {
    const auto key = static_cast<std::uint64_t>(luaL_checkinteger(lua, 1));
    push_object(lua, generator_object{context_of(lua).random().of(key)});
    return 1;
}

int entity_alive(lua_State* lua) {
    lua_pushboolean(lua, static_cast<int>(context_of(lua).entities().alive(check_entity(lua, 1))));
    return 1;
}

int entity_has(lua_State* lua) {
    const entity e = check_entity(lua, 1);
    lua_pushboolean(lua, static_cast<int>(context_of(lua).has(e, check_type(lua, 2))));
    return 1;
}

int entity_named(lua_State* lua) {
    push_entity(lua, context_of(lua).entities().find(check_string(lua, 1)));
    return 1;
}

template <std::size_t (*Read)(const entities&, const type_info&, entity, std::span<entity>)>
int linked_entities(lua_State* lua) {
    const entities all = context_of(lua).entities();
    const entity e = check_entity(lua, 1);
    const type_info& relation = check_type(lua, 2);
    std::vector<entity> found(Read(all, relation, e, {}));
    Read(all, relation, e, found);
    push_entities(lua, found);
    return 1;
}

int link_value(lua_State* lua) {
    const entity source = check_entity(lua, 1);
    const type_info& relation = check_type(lua, 2);
    const entity target = check_entity(lua, 3);
    push_view(lua, {&relation, link_data(context_of(lua).entities(), relation, source, target)}, false);
    return 1;
}

} // namespace

const type_info& check_type(lua_State* lua, int index) {
    const binding& bound = interpreter::running(lua).bound;
    const auto found = bound.types.find(check_string(lua, index));
    if (found == bound.types.end())
        throw_error(lua, "the world has no described type named " + in_quotes(string_at(lua, index)));
    return current_type(*bound.world, *found->second);
}

void open_world_functions(lua_State* lua) {
    register_object<generator_object>(lua, {{"random", guarded<generator_random>}});
    set_functions(lua, {{"tick", guarded<clock_tick>},
                        {"dt", guarded<clock_dt>},
                        {"dice", guarded<make_generator>},
                        {"alive", guarded<entity_alive>},
                        {"has", guarded<entity_has>},
                        {"find", guarded<entity_named>},
                        {"targets", guarded<linked_entities<targets>>},
                        {"sources", guarded<linked_entities<sources>>},
                        {"link_data", guarded<link_value>},
                        {"copy", guarded<copy_view>}});
    lua_getglobal(lua, "math");
    set_functions(lua, {{"random", guarded<system_random>}});
    lua_pop(lua, 1);
}

} // namespace takt::detail::scripting
