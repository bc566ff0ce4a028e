// A query's methods, but for `columns`.

#include "parameters.hpp"
#include "views.hpp"

namespace takt::detail::scripting {
namespace {

struct row_loop {
    static constexpr const char* lua_name = "loop";
    run_stamp stamp;
    match_cursor matches;
};

int next_row(lua_State* lua) {
    match_cursor& at = check_current<row_loop>(lua, lua_upvalueindex(1)).matches;
    if (!at.find_match()) return 0;
    const std::span<const query_term> terms = at.query->terms();
    const int below = lua_gettop(lua);
    luaL_checkstack(lua, static_cast<int>(terms.size()) + 8, nullptr);
    push_entity(lua, at.page.entity_at(at.slot));
    for (std::size_t i = 0; i != terms.size(); ++i)
        if (has_values(terms[i].kind))
            push_view(lua, {terms[i].type, at.page.columns()[i].at(at.slot)}, is_write(terms[i].kind));
    ++at.slot;
    return lua_gettop(lua) - below;
}

int query_each(lua_State* lua) {
    push_object(lua, row_loop{run_stamp(lua), {check_current<query_object>(lua, 1).query}});
    lua_pushcclosure(lua, guarded<next_row>, 1);
    return 1;
}

int query_get(lua_State* lua) {
    const dynamic_query& query = *check_current<query_object>(lua, 1).query;
    const entity e = check_entity(lua, 2);
    if (!query.contains(e)) {
        lua_pushnil(lua);
        return 1;
    }
    const system_context& context = interpreter::running(lua).context;
    const int below = lua_gettop(lua);
    luaL_checkstack(lua, static_cast<int>(query.terms().size()) + 8, nullptr);
    for (const auto [type, kind] : query.terms())
        if (has_values(kind))
            push_view(lua, {type, is_write(kind) ? context.edit(e, *type) : context.get(e, *type)}, is_write(kind));
    return lua_gettop(lua) - below;
}

int query_contains(lua_State* lua) {
    lua_pushboolean(lua, static_cast<int>(check_current<query_object>(lua, 1).query->contains(check_entity(lua, 2))));
    return 1;
}

int query_count(lua_State* lua) {
    const std::size_t count = check_current<query_object>(lua, 1).query->count();
    sandbox::of(lua).charge(lua, count / 64);
    lua_pushinteger(lua, static_cast<lua_Integer>(count));
    return 1;
}

} // namespace

void open_queries(lua_State* lua) {
    register_object<row_loop>(lua, {});
    register_object<query_object>(lua, {{"each", guarded<query_each>},
                                        {"columns", guarded<start_column_loop>},
                                        {"get", guarded<query_get>},
                                        {"contains", guarded<query_contains>},
                                        {"count", guarded<query_count>}});
}

} // namespace takt::detail::scripting
