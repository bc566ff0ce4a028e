// A prefab with a child, spawned with overrides, and a clone. Each copy's entity field points into that copy.
#include <takt/takt.hpp>

#include <cstdio>

struct armour {
    int plates;
};
struct gunner {
    takt::entity gun;
};
TAKT_DESCRIBE(gunner, gun); // only described fields are remapped

takt::prefab make_tank() {
    takt::world workshop;
    const takt::entity gun = workshop.spawn(takt::name{"gun"});
    const takt::entity hull = workshop.spawn(armour{4}, gunner{gun});
    workshop.link<takt::child_of>(gun, hull);
    return {workshop, hull};
}

int main() {
    const takt::prefab tank = make_tank();
    takt::world world;
    world.spawn(tank, takt::name{"scout"});
    world.spawn(tank, takt::name{"boss"}, armour{9});
    world.clone(world.find("boss"), takt::name{"twin"});

    for (const auto [e, called, shell, crew] : world.query<const takt::name, const armour, const gunner>())
        std::printf("%s has %d plates and mans %s gun\n", called.text.c_str(), shell.plates,
                    crew.gun == world.find(e, "gun") ? "its own" : "another's");
}
