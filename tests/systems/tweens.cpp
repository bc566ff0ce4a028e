#include <takt/app/app.hpp>
#include <takt/systems/tweens.hpp>

#include <gtest/gtest.h>

#include <map>
#include <random>
#include <vector>

namespace tweens_test {

using namespace std::chrono_literals;
using std::chrono::nanoseconds;
using takt::ease;
using takt::entity;

struct look {
    float alpha = 0;
    int size = 0;
    friend bool operator==(const look&, const look&) = default;
};
TAKT_DESCRIBE(look, alpha, size);

struct halfway {
    float operator()(float progress) const { return progress / 2; }
};
TAKT_DESCRIBE(halfway);

static_assert(sizeof(takt::tween<float, ease>) == 32);

struct tween_component : testing::Test {
    tween_component() {
        app.install(takt::tween_systems<look>{});
        app.install(takt::tween_systems<look, halfway>{});
        app.on_tick("note", [this](takt::event_reader<takt::tween_finished<look>> events) {
            for (const auto& event : events) ++finishes[event.entity];
        });
    }
    [[nodiscard]] look value(entity of) { return *app.world().get<const look>(of); }

    takt::app<> app{takt::options{.threads = 1}};
    std::map<entity, int> finishes;
};

// The first pages are full and share an easing, the second repeats, the next has holes, and the rest mix everything.
TEST_F(tween_component, stepping_equals_seeking_to_the_bit_and_finishes_once) {
    std::mt19937 random{1};
    const auto below = [&](unsigned limit) { return static_cast<int>(random() % limit); };
    std::map<entity, takt::tween<look>> plans;
    for (int i = 0; i < 400; ++i) {
        takt::tween<look> plan{{1e6F, -i}, {0.1F, 3 * i}, 300ms + below(300) * 1ms, ease::out_quint};
        if (i >= 64 && i < 128) {
            plan.yoyo = i % 2 == 0;
            plan.repeat = i % 3 == 0 ? takt::endless : i % 3;
        }
        if (i >= 192) {
            plan.curve = i % 5 == 0 ? takt::curve::steps(3) : static_cast<ease>(i < 256 ? 0 : below(31));
            plan.duration = below(8) * 50ms;
            plan.yoyo = below(2) == 0;
            plan.repeat = below(4) - 1;
            plan.delay = below(300) * 1ms - 100ms;
        }
        plans.emplace(app.world().spawn(look{}, plan), plan);
    }
    std::erase_if(plans, [&, i = 0](const auto& plan) mutable {
        ++i;
        const bool hole = i > 128 && i < 192 && i % 3 == 0;
        if (hole) app.world().destroy(plan.first);
        return hole;
    });
    for (int tick = 0; tick < 80; ++tick) {
        app.step();
        for (const auto& [owner, plan] : plans) {
            ASSERT_EQ(value(owner), plan.at(app.clock().time())) << "tick " << tick;
            ASSERT_EQ(finishes[owner], app.clock().time() >= plan.finish_time() ? 1 : 0) << "tick " << tick;
        }
    }
}

TEST_F(tween_component, runs_bare_easings_keyframes_and_the_users_curve) {
    const look end{1, 100};
    const entity small = app.world().spawn(look{}, takt::tween<look, ease>{{}, end, 1s, ease::in_quad});
    const entity keyed = app.world().spawn(look{}, takt::keyframes<look>{{}, {{end, 250ms}, {{}, 1s}}});
    const entity own = app.world().spawn(look{}, takt::tween<look, halfway>{{}, {1, 40}, 1s});
    app.step(30);
    EXPECT_EQ(value(small).size, 25);
    EXPECT_EQ(value(keyed).size, 75);
    EXPECT_EQ(value(own).size, 10);
    app.step(100);
    EXPECT_EQ(finishes, (std::map<entity, int>{{small, 1}, {keyed, 1}, {own, 1}}));
}

TEST_F(tween_component, can_be_paused_and_sought_and_lets_go_when_finished) {
    takt::world& world = app.world();
    const entity door = world.spawn(look{}, takt::tween<look>{.end = {1, 60}, .duration = 1s});
    app.step(6);
    world.add(door, takt::paused<look>{});
    app.step(6);
    EXPECT_EQ(value(door).size, 6);
    world.remove<takt::paused<look>>(door);
    world.get<takt::tween<look>>(door)->delay = -500ms;
    app.step(6);
    EXPECT_EQ(value(door).size, 36);
    app.step(24);
    EXPECT_LE(world.get<const takt::tween<look>>(door)->finish_time(), 0s);
    world.get<look>(door)->size = -1;
    app.step(6);
    EXPECT_EQ(value(door).size, -1);
    EXPECT_EQ(finishes[door], 1);
}

} // namespace tweens_test
