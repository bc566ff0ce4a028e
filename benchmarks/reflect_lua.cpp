#include "ecs_common.hpp"

#include <takt/app/app.hpp>
#include <takt/ext/lua/script.hpp>

#include <lua.hpp>

#include <memory>

namespace bench::ecs::scripted {

struct position : ecs::position {};
struct velocity : ecs::velocity {};
TAKT_DESCRIBE(position, x, y, z);
TAKT_DESCRIBE(velocity, x, y, z);

namespace {

constexpr std::size_t visits = 100'000;

// The two forms that docs/lua.md teaches.
constexpr const char* with_columns = R"(
    takt.on_tick("move", { takt.query "position, const velocity" }, function(bodies)
      local dt = takt.dt()
      for batch, p, v in bodies:columns() do
        local x, y, z, vx, vy, vz = p.x, p.y, p.z, v.x, v.y, v.z
        for i = 1, batch.count do
          x[i] = x[i] + vx[i] * dt
          y[i] = y[i] + vy[i] * dt
          z[i] = z[i] + vz[i] * dt
        end
      end
    end))";
constexpr const char* with_each = R"(
    takt.on_tick("move", { takt.query "position, const velocity" }, function(bodies)
      local dt = takt.dt()
      for e, p, v in bodies:each() do
        p.x = p.x + v.x * dt
        p.y = p.y + v.y * dt
        p.z = p.z + v.z * dt
      end
    end))";

// Each takes the number of entities, and returns the loop and a function that gives one position.
constexpr const char* array_for_each_field = R"(
    local count, x, y, z, vx, vy, vz = ..., {}, {}, {}, {}, {}, {}
    for i = 1, count do x[i], y[i], z[i], vx[i], vy[i], vz[i] = i - 1.0, 1.0, 2.0, 1.0, (i - 1.0) % 7, -1.0 end
    return function(dt)
      local x, y, z, vx, vy, vz = x, y, z, vx, vy, vz
      for i = 1, count do
        x[i] = x[i] + vx[i] * dt
        y[i] = y[i] + vy[i] * dt
        z[i] = z[i] + vz[i] * dt
      end
    end, function(i) return x[i], y[i], z[i] end)";
constexpr const char* table_for_each_component = R"(
    local count, places, speeds = ..., {}, {}
    for i = 1, count do places[i], speeds[i] = { x = i - 1.0, y = 1.0, z = 2.0 }, { x = 1.0, y = (i - 1.0) % 7, z = -1.0 } end
    return function(dt)
      local places, speeds = places, speeds
      for i = 1, count do
        local p, v = places[i], speeds[i]
        p.x = p.x + v.x * dt
        p.y = p.y + v.y * dt
        p.z = p.z + v.z * dt
      end
    end, function(i) return places[i].x, places[i].y, places[i].z end)";

/// With this many ticks in a second, floats and doubles give the same exact sums.
constexpr std::uint32_t tick_rate = 64;

void move_with_takt(trial& trial, const char* source) {
    takt::app<> app{{.threads = 1, .tick_rate = tick_rate}};
    for (std::size_t i = 0; i != trial.size(); ++i)
        app.world().spawn(position{position_of(i)}, velocity{velocity_of(i)});
    takt::lua::script mod{app};
    if (const takt::result<> loaded = mod.load_text(source); !loaded)
        throw std::runtime_error(loaded.error().message());
    repeat(trial, visits, [&] { app.step(); });
    std::uint64_t sum = 0;
    app.world().query<const position>().each([&](const position& p) { sum += digest(p); });
    trial.checksum(sum);
}

void move_in_stock_lua(trial& trial, const char* source) {
    const std::unique_ptr<lua_State, decltype(&lua_close)> state(luaL_newstate(), &lua_close);
    lua_State* const lua = state.get();
    if (luaL_loadstring(lua, source) != LUA_OK) throw std::runtime_error(lua_tostring(lua, -1));
    const auto count = static_cast<lua_Integer>(trial.size());
    lua_pushinteger(lua, count);
    lua_call(lua, 1, 2);
    repeat(trial, visits, [&] {
        lua_pushvalue(lua, 1);
        lua_pushnumber(lua, 1.0 / tick_rate);
        lua_call(lua, 1, 0);
    });
    std::uint64_t sum = 0;
    for (lua_Integer i = 1; i <= count; ++i, lua_settop(lua, 2)) {
        lua_pushvalue(lua, 2);
        lua_pushinteger(lua, i);
        lua_call(lua, 1, 3);
        const auto result = [&](int index) { return static_cast<float>(lua_tonumber(lua, index)); };
        sum += digest({result(3), result(4), result(5)});
    }
    trial.checksum(sum);
}

const add reflect_lua_row{{.name = "reflect.lua",
                           .target = 2.00,
                           .sizes = {10'000},
                           .takt = [](trial& trial) { move_with_takt(trial, with_columns); },
                           .baselines = {{"Lua, an array for each field",
                                          [](trial& trial) { move_in_stock_lua(trial, array_for_each_field); }},
                                         {"Lua, a table for each component",
                                          [](trial& trial) { move_in_stock_lua(trial, table_for_each_component); }}},
                           .others = {{"Takt, with each", [](trial& trial) { move_with_takt(trial, with_each); }}}}};

} // namespace
} // namespace bench::ecs::scripted
