#include "headless.hpp"

#include <takt/app/schedule.hpp>

#include <algorithm>
#include <cinttypes>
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

} // namespace

takt::result<> run_headless(takt::app_ref app, flags given, takt::function_ref<void(const session&)> draw) {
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
    for (std::uint64_t done = 1; done <= total; ++done) {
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
