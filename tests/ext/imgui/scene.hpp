#pragma once

#include <takt/app/app.hpp>
#include <takt/gfx/geometry.hpp>

#include <optional>
#include <string>
#include <vector>

namespace imgui_tests {

struct position {
    float x = 0, y = 0;
};
TAKT_DESCRIBE(position, x, y);

struct frozen {};
TAKT_DESCRIBE(frozen);

enum class mood : std::int8_t { calm = -1, angry = 5 };
TAKT_DESCRIBE_ENUM(mood, calm, angry);

struct pilot {
    std::string callsign;
    mood temper = mood::calm;
    takt::entity target;
    std::vector<std::int16_t> kills;
    std::optional<double> fuel;
};
TAKT_DESCRIBE(pilot, callsign, temper, target, kills, fuel);

struct rules {
    std::uint64_t lives = 3;
    bool hard = false;
    takt::color sky{10, 20, 30};
};
TAKT_DESCRIBE(rules, lives, hard, sky);

inline void drift(takt::query<position, takt::without<frozen>> movers, takt::service<takt::stats> stats) {
    movers.each([](position& p) { p.x += 1; });
    stats->count("moved", 10);
}

inline void watch(takt::query<const position> /*all*/, takt::resource<const rules> /*settings*/,
                  takt::local<int> runs) {
    ++*runs;
}

/// A ship that drifts with a turret on it, and a rock that does not.
struct scene {
    template <class App>
    explicit scene(App& app)
        : ship(app.world().spawn(takt::name{"Ship"}, position{100, 200}, pilot{"ace", mood::calm, {}, {7}, {}})),
          turret(app.world().spawn(takt::name{"Turret"}, position{300, 400}, frozen{})),
          rock(app.world().spawn(takt::name{"Rock"}, position{500, 600}, frozen{})) {
        app.world().template link<takt::child_of>(turret, ship);
        app.on_tick("drift", drift);
        app.on_tick("watch", watch);
    }

    takt::entity ship, turret, rock;
};

} // namespace imgui_tests
