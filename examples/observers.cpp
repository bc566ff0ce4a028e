// Observers hear of a component's coming and going at once, and may change the world.
#include <takt/takt.hpp>

#include <cstdio>

struct chest {
    int coins;
};
struct coin {};

int main() {
    takt::world world;
    world.on_add<chest>([](takt::entity, const chest& c) { std::printf("a chest with %d coins\n", c.coins); });
    world.on_replace<chest>([](takt::entity, const chest& c) { std::printf("now with %d\n", c.coins); });
    world.on_destroy([] { std::puts("smashed"); });
    world.on_remove<chest>([](takt::entity, const chest& c, takt::world& in) {
        for (int i = 0; i < c.coins; ++i) in.spawn(coin{});
    });

    const takt::entity e = world.spawn(chest{2});
    world.add(e, chest{5});
    world.destroy(e);
    std::printf("%zu coins lie about\n", world.query<const coin>().count());
}
