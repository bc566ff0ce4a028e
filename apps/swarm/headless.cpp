#include "headless.hpp"

#include <takt/app/schedule.hpp>

#include <algorithm>
#include <cinttypes>
#include <csignal>
#include <cstdio>

namespace swarm {
namespace {

using milliseconds = std::chrono::duration<double, std::milli>;

void print_progress(const takt::app_ref& app, std::uint64_t done, std::uint64_t total, milliseconds tick_time) {
    const score* tally = app.world().resource<score>();
    std::printf("%4" PRIu64 "%% %8" PRIu64 " %10zu %9" PRIu64 " %9.2f\n", done * 100 / total, app.clock().tick(),
                app.world().size(), tally != nullptr ? tally->points : 0, tick_time.count());
    std::fflush(stdout);
}

void print_system_times(const takt::app_ref& app) {
    std::printf("\n%-40s %9s\n", "system", "ms/tick");
    for (const takt::system_info& system : takt::list_systems(app))
        if (system.when == takt::phase::tick && system.runs != 0)
            std::printf("%-40s %9.3f\n", system.name.c_str(),
                        milliseconds(system.total_time).count() / static_cast<double>(system.runs));
}

volatile std::sig_atomic_t interrupted = 0;

takt::result<> play_match(takt::app_ref app, const flags& given, takt::function_ref<void(const session&)> draw) {
    session game{app, given};
    if (auto started = game.start(40'000); !started) return started;
    const auto print = [](const std::string& line) {
        std::puts(line.c_str());
        std::fflush(stdout);
    };
    if (auto joined = game.join(print); !joined) return joined;
    for (const int signal : {SIGINT, SIGTERM}) std::signal(signal, [](int) { interrupted = 1; });
    match& online = *game.in_match();
    const auto script = [&] { return autopilot(app.clock().tick() + std::uint64_t{170} * online.seat().value_or(0)); };
    while (!online.ended() && interrupted == 0) {
        const std::uint64_t before = app.clock().tick();
        if (auto followed = game.follow_match(script); !followed) return followed;
        if (app.clock().tick() != before && app.clock().tick() + 60 >= given.until.value_or(UINT64_MAX)) draw(game);
        if (!online.ended()) online.wait(std::chrono::milliseconds(given.explore ? 20 : 1000));
    }
    const takt::net::client_status& status = online.status();
    std::printf("\ntick %" PRIu64 ", %zu entities, ping %.0f ms, input delay %u, %" PRIu64 " rollbacks, %" PRIu64
                " late inputs\n",
                app.clock().tick(), app.world().size(), milliseconds(status.ping).count(), status.input_delay,
                status.rollbacks, status.replaced_inputs);
    draw(game);
    return game.finish();
}

takt::result<> play_in_real_time(takt::app_ref app, const flags& given, takt::function_ref<void(const session&)> draw) {
    session game{app, given};
    takt::result<> outcome = game.start(100'000);
    const auto tick = [&] {
        game.watch_script();
        outcome = game.tick(autopilot(app.clock().tick()));
    };
    programs::run_in_real_time(app, tick, [&] { return !outcome || game.ticks_left() == 0; });
    if (!outcome) return outcome;
    draw(game);
    return game.finish();
}

} // namespace

takt::result<> run_headless(takt::app_ref app, flags given, takt::function_ref<void(const session&)> draw) {
    if (given.in_match()) return play_match(app, given, draw);
    if (given.explore) return play_in_real_time(app, given, draw);
    if (!given.ticks && given.replay.empty()) given.ticks = 600;
    session game{app, given};
    if (auto started = game.start(100'000); !started) return started;
    const std::uint64_t total = game.ticks_left();
    const std::uint64_t last_second = std::min<std::uint64_t>(total, 60);

    std::printf("%zu entities, %" PRIu64 " ticks, %u %s\n\n", app.world().size(), total, app.thread_count(),
                app.thread_count() == 1 ? "thread" : "threads");
    std::printf("%5s %8s %10s %9s %9s\n", "done", "tick", "entities", "score", "ms/tick");
    app.time_systems(true);
    takt::snapshot earlier;
    while (game.ticks_left() != 0) {
        if (game.ticks_left() > last_second) game.watch_script();
        const std::uint64_t done = total - game.ticks_left() + 1;
        if (game.ticks_left() == last_second) earlier = app.snapshot();
        if (auto ticked = game.tick(autopilot(app.clock().tick())); !ticked) return ticked;
        if (done * 10 / total != (done - 1) * 10 / total) print_progress(app, done, total, game.tick_time());
        if (earlier && game.replaying()) draw(game);
    }
    print_system_times(app);

    if (game.replaying()) {
        std::printf("\nevery hash is the recorded one\n");
    } else if (earlier) {
        const std::string first = hash_text(app);
        app.restore(earlier);
        while (game.ticks_left() != 0) {
            if (auto ticked = game.tick(autopilot(app.clock().tick())); !ticked) return ticked;
            draw(game);
        }
        const std::string second = hash_text(app);
        if (second != first) return takt::error{{}, {}, "a rerun ended with the hash " + second + ", not " + first};
        std::printf("\nrewound %" PRIu64 " ticks and ran them again: the same hash\n", last_second);
    }
    if (total == 0) draw(game);
    return game.finish();
}

} // namespace swarm
