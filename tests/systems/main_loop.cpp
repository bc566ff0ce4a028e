#include "support/violation.hpp"

#include <takt/app/app.hpp>
#include <takt/app/schedule.hpp>
#include <takt/time/interpolation_timer.hpp>
#include <takt/time/timer_wheel.hpp>

#include <gtest/gtest.h>

#include <functional>
#include <stdexcept>
#include <thread>
#include <vector>

namespace main_loop_test {

using namespace std::chrono_literals;
using std::chrono::nanoseconds;

struct counting_clock final : takt::time_source {
    nanoseconds now() override { return manual.now(); }
    void sleep_for(nanoseconds span) override {
        ++sleeps;
        slept += span;
        manual.sleep_for(span);
    }

    takt::manual_clock manual;
    nanoseconds slept{};
    int sleeps = 0;
};

struct main_loop : testing::Test {
    main_loop() {
        app.on_tick("tick", [this] { in_tick(); });
        app.on_frame("frame", [this](takt::service<const takt::clock> clock) {
            frames.push_back(*clock);
            in_frame();
        });
    }

    void run_for(nanoseconds span) {
        app.loop().timers().after(span, [this] { app.loop().quit(); });
        app.run(time);
    }
    [[nodiscard]] std::uint64_t ticks() const { return app.clock().tick(); }

    takt::app<> app{takt::options{.threads = 1, .tick_rate = 50}};
    counting_clock time;
    std::vector<takt::clock> frames;
    std::function<void()> in_tick = [] {};
    std::function<void()> in_frame = [] {};
};

TEST_F(main_loop, runs_fixed_ticks_and_tells_frames_the_elapsed_time_and_the_fraction) {
    app.loop().set_frame_cap(200);
    run_for(1001ms);
    EXPECT_EQ(ticks(), 50U);
    ASSERT_EQ(frames.size(), 201U);
    for (std::size_t i = 0; i < frames.size(); ++i) {
        EXPECT_EQ(frames[i].elapsed(), i == 0 ? 0ms : 5ms);
        EXPECT_EQ(frames[i].tick(), i / 4);
        EXPECT_EQ(frames[i].alpha(), static_cast<float>(i % 4) / 4);
    }
}

TEST_F(main_loop, lets_the_host_decide_what_each_tick_that_is_due_does) {
    int due = 0;
    const auto step_every_second_time = [&] { app.step(++due % 2 == 0 ? 1 : 0); };
    app.pump(time, step_every_second_time);
    time.manual.advance(120ms);
    app.pump(time, step_every_second_time);
    EXPECT_EQ(due, 6);
    EXPECT_EQ(ticks(), 3U);
    EXPECT_EQ(frames.back().tick(), 3U);
}

TEST_F(main_loop, sleeps_for_all_the_time_that_it_does_not_work) {
    app.loop().set_frame_cap(50);
    in_tick = [this] { time.manual.advance(3ms); };
    run_for(1010ms);
    EXPECT_EQ(time.slept, 1010ms - 50 * 3ms);
    EXPECT_LT(time.sleeps, 70);
}

TEST_F(main_loop, start_up_comes_before_the_first_frame_and_its_time_is_not_owed) {
    app.on_start("load", [this] {
        EXPECT_TRUE(frames.empty());
        time.manual.advance(200ms);
    });
    run_for(101ms);
    EXPECT_EQ(ticks(), 5U);
    EXPECT_EQ(time.now(), 301ms);
}

TEST_F(main_loop, a_pause_stops_ticks_but_not_frames_or_timers) {
    app.loop().set_frame_cap(100);
    app.loop().pause();
    app.loop().timers().after(500ms, [this] { app.loop().single_step(2); });
    takt::interpolation_timer<int> fade{{.end = 100, .duration = 1s}};
    int shown = 0;
    fade.value_changed.connect([&](int value) { shown = value; });
    fade.start(app.loop().timers());
    run_for(1001ms);
    EXPECT_EQ(ticks(), 2U);
    EXPECT_GE(frames.size(), 101U);
    EXPECT_EQ(shown, 100);

    app.loop().resume();
    app.loop().set_time_scale(0.5);
    run_for(1001ms);
    EXPECT_EQ(ticks(), 27U);
}

TEST_F(main_loop, makes_up_a_stall_only_to_its_bound) {
    app.loop().set_frame_cap(50);
    app.loop().set_max_catch_up(100ms);
    app.pump(time);
    time.manual.advance(10s);
    app.pump(time);
    EXPECT_EQ(ticks(), 6U);
    EXPECT_EQ(app.loop().dropped(), 10s - 120ms);
    EXPECT_EQ(frames.back().elapsed(), 10s);
}

TEST_F(main_loop, a_quit_ends_a_batch_of_ticks_and_time_between_runs_is_not_owed) {
    app.pump(time);
    time.manual.advance(200ms);
    in_tick = [this] {
        if (ticks() == 2) app.loop().quit();
    };
    EXPECT_EQ(app.pump(time), std::nullopt);
    EXPECT_EQ(ticks(), 3U);
    EXPECT_EQ(frames.size(), 1U);

    time.manual.advance(1h);
    run_for(101ms);
    EXPECT_EQ(ticks(), 8U);
}

TEST_F(main_loop, a_quit_before_a_run_ends_that_run_alone) {
    app.loop().quit();
    app.run(time);
    EXPECT_TRUE(frames.empty());
    run_for(21ms);
    EXPECT_EQ(ticks(), 1U);
}

TEST_F(main_loop, a_host_pumps_it_and_learns_how_long_to_wait) {
    app.loop().set_frame_cap(10);
    EXPECT_EQ(app.pump(time), 20ms);
    time.manual.advance(45ms);
    EXPECT_EQ(app.pump(time), 15ms);
    EXPECT_EQ(ticks(), 2U);
    EXPECT_EQ(frames.size(), 1U);
}

TEST_F(main_loop, can_be_run_again_after_an_exception) {
    in_tick = [] { throw std::runtime_error("broken"); };
    EXPECT_THROW(app.run(time), std::runtime_error);
    in_tick = [] {};
    run_for(101ms);
    EXPECT_EQ(ticks(), 5U);
}

TEST_F(main_loop, a_run_can_give_each_tick_its_own_input) {
    std::vector<int> seen;
    app.on_tick("read", [&](takt::input<int> in) { seen.push_back(*in); });
    app.loop().set_frame_cap(10); // several ticks to a frame
    int next = 0;
    app.run(time, [&] {
        app.set_input(++next);
        app.step();
        if (next == 7) app.loop().quit();
    });
    EXPECT_EQ(seen, (std::vector{1, 2, 3, 4, 5, 6, 7}));
}

TEST_F(main_loop, systems_pause_and_quit_through_a_parameter) {
    app.on_tick("pause", [](takt::main_loop& loop) { loop.pause(); }).every(10, 2);
    app.on_frame("quit", [](takt::main_loop& loop) { loop.quit(); }).when([](const takt::main_loop& loop) {
        return loop.paused();
    });
    run_for(1s);
    EXPECT_EQ(ticks(), 3U);
    EXPECT_LT(time.now(), 100ms);
}

TEST_F(main_loop, systems_that_take_it_are_pinned_and_keep_their_order) {
    app.on_tick("write", [](takt::main_loop&) {});
    takt::app_ref{app}.on_tick("read", [](const takt::main_loop&) {});
    const std::vector<takt::system_info> systems = takt::list_systems(app);
    ASSERT_EQ(systems[2].name, "read");
    EXPECT_FALSE(systems[0].pinned);
    EXPECT_TRUE(systems[1].pinned && systems[2].pinned);
    ASSERT_EQ(systems[2].waits.size(), 1U);
    EXPECT_EQ(systems[2].waits[0].system, "write");
}

TEST_F(main_loop, cannot_be_entered_from_inside) {
    in_frame = [this] {
        EXPECT_TRUE(support::violates("inside its own loop", [this] { app.run(time); }));
        EXPECT_TRUE(support::violates("inside its own loop", [this] { app.pump(time); }));
    };
    run_for(1ms);
    EXPECT_EQ(frames.size(), 1U);
}

TEST_F(main_loop, another_thread_can_end_a_run_in_real_time) {
    app.loop().set_frame_cap(0);
    std::thread other;
    in_frame = [&] {
        if (!other.joinable()) other = std::thread{[this] { app.loop().quit(); }};
    };
    app.run();
    other.join();
    EXPECT_FALSE(frames.empty());
}

} // namespace main_loop_test
