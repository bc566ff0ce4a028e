#include "game.hpp"

#include <takt/app/service.hpp>

namespace swarm {
namespace {

void move(takt::query<position, const velocity> bodies, takt::service<const takt::clock> clock) {
    bodies.par_each([dt = clock->dt()](position& p, const velocity& v) { p += v * dt; });
}

} // namespace

void add_game(takt::app_ref app, std::uint32_t agents) {
    add_swarm(app, agents);
    add_player(app);
    app.on_tick("move", move);
    app.step(0); // runs the start-up systems
}

controls controls::make(vec2 move, vec2 aim, bool fire, bool nova) {
    const auto axis = [](float part) { return static_cast<std::int8_t>(part * 127); };
    return {axis(unit(move).x), axis(unit(move).y), axis(unit(aim).x), axis(unit(aim).y), fire, nova};
}

controls autopilot(std::uint64_t tick) {
    const float time = static_cast<float>(tick % 36'000) / 60;
    const float heading = time * 0.55f;
    return controls::make(direction(heading), direction(heading + 0.8f * takt::math::sin(time * 2.1f)), true,
                          tick % 240 == 150);
}

} // namespace swarm
