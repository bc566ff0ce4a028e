#include <entt/entity/registry.hpp>

struct position {
    float x, y, z;
};
struct velocity {
    float x, y, z;
};

void move(entt::registry& world) {
    world.view<position, const velocity>().each(
        [](position& p, const velocity& v) { p = {p.x + v.x, p.y + v.y, p.z + v.z}; });
}

int main() {
    entt::registry world;
    const entt::entity e = world.create();
    world.emplace<position>(e, position{0, 0, 0});
    world.emplace<velocity>(e, velocity{1, 2, 3});
    move(world);
    return world.get<position>(e).z == 3 ? 0 : 1;
}
