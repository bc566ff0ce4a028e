#include <takt/ext/uv/event_loop.hpp>
#include <takt/time/interpolation_timer.hpp>

#include <support/violation.hpp>

#include <fcntl.h>
#include <sys/resource.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <cstdlib>
#include <thread>
#include <utility>
#include <vector>

namespace event_loop_test {

using namespace std::chrono_literals;
using takt::uv::event_loop;

TEST(event_loop, timers_follow_a_manual_clock_without_sleeping) {
    takt::manual_clock clock;
    event_loop events = *event_loop::create(clock);
    clock.advance(5h);
    int hours = 0;
    events.timers().every(1h, [&] { EXPECT_EQ(clock.now(), 5h + ++hours * 1h); });
    events.timers().after(48h, [&] { events.quit(); });
    events.run();
    EXPECT_EQ(hours, 48);
}

TEST(event_loop, a_real_timer_ends_the_wait_and_is_never_early) {
    event_loop events = *event_loop::create();
    const auto start = events.now();
    events.timers().after(2ms, [&] { events.quit(); });
    events.run();
    EXPECT_GE(events.now() - start, 2ms);
}

TEST(event_loop, turns_by_itself_while_an_interpolation_runs) {
    takt::manual_clock clock;
    event_loop events = *event_loop::create(clock);
    takt::interpolation_timer<float> fade{{.start = 1, .end = 0, .duration = 1s}};
    int values = 0;
    fade.value_changed.connect([&] { ++values; });
    fade.finished.connect([&] { events.quit(); });
    fade.start(events.timers());
    events.run();
    EXPECT_EQ(values, 60);
}

TEST(event_loop, a_quit_before_run_ends_that_run_alone) {
    takt::manual_clock clock;
    event_loop events = *event_loop::create(clock);
    events.timers().after(1s, [&] { events.quit(); });
    events.quit();
    events.run();
    EXPECT_EQ(clock.now(), 0s);
    events.run();
    EXPECT_EQ(clock.now(), 1s);
}

TEST(event_loop, a_signal_raised_on_another_thread_arrives_on_the_loops) {
    event_loop events = *event_loop::create();
    auto watch = *events.watch_signal(SIGUSR1);
    int number = 0;
    watch.received().connect([&, home = std::this_thread::get_id()](int which) {
        EXPECT_EQ(std::this_thread::get_id(), home);
        number = which;
        watch.stop();
        events.quit();
    });
    std::thread raiser{[] { EXPECT_EQ(std::raise(SIGUSR1), 0); }};
    raiser.join();
    events.run();
    EXPECT_EQ(number, SIGUSR1);
    EXPECT_FALSE(watch.active());
}

TEST(event_loop, signals_that_cannot_be_caught_are_errors) {
    event_loop events = *event_loop::create();
    for (const int number : {SIGKILL, 0, -1, 1000})
        EXPECT_EQ(events.watch_signal(number).error().cause, "it is no signal that can be caught");
    EXPECT_NE(events.watch_signal(SIGSEGV).error().cause.find("faulting"), std::string::npos);
}

TEST(event_loop, every_posted_task_runs_once_in_its_threads_order) {
    event_loop events = *event_loop::create();
    static constexpr int each = 500;
    std::vector<int> next(3);
    int total = 0;
    std::vector<std::thread> posters;
    posters.reserve(next.size());
    for (int& expected : next) {
        posters.emplace_back([&, &expected = expected, remote = events.remote()] {
            for (int i = 0; i < each; ++i) {
                remote.post([&events, &expected, &total, i] {
                    EXPECT_EQ(expected++, i);
                    if (++total == 3 * each) events.quit();
                });
            }
        });
    }
    events.run();
    for (std::thread& poster : posters) poster.join();
    EXPECT_EQ(next, std::vector<int>(3, each));
}

TEST(event_loop, no_wake_up_is_lost) {
    event_loop events = *event_loop::create();
    std::atomic<int> seen = 0;
    events.woken().connect([&] {
        if (++seen == 100) events.quit();
        seen.notify_one();
    });
    std::thread waker{[&, remote = events.remote()] {
        for (int i = 0; i < 100; ++i) {
            remote.wake();
            seen.wait(i);
        }
    }};
    events.run();
    waker.join();
    EXPECT_EQ(seen, 100);
}

TEST(event_loop, a_remote_is_safe_while_and_after_the_loop_is_destroyed) {
    const auto token = std::make_shared<int>();
    std::thread poster;
    {
        event_loop events = *event_loop::create();
        poster = std::thread{[&token, remote = events.remote()] {
            while (remote.post([token] {})) std::this_thread::yield();
            EXPECT_FALSE(remote.wake());
        }};
        events.sleep_for(1h);
    }
    poster.join();
    EXPECT_EQ(token.use_count(), 1);
}

TEST(event_loop, refuses_misuse) {
    event_loop events = *event_loop::create();
    events.remote().post([&] { events.run(); });
    EXPECT_TRUE(support::violates("its own slots", [&] { events.run(); }));
    EXPECT_TRUE(support::violates("cannot be empty", [&] { events.remote().post(nullptr); }));
    const event_loop other = std::move(events);
    // NOLINTNEXTLINE(bugprone-use-after-move): that is the misuse
    EXPECT_TRUE(support::violates("moved from", [&] { events.quit(); }));
}

[[noreturn]] void run_without_standard_input() {
    close(STDIN_FILENO);
    const bool made = static_cast<bool>(event_loop::create());
    std::_Exit(made && fcntl(STDIN_FILENO, F_GETFD) == -1 ? 0 : 1);
}

[[noreturn]] void run_with_two_descriptors_left() {
    const rlimit few{64, 64};
    setrlimit(RLIMIT_NOFILE, &few);
    int last[2] = {-1, -1};
    for (int next = dup(STDERR_FILENO); next >= 0; next = dup(STDERR_FILENO)) last[0] = std::exchange(last[1], next);
    for (const int each : last) close(each);
    std::_Exit(event_loop::create() ? 1 : 0);
}

TEST(event_loop, neither_a_closed_standard_stream_nor_a_lack_of_descriptors_ends_the_program) {
    GTEST_FLAG_SET(death_test_style, "threadsafe"); // a fresh process, in which no loop has been made
    EXPECT_EXIT(run_without_standard_input(), testing::ExitedWithCode(0), "");
    EXPECT_EXIT(run_with_two_descriptors_left(), testing::ExitedWithCode(0), "");
}

} // namespace event_loop_test
