#include "interpreter.hpp"

#include "bindings/parameters.hpp"
#include "bindings/views.hpp"

#include <takt/base/detail/scope_guard.hpp>
#include <takt/base/detail/violation_scope.hpp>

namespace takt::detail::scripting {

result<> interpreter::load_script(std::string_view source) {
    return load(source, [](lua_State* lua) {
        open_views(lua);
        open_queries(lua);
        open_columns(lua);
        open_parameters(lua);
        lua_newtable(lua);
        open_declarations(lua);
        open_world_functions(lua);
        lua_setglobal(lua, "takt");
    });
}

result<> interpreter::run_system(const binding& bound, std::size_t position, const system_context& context) {
    system_run current{context, bound.systems[position], bound, context.random().of(entity())};
    running_ = &current;
    ++runs_;
    const scope_guard leave([&] { running_ = nullptr; });
    const violation_scope as_errors(throw_violation);
    return run([&](lua_State* lua) {
        forget_views(lua);
        const auto count = static_cast<int>(current.system.parameters.size());
        luaL_checkstack(lua, count + LUA_MINSTACK, nullptr);
        push_kept(lua);
        lua_geti(lua, -1, static_cast<lua_Integer>(position) + 1);
        for (const bound_parameter& parameter : current.system.parameters) push_parameter(lua, parameter);
        lua_call(lua, count, 0);
    });
}

system_run& interpreter::running(lua_State* lua) {
    system_run* const found = of(lua).running_;
    if (found == nullptr) throw_error(lua, "this works only inside a system, not while the script loads");
    return *found;
}

} // namespace takt::detail::scripting
