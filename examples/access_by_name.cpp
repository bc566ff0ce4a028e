// What a console or an inspector does: list, read and write components without knowing their types.
#include <takt/takt.hpp>

#include <cstdio>

struct inventory {
    float weight;
    std::vector<std::string> items;
};
TAKT_DESCRIBE(inventory, weight, items);

int main() {
    takt::world world;
    const takt::entity hero = world.spawn(takt::name{"hero"}, inventory{2.5F, {"axe", "rope"}});

    for (const char* path : {"inventory.items[1]", "inventory.weight", "inventory.gold"})
        if (const auto done = takt::write_field(world, hero, path, "lamp"); !done)
            std::puts(done.error().message().c_str());

    for (const takt::value_view component : takt::list_components(world, hero))
        std::printf("%s = %s\n", component.type->stable_name().c_str(), takt::to_text(component).c_str());
}
