#include "channel.hpp"

#include <takt/app/app.hpp>
#include <takt/ext/uv/event_loop.hpp>

#include <csignal>
#include <functional>
#include <thread>

namespace with_app_test {

using namespace std::chrono_literals;

struct with_app : testing::Test {
    with_app() {
        app.on_tick("tick", [this] { in_tick(); });
    }
    [[nodiscard]] std::uint64_t ticks() const { return app.clock().tick(); }

    takt::manual_clock clock;
    takt::uv::event_loop events = *takt::uv::event_loop::create(clock);
    takt::app<> app{takt::options{.threads = 1, .tick_rate = 50}};
    std::function<void()> in_tick = [] {};
};

TEST_F(with_app, data_arrives_between_ticks_and_the_ticks_keep_their_rate) {
    const uv_test::channel line{uv_test::kind::sockets};
    auto watch = *events.watch(line.ours);
    std::string log;
    watch.readable().connect([&](int end) { log += uv_test::channel::receive(end); });
    in_tick = [&] {
        line.send(std::to_string(ticks()));
        log += "t";
    };
    events.timers().after(70ms, [this] { app.loop().quit(); });
    app.run(events);
    EXPECT_EQ(log, "t0t1t2");
    EXPECT_EQ(clock.now(), 70ms);
}

TEST_F(with_app, an_app_that_is_always_late_still_gets_its_signals) {
    auto watch = *events.watch_signal(SIGUSR1);
    watch.received().connect([this] { app.loop().quit(); });
    in_tick = [this] {
        clock.advance(30ms);
        if (ticks() == 5) {
            EXPECT_EQ(std::raise(SIGUSR1), 0);
        }
        if (ticks() == 100) app.loop().quit();
    };
    app.run(events);
    EXPECT_LT(ticks(), 20U);
}

TEST_F(with_app, quitting_the_event_loop_ends_that_run_alone) {
    events.timers().after(50ms, [this] { events.quit(); });
    events.timers().after(1s, [this] { app.loop().quit(); });
    app.run(events);
    EXPECT_EQ(clock.now(), 50ms);
    app.run(events);
    EXPECT_EQ(clock.now(), 1s);
}

TEST_F(with_app, another_thread_reaches_a_paused_app_in_real_time) {
    takt::uv::event_loop real = *takt::uv::event_loop::create();
    app.loop().pause();
    in_tick = [this] { app.loop().quit(); };
    std::thread other{[this, remote = real.remote()] { remote.post([this] { app.loop().single_step(); }); }};
    app.run(real);
    other.join();
    EXPECT_EQ(ticks(), 1U);
}

} // namespace with_app_test
