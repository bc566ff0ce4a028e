#pragma once

#include "ecs_frame.hpp"

#include <takt/app/app.hpp>

// The frame as a Takt app.
namespace bench::ecs {

/// `into` is a world or commands.
template <class Spawner>
auto spawn_unit(Spawner& into, std::uint32_t id) {
    const unit u = unit_of(id);
    const auto spawn = [&](auto... more) { return into.spawn(u.place, u.life, u.harm, u.side, u.look, more...); };
    if (has_velocity(id)) return has_data(id) ? spawn(u.speed, u.block) : spawn(u.speed);
    return has_data(id) ? spawn(u.block) : spawn();
}

inline std::vector<takt::entity> set_up_frame(takt::app<>& app, std::size_t count) {
    app.on_tick("move", [](takt::query<position, const velocity> all) { all.par_each(move{}); });
    app.on_tick("update data", [](takt::query<data> all) { all.par_each(update_data{}); });
    app.on_tick("pick velocity", [](takt::query<velocity, data> all) { all.par_each(pick_velocity{}); });
    app.on_tick("step health", [](takt::query<health> all) { all.par_each(step_health{}); });
    app.on_tick("apply damage", [](takt::query<health, const damage> all) { all.par_each(apply_damage{}); });
    app.on_tick("choose sprite",
                [](takt::query<sprite, const owner, const health> all) { all.par_each(choose_sprite{}); });
    app.on_tick("place sprite", [](takt::query<sprite, const position> all) { all.par_each(place_sprite{}); });
    std::vector<takt::entity> made(count);
    for (std::uint32_t id = 0; id != count; ++id) made[id] = spawn_unit(app.world(), id);
    return made;
}

inline void churn(takt::query<const owner, takt::optional<const force>> all, takt::commands commands,
                  takt::service<const takt::clock> clock) {
    all.par_each([commands, tick = clock->tick()](takt::entity e, const owner& o, const force* pushed) {
        const fate next = fate_of(o, tick);
        if (next == fate::respawn) {
            commands.destroy(e);
            spawn_unit(commands, o.id);
        } else if (next == fate::toggle) {
            pushed != nullptr ? commands.remove<force>(e) : commands.add(e, force{1, 2, 3});
        }
    });
}

inline void check_frame(trial& trial, const takt::world& world) {
    std::uint64_t sum = world.query<const force>().count();
    world.query<const position, const health, const sprite>().each(
        [&](const position& p, const health& h, const sprite& s) { sum += digest(p, h, s); });
    trial.checksum(sum);
}

} // namespace bench::ecs
