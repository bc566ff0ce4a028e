// Two relations of one's own, and commands that link an entity before it has an id.
#include <takt/takt.hpp>

#include <cstdio>

struct targets {}; // unlinked when the target dies
TAKT_DESCRIBE(targets);

struct owned_by {}; // destroyed with the target
TAKT_DESCRIBE(owned_by);
TAKT_TRAITS(owned_by, takt::trait::dies_with_target);

struct launcher {
    takt::entity last_missile;
};

void fire(takt::query<const takt::linked<targets>, takt::with<launcher>> ships, takt::commands commands) {
    ships.par_each([&](takt::entity ship, const takt::linked<targets>& aim) {
        const takt::pending missile = commands.spawn();
        commands.link<owned_by>(missile, ship);
        commands.link<targets>(missile, aim.target());
        commands.assign<launcher>(ship, &launcher::last_missile, missile);
    });
}

int main() {
    takt::app app;
    takt::world& world = app.world();
    const takt::entity ship = world.spawn(launcher{});
    const takt::entity rock = world.spawn();
    world.link<targets>(ship, rock);
    app.on_tick("fire", fire);
    app.step(2);

    const takt::entity missile = world.get<const launcher>(ship)->last_missile;
    std::printf("the ship owns %zu, and %zu aim at the rock\n", world.sources<owned_by>(ship).size(),
                world.sources<targets>(rock).size());
    world.destroy(rock);
    if (world.alive(missile) && !world.target<targets>(missile)) std::puts("the missile has lost its target");
    world.destroy(ship);
    std::printf("%zu entities are left\n", world.size());
}
