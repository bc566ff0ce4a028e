#include <takt/time/pacer.hpp>
#include <takt/time/time_source.hpp>

#include <support/violation.hpp>

#include <limits>
#include <random>

namespace pacer_test {

using namespace std::chrono_literals;
using std::chrono::nanoseconds;

struct rig {
    explicit rig(std::uint32_t rate) : pacer(rate) { turn(0s); }

    void turn(nanoseconds passed) {
        clock.advance(passed);
        pacer.update(clock.now());
        while (pacer.take_tick()) ++ticks;
        if (const auto elapsed = pacer.take_frame()) {
            ++frames;
            drawn += *elapsed;
        }
    }

    int run_until(nanoseconds end, nanoseconds oversleep = 0s) {
        int turns = 0;
        for (; clock.now() < end; ++turns) turn(pacer.idle_time(clock.now()) + oversleep);
        return turns;
    }

    takt::manual_clock clock;
    takt::pacer pacer;
    std::int64_t ticks = 0;
    std::int64_t frames = 0;
    nanoseconds drawn{};
};

TEST(pacer, begins_with_a_frame_and_no_tick) {
    const rig loop{60};
    EXPECT_EQ(loop.ticks, 0);
    EXPECT_EQ(loop.frames, 1);
}

TEST(pacer, ticks_never_drift_from_uneven_real_time) {
    rig loop{60};
    loop.pacer.set_time_scale(0.3);
    std::mt19937 random{1};
    for (int i = 0; i < 50000; ++i) {
        loop.turn(nanoseconds(random() % 200'000'000));
        ASSERT_EQ(loop.ticks, loop.clock.now() * 18 / 1s);
    }
}

TEST(pacer, alpha_is_the_fraction_between_ticks) {
    rig loop{10};
    loop.turn(125ms);
    EXPECT_EQ(loop.pacer.alpha(), 0.25F);
    loop.turn(75ms - 1ns);
    EXPECT_LT(loop.pacer.alpha(), 1);
    loop.turn(1ns);
    EXPECT_EQ(loop.pacer.alpha(), 0);
}

TEST(pacer, sleeps_exactly_until_there_is_work) {
    rig loop{60};
    EXPECT_EQ(loop.run_until(10s), 600);
    EXPECT_EQ(loop.ticks, 600);
    EXPECT_EQ(loop.frames, 601);
    EXPECT_EQ(loop.drawn, 10s);
    EXPECT_EQ(loop.pacer.idle_time(10s + 10ms), 6'666'667ns);
    EXPECT_EQ(loop.pacer.idle_time(11s), 0s);
}

TEST(pacer, oversleeping_lowers_neither_rate) {
    rig loop{50};
    loop.pacer.set_frame_cap(144);
    loop.run_until(10s, 1ms);
    EXPECT_EQ(loop.ticks, 500);
    EXPECT_EQ(loop.frames, 1441);
}

TEST(pacer, without_a_cap_every_update_is_a_frame) {
    rig loop{60};
    loop.pacer.set_frame_cap(0);
    for (int i = 0; i < 5; ++i) loop.turn(1us);
    EXPECT_EQ(loop.frames, 6);
    EXPECT_EQ(loop.pacer.idle_time(loop.clock.now()), 0s);
}

TEST(pacer, a_stall_is_made_up_only_to_the_bound) {
    rig loop{100};
    loop.pacer.set_max_catch_up(50ms);
    loop.turn(1h);
    EXPECT_EQ(loop.ticks, 6);
    EXPECT_EQ(loop.pacer.dropped(), 1h - 60ms);
    EXPECT_EQ(loop.frames, 2);
    EXPECT_EQ(loop.drawn, 1h);
}

TEST(pacer, a_long_planned_sleep_is_no_stall) {
    rig loop{1};
    loop.pacer.set_frame_cap(1);
    loop.run_until(10s);
    EXPECT_EQ(loop.ticks, 10);
}

TEST(pacer, a_pause_stops_ticks_at_once_and_is_not_made_up) {
    rig loop{100};
    loop.clock.advance(55ms);
    loop.pacer.update(loop.clock.now());
    EXPECT_TRUE(loop.pacer.take_tick());
    loop.pacer.pause();
    EXPECT_FALSE(loop.pacer.take_tick());
    loop.run_until(1s);
    EXPECT_GT(loop.frames, 55);
    EXPECT_EQ(loop.pacer.alpha(), 0.5F);
    loop.pacer.resume();
    loop.turn(200ms);
    EXPECT_EQ(loop.ticks, 0);
    loop.turn(5ms);
    EXPECT_EQ(loop.ticks, 1);
}

TEST(pacer, single_steps_wait_for_the_next_update) {
    rig loop{60};
    loop.pacer.single_step();
    loop.pacer.single_step(2);
    EXPECT_TRUE(loop.pacer.paused());
    EXPECT_FALSE(loop.pacer.take_tick());
    EXPECT_EQ(loop.pacer.idle_time(0s), 0s);
    loop.run_until(1s);
    EXPECT_EQ(loop.ticks, 3);
}

TEST(pacer, the_time_scale_changes_the_tick_rate_alone) {
    for (const double scale : {0.0, 0.1, 8.0}) {
        rig loop{60};
        loop.pacer.set_time_scale(scale);
        loop.run_until(10s);
        EXPECT_EQ(loop.ticks, static_cast<std::int64_t>(600 * scale));
        EXPECT_EQ(loop.frames, 601);
    }
}

TEST(pacer, survives_extreme_settings_and_a_clock_that_steps_back) {
    takt::pacer pacer{1'000'000};
    pacer.set_time_scale(1000);
    pacer.set_max_catch_up(nanoseconds::max());
    pacer.update(1h);
    (void)pacer.take_frame();
    pacer.update(0s);
    EXPECT_FALSE(pacer.take_tick());
    pacer.update(std::chrono::years(200));
    EXPECT_TRUE(pacer.take_tick());
}

TEST(pacer, refuses_settings_out_of_range) {
    takt::pacer pacer{60};
    EXPECT_TRUE(support::violates("tick rate", [] { (void)takt::pacer{0}; }));
    EXPECT_TRUE(support::violates("time scale", [&] { pacer.set_time_scale(-1); }));
    EXPECT_TRUE(
        support::violates("time scale", [&] { pacer.set_time_scale(std::numeric_limits<double>::quiet_NaN()); }));
    EXPECT_TRUE(support::violates("frame cap", [&] { pacer.set_frame_cap(2'000'000); }));
    EXPECT_TRUE(support::violates("catching up", [&] { pacer.set_max_catch_up(0s); }));
    EXPECT_TRUE(support::violates("backwards", [] { takt::manual_clock{}.advance(-1s); }));
}

} // namespace pacer_test
