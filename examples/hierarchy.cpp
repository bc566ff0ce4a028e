// Transform propagation: each entity is placed after its parent, and separate subtrees run in parallel.
#include <takt/takt.hpp>

#include <cstdio>

struct offset {
    float x, y;
};
struct place {
    float x, y;
};

void propagate(takt::query<place, const offset> nodes) {
    nodes.par_each_parents_first<place>([](const place* parent, place& own, const offset& by) {
        const place origin = parent != nullptr ? *parent : place{};
        own = {origin.x + by.x, origin.y + by.y};
    });
}

int main() {
    takt::app app;
    takt::world& world = app.world();
    const takt::entity moon = world.spawn(takt::name{"moon"}, offset{0, 1}, place{});
    const takt::entity earth = world.spawn(takt::name{"earth"}, offset{10, 0}, place{});
    const takt::entity venus = world.spawn(takt::name{"venus"}, offset{7, 0}, place{});
    const takt::entity sun = world.spawn(takt::name{"sun"}, offset{100, 100}, place{});
    world.link<takt::child_of>(moon, earth);
    world.link<takt::child_of>(earth, sun);
    world.link<takt::child_of>(venus, sun, earth); // before its sibling

    app.on_tick("propagate", propagate);
    app.step();
    for (const auto [e, called, at] : world.query<const takt::name, const place>())
        std::printf("%s is at %g, %g\n", called.text.c_str(), at.x, at.y);
    for (const takt::entity planet : world.sources<takt::child_of>(sun))
        std::printf("the sun has %s\n", world.get<const takt::name>(planet)->text.c_str());

    if (!world.link<takt::child_of>(sun, moon)) std::puts("a cycle is refused");
    world.destroy(earth);
    if (!world.alive(moon)) std::puts("the moon went with the earth");
}
