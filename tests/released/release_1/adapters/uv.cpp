#include "../check.hpp"

#include <takt/ext/uv/event_loop.hpp>
#include <takt/ext/uv/watch.hpp>
#include <takt/time/timer_wheel.hpp>

#include <chrono>
#include <csignal>
#include <utility>

#include <unistd.h>

using namespace std::chrono_literals;
using takt::uv::interest;

static_assert(int(interest::none) == 0 && int(interest::read) == 1 && int(interest::write) == 2 &&
              int(interest::read_write) == 3);

CASE(the_loop_runs_timers_and_posted_tasks) {
    takt::manual_clock time;
    takt::uv::event_loop first = *check::ok(takt::uv::event_loop::create(time)), events = std::move(first);
    first = std::move(events);
    int calls = 0;
    const takt::uv::remote remote = first.remote();
    first.woken().connect([&] { calls += 1; });
    CHECK(remote.wake() && remote.post(takt::uv::remote::task([&] { calls += 10; })));
    first.timers().after(1h, [&] { first.quit(); });
    first.run();
    CHECK(calls == 11 && first.now() >= 1h);
    first.quit();
    CHECK(first.take_quit() && !first.take_quit());
}

CASE(descriptors_and_signals_are_watched) {
    takt::uv::event_loop events = *check::ok(takt::uv::event_loop::create());
    int ends[2];
    CHECK(pipe(ends) == 0);
    std::string heard;
    takt::uv::descriptor_watch made = *check::ok(events.watch(ends[0])), in = std::move(made);
    made = *check::ok(events.watch(ends[1], interest::write));
    made.writable().connect([&](int to) {
        heard += write(to, "x", 1) == 1 ? 'w' : '?';
        made.set_interest(interest::none);
    });
    in.readable().connect([&](int from) {
        char letter = '?';
        if (read(from, &letter, 1) == 1) heard += letter;
    });
    made.failed().connect([&](int) { heard += 'f'; });
    for (int turn = 0; turn != 3; ++turn) events.sleep_for(0s);
    in.stop();
    CHECK(heard == "wx" && !in.active() && made.active());
    close(ends[0]);
    made.writable().disconnect_all();
    made.set_interest(interest::write);
    events.sleep_for(0s);
    CHECK(heard == "wxf" && !made.active());
    close(ends[1]);

    takt::uv::signal_watch first = *check::ok(events.watch_signal(SIGUSR1)), second = std::move(first);
    first = std::move(second);
    int number = 0;
    first.received().connect([&](int which) { number = which; });
    std::raise(SIGUSR1);
    events.sleep_for(10s);
    CHECK(number == SIGUSR1 && first.active());
    first.stop();
    CHECK(!first.active());
}
