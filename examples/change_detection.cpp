// A system visits 10,000 components for writing and alters 3. The next system hears of those 3.
#include <takt/takt.hpp>

#include <cstdio>

struct health {
    int points;
};
TAKT_DESCRIBE(health, points);
TAKT_TRAITS(health, takt::trait::tracked);

void heal(takt::query<health> bodies) {
    bodies.par_each([](health& h) { h.points = h.points < 100 ? h.points + 1 : 100; });
}

void report(takt::query<takt::added<health>> born, takt::query<takt::changed<health>> touched,
            takt::removed<health> gone) {
    std::printf("%zu added, %zu changed, %zu removed\n", born.count(), touched.count(), gone.size());
}

int main() {
    takt::app app;
    app.world().spawn_many(9'997, health{100});
    takt::entity wounded[3];
    app.world().spawn_many(std::span(wounded), health{98});
    app.on_tick("heal", heal);
    app.on_tick("report", report);

    app.step(2);
    app.world().destroy(wounded[0]);
    app.step();
}
