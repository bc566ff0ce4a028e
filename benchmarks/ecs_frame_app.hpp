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

template <way How, class Body, class... Terms>
constexpr auto frame_system = [](takt::query<Terms...> all) {
    if constexpr (How == way::simd)
        all.par_each_simd(Body{});
    else
        all.par_each(Body{});
};

template <way How = way::each>
std::vector<takt::entity> set_up_frame(takt::app<>& app, std::size_t count) {
    app.on_tick("move", frame_system<How, move, position, const velocity>);
    app.on_tick("update data", frame_system<How, update_data, data>);
    app.on_tick("pick velocity", frame_system<How, pick_velocity, velocity, data>);
    app.on_tick("step health", frame_system<How, step_health, health>);
    app.on_tick("apply damage", frame_system<How, apply_damage, health, const damage>);
    app.on_tick("choose sprite", frame_system<How, choose_sprite, sprite, const owner, const health>);
    app.on_tick("place sprite", frame_system<How, place_sprite, sprite, const position>);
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
