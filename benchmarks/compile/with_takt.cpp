#include <takt/app/app.hpp>

struct position {
    float x, y, z;
};
struct velocity {
    float x, y, z;
};

void move(takt::query<position, const velocity> bodies) {
    bodies.each([](position& p, const velocity& v) { p = {p.x + v.x, p.y + v.y, p.z + v.z}; });
}

int main() {
    takt::app app;
    const takt::entity e = app.world().spawn(position{0, 0, 0}, velocity{1, 2, 3});
    app.on_tick("move", move);
    app.step();
    return app.world().get<const position>(e)->z == 3 ? 0 : 1;
}
