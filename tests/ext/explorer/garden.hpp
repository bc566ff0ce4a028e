#pragma once

// A small app with a value of each kind. The explorer's tests and its fuzzer share it.

#include <takt/app/app.hpp>

#include <array>
#include <map>
#include <optional>
#include <set>
#include <variant>

namespace garden {

using takt::entity;

struct position {
    float x = 0, y = 0;
};
struct rooted {};
enum class mood : std::int8_t { calm = -1, angry = 5 };
struct haul {
    int load = 2;
};
struct gnome {
    std::string motto;
    mood temper = mood::calm;
    entity idol;
    std::vector<std::string> tools;
    std::optional<double> nap;
    std::map<std::string, int> bag;
    std::set<int> lucky;
    std::variant<std::monostate, haul> job;
    std::array<bool, 2> boots{};
};
struct likes {
    int much = 0;
};
struct weather {
    std::uint64_t days = 0;
};
struct wind {
    float speed = 0;
};
TAKT_DESCRIBE(position, x, y);
TAKT_DESCRIBE(rooted);
TAKT_DESCRIBE_ENUM(mood, calm, angry);
TAKT_DESCRIBE(haul, load);
TAKT_DESCRIBE(gnome, motto, temper, idol, tools, nap, bag, lucky, job, boots);
TAKT_DESCRIBE(likes, much);
TAKT_DESCRIBE(weather, days);
TAKT_DESCRIBE(wind, speed);
TAKT_TRAITS(position, takt::trait::tracked);
TAKT_TRAITS(likes, takt::trait::many_targets);

/// Bo walks, with a hat on, and the oak stands.
struct scene {
    scene() {
        world.link<takt::child_of>(hat, bo);
        world.link(bo, oak, likes{3});
        app.on_tick("walk", [](takt::query<position, takt::without<rooted>> all, takt::service<takt::stats> stats) {
            all.each([](position& p) { p.x += 1; });
            stats->count("steps");
        });
        app.on_tick("blow", [](takt::query<position, takt::without<rooted>> all, takt::input<wind> gust) {
            all.each([&](position& p) { p.x += gust->speed; });
        });
        app.on_tick("age", [](takt::resource<weather> sky, takt::local<unsigned> runs) { ++sky->days, ++*runs; });
    }

    takt::app<takt::stats> app{takt::options{.threads = 1}, takt::stats{}};
    takt::world& world = app.world();
    entity oak = world.spawn(takt::name{"Oak"}, position{50, 60}, rooted{});
    entity bo = world.spawn(takt::name{"<b>Bo</b>"}, position{1, 2},
                            gnome{"dig", mood::angry, oak, {"axe", "hoe", "saw"}, {}, {{"wood", 3}}, {7}, haul{}, {}});
    entity hat = world.spawn(takt::name{"Hat"});
};

} // namespace garden
