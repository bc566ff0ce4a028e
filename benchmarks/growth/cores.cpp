// What more cores gain: measured on those that the machine has, and projected from the serial share for more.

#include "../ecs_frame_app.hpp"
#include "many_cores.hpp"

#include <takt/app/events.hpp>
#include <takt/app/snapshot_ring.hpp>
#include <takt/jobs/thread_pool.hpp>

#ifdef GROWTH_HAS_SWARM
#include <swarm/game.hpp>
#endif

#include <cstdio>
#include <set>

namespace growth {
namespace {

using namespace bench::ecs;

constexpr std::uint32_t crowd = 100'000;

/// A scene sets up an app on an executor, and passes on the work that is to be timed over and over.
using timer = takt::function_ref<void(takt::function_ref<void()>)>;
using scene = void (*)(takt::executor&, timer);

void plain_frame(takt::executor& pool, timer time) {
    takt::app app({.pool = &pool});
    set_up_frame(app, crowd);
    app.step(20);
    time([&] { app.step(); });
}

void churning_frame(takt::executor& pool, timer time) {
    takt::app app({.pool = &pool});
    set_up_frame(app, crowd);
    app.on_tick("churn", churn);
    app.step(40);
    time([&] { app.step(); });
}

void rollback(takt::executor& pool, timer time) {
    takt::app app({.pool = &pool});
    set_up_frame(app, crowd);
    app.step(20);
    takt::snapshot_ring ring(9);
    ring.record(app);
    const takt::snapshot start = ring.newest();
    const auto again = [&] {
        app.restore(start);
        for (int tick = 0; tick != 8; ++tick) app.step(), ring.record(app);
    };
    again();
    time(again);
}

struct tracked_place : position {};
struct arrival {
    takt::entity who;
};
TAKT_DESCRIBE(tracked_place, x, y, z);
TAKT_TRAITS(tracked_place, takt::trait::tracked);
TAKT_DESCRIBE(arrival, who);

// The frame, and a tracked copy of each position. Of those that changed, one in ten sends an event.
void reacting_frame(takt::executor& pool, timer time) {
    takt::app app({.pool = &pool});
    for (const takt::entity e : set_up_frame(app, crowd)) app.world().add(e, tracked_place{});
    app.on_tick("copy", [](takt::query<tracked_place, const position> all) {
        all.par_each([](tracked_place& copy, const position& p) { copy = {p}; });
    });
    app.on_tick("send", [](takt::query<takt::changed<tracked_place>> moved, takt::event_writer<arrival> arrived) {
        moved.par_each([arrived](takt::entity e) {
            if (e.index() % 10 == 0) arrived.send({e});
        });
    });
    app.on_tick("count", [](takt::event_reader<arrival> all, takt::local<std::uint64_t> sum) { *sum += all.size(); });
    app.step(20);
    time([&] { app.step(); });
}

#ifdef GROWTH_HAS_SWARM
void swarm_tick(takt::executor& pool, timer time) {
    takt::app app({.pool = &pool});
    swarm::add_game(app, crowd);
    const auto tick = [&] {
        app.set_input(swarm::autopilot(app.clock().tick()));
        app.step();
    };
    for (int i = 0; i != 30; ++i) tick();
    time(tick);
}
#endif

double median_on(unsigned threads, scene play, int samples) {
    takt::thread_pool pool(threads);
    double taken = 0;
    play(pool, [&](takt::function_ref<void()> work) { taken = median(samples, work); });
    return taken;
}

void print_share(const char* title, scene play, int samples) {
    many_cores model;
    std::vector<many_cores::times> runs(static_cast<std::size_t>(samples));
    play(model, [&](takt::function_ref<void()> work) {
        for (many_cores::times& run : runs) run = model.measure(work);
    });
    std::ranges::sort(runs, {}, many_cores::serial_share);
    const many_cores::times middle = runs[runs.size() / 2];
    const double alone = median_on(1, play, samples);
    std::printf("%-28s %8.2f %8.2f %7.1f%% %8.1f %8.1f\n", title, alone / 1e6, alone / median_on(0, play, samples),
                100 * many_cores::serial_share(middle), middle[0] / middle[1], middle[0] / middle[2]);
}

} // namespace

void by_threads() {
    const unsigned cores = takt::thread_pool::default_thread_count();
    std::printf("\n   threads   the frame, 100,000 entities, %u cores; tick us: median, 99.9th percentile\n", cores);
    std::set<unsigned> counts{cores, 2 * cores, 8 * cores};
    for (unsigned threads = 1; threads < cores; threads *= 2) counts.insert(threads);
    for (const unsigned threads : counts) {
        takt::thread_pool pool(threads);
        plain_frame(pool, [&](takt::function_ref<void()> tick) {
            const auto ticks = sample(2'000, tick);
            std::printf("%10u %8.0f %8.0f\n", threads, percentile(ticks, 0.5) / 1e3, percentile(ticks, 0.999) / 1e3);
        });
    }
}

void by_serial_share() {
    std::printf("\n100,000 entities              measured: ms on 1 thread, speed-up on %u, serial share; "
                "PROJECTED speed-up on 8 cores, on 16\n",
                takt::thread_pool::default_thread_count());
#ifdef GROWTH_HAS_SWARM
    print_share("the swarm's tick", swarm_tick, 31);
#endif
    print_share("the frame", plain_frame, 51);
    print_share("the frame with churn", churning_frame, 51);
    print_share("the frame with changes", reacting_frame, 51);
    print_share("a rollback of 8 ticks", rollback, 11);
}

} // namespace growth
