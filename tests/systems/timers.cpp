#include <takt/app/app.hpp>
#include <takt/systems/timers.hpp>
#include <takt/time/timer_wheel.hpp>

#include <gtest/gtest.h>

#include <vector>

namespace timers_test {

using namespace std::chrono_literals;
using std::chrono::nanoseconds;

struct fuse {};
TAKT_DESCRIBE(fuse);
using timer = takt::timer<fuse>;
using ticks = std::vector<std::uint64_t>;

struct rig {
    rig() {
        app.install(takt::timer_systems<fuse>{});
        app.on_tick("note",
                    [this](takt::event_reader<takt::timer_fired<fuse>> events, takt::service<const takt::clock> clock) {
                        for (const auto& event : events) fired.insert(fired.end(), event.times, clock->tick() + 1);
                    });
    }

    takt::app<> app{takt::options{.threads = 1}};
    ticks fired;
};

TEST(timer_component, fires_in_the_same_ticks_as_a_wheel) {
    for (const nanoseconds period : {nanoseconds(5ms), 16'666'667ns, nanoseconds(70ms), nanoseconds(500ms)}) {
        rig world;
        world.app.world().spawn(timer{.period = period, .repeat = takt::endless});
        takt::timer_wheel wheel;
        ticks expected;
        wheel.every(period, [&] { expected.push_back(world.app.clock().tick()); });
        for (int i = 0; i < 200; ++i) {
            world.app.step();
            wheel.advance(world.app.clock().time() - wheel.now());
        }
        EXPECT_EQ(world.fired, expected);
    }
}

TEST(timer_component, stops_after_its_repeats) {
    const auto firings = [](const timer& start) {
        rig world;
        const takt::entity bomb = world.app.world().spawn(start);
        world.app.step(100);
        EXPECT_TRUE(world.app.world().get<const timer>(bomb)->finished());
        return world.fired;
    };
    EXPECT_EQ(firings({.period = 500ms}), ticks{30});
    EXPECT_EQ(firings({.period = 100ms, .repeat = 2, .elapsed = -1s}), (ticks{66, 72, 78}));
    EXPECT_EQ(firings({.period = 1ns, .repeat = 2}), (ticks{1, 1, 1}));
    EXPECT_EQ(firings({.period = 0s, .repeat = takt::endless}), ticks{1});
}

TEST(timer_component, a_tag_pauses_it_and_adding_it_again_restarts_it) {
    rig world;
    const takt::entity bomb = world.app.world().spawn(timer{.period = 500ms});
    world.app.step(9);
    world.app.world().add(bomb, takt::paused<fuse>{});
    world.app.step(60);
    world.app.world().remove<takt::paused<fuse>>(bomb);
    world.app.step(31);
    world.app.world().add(bomb, timer{.period = 500ms});
    world.app.step(100);
    EXPECT_EQ(world.fired, (ticks{90, 130}));
}

} // namespace timers_test
