#include "ecs_frame_app.hpp"

#include <takt/app/snapshot_ring.hpp>

#include <cstring>

namespace bench::ecs {
namespace {

using stopwatch = std::chrono::steady_clock;

// One round is: write, snapshot, write again, restore. Only the snapshot and the restore are timed. So the snapshot
// has to copy what the first write changed, and the restore what the second did.
template <class Write, class Save, class Load>
void time_rounds(trial& trial, Write write, Save save, Load load) {
    const auto timed = [](auto& work) {
        const auto start = stopwatch::now();
        benchmark::ClobberMemory();
        work();
        benchmark::ClobberMemory();
        return std::chrono::duration<double, std::nano>(stopwatch::now() - start).count();
    };
    for (std::size_t round = 0; round != (trial.size() > 100'000 ? 4U : 20U); ++round) {
        write(round);
        const double saving = timed(save);
        write(round);
        trial.sample((saving + timed(load)) / static_cast<double>(trial.size()));
    }
}

void change(position& p, velocity& v) {
    advance(p, v);
    v.x += 1;
}

/// With `Delta`, an entity in every hundredth page is written, and other pages in each round.
template <bool Delta, class Change>
void for_changed(std::size_t count, std::size_t round, Change change_one) {
    for (std::size_t i = Delta ? round * takt::page::size : 0; i < count; i += Delta ? 100 * takt::page::size : 1)
        change_one(i);
}

template <bool Delta>
void snapshot_with_takt(trial& trial) {
    takt::world world;
    std::vector<takt::entity> made(trial.size());
    for (std::size_t i = 0; i != made.size(); ++i) made[i] = world.spawn(position_of(i), velocity_of(i));
    takt::snapshot saved = world.snapshot();
    const auto write = [&](std::size_t round) {
        if (!Delta) return world.query<position, velocity>().each(change);
        for_changed<Delta>(made.size(), round, [&](std::size_t i) {
            change(*world.get<position>(made[i]), *world.get<velocity>(made[i]));
        });
    };
    time_rounds(trial, write, [&] { saved = world.snapshot(); }, [&] { world.restore(saved); });
    std::uint64_t sum = 0;
    world.query<const position>().each([&](const position& p) { sum += digest(p); });
    trial.checksum(sum);
}

template <bool Delta>
void snapshot_with_memcpy(trial& trial) {
    const std::size_t count = trial.size();
    std::vector<position> places(count);
    std::vector<velocity> speeds(count);
    for (std::size_t i = 0; i != count; ++i) {
        places[i] = position_of(i);
        speeds[i] = velocity_of(i);
    }
    std::vector<position> saved_places = places;
    std::vector<velocity> saved_speeds = speeds;
    const auto copy = [count](auto& to, const auto& from) {
        std::memcpy(to.data(), from.data(), count * sizeof to[0]);
    };
    time_rounds(
        trial,
        [&](std::size_t round) {
            for_changed<Delta>(count, round, [&](std::size_t i) { change(places[i], speeds[i]); });
        },
        [&] { copy(saved_places, places), copy(saved_speeds, speeds); },
        [&] { copy(places, saved_places), copy(speeds, saved_speeds); });
    std::uint64_t sum = 0;
    for (const position& p : places) sum += digest(p);
    trial.checksum(sum);
}

enum class snapshots : std::uint8_t { none, between_ticks, during_ticks };

// The state after each of the eight ticks is taken, either way.
template <snapshots Taken>
void run_eight_ticks(takt::app<>& app, takt::snapshot_ring& ring) {
    app.step();
    for (int tick = 1; tick != 8; ++tick) {
        if (Taken == snapshots::between_ticks) ring.record(app);
        Taken == snapshots::during_ticks ? ring.record_and_step(app) : app.step();
    }
    if (Taken != snapshots::none) ring.record(app);
}

// All sides run the same eight ticks each time. The plain one gets back to their start without being timed.
template <snapshots Taken, unsigned Threads>
void eight_ticks(trial& trial) {
    takt::app app({.threads = Threads});
    set_up_frame(app, trial.size());
    app.step(20);
    takt::snapshot_ring ring(9);
    ring.record(app);
    const takt::snapshot start = ring.newest();
    run_eight_ticks<Taken>(app, ring); // so that the ring has its memory, as it does in a running game
    const int rounds = trial.size() > 100'000 ? 2 : trial.size() > 10'000 ? 5 : 50;
    for (int round = 0; round != rounds; ++round) {
        if (Taken == snapshots::none) app.restore(start);
        trial.time(trial.size() * 8, [&] {
            if (Taken != snapshots::none) app.restore(start);
            run_eight_ticks<Taken>(app, ring);
        });
    }
    check_frame(trial, app.world());
}

const add snapshot_row{{.name = "state.snapshot",
                        .target = 1.5,
                        .sizes = usual_sizes,
                        .takt = snapshot_with_takt<false>,
                        .baselines = {{"two memcpy", snapshot_with_memcpy<false>}}}};

const add delta_row{{.name = "state.snapshot_delta",
                     .target = 0.1,
                     .sizes = usual_sizes,
                     .takt = snapshot_with_takt<true>,
                     .baselines = {{"two memcpy", snapshot_with_memcpy<true>}}}};

const add rollback_row{{.name = "state.rollback",
                        .target = 1.3,
                        .sizes = usual_sizes,
                        .takt = eight_ticks<snapshots::during_ticks, 1>,
                        .baselines = {{"8 plain ticks", eight_ticks<snapshots::none, 1>}},
                        .others = {{"record, then step", eight_ticks<snapshots::between_ticks, 1>}}}};

const add rollback_threads_row{{.name = "state.rollback_threads",
                                .target = 1.35,
                                .statistic = statistic::median,
                                .sizes = {100'000, 1'000'000},
                                .takt = eight_ticks<snapshots::during_ticks, 2>,
                                .baselines = {{"8 plain ticks", eight_ticks<snapshots::none, 2>}},
                                .others = {{"record, then step", eight_ticks<snapshots::between_ticks, 2>}}}};

const add rollback_small_row{{.name = "state.rollback_small",
                              .target = 1.5,
                              .statistic = statistic::median,
                              .sizes = {10'000, 1'000},
                              .takt = eight_ticks<snapshots::during_ticks, 2>,
                              .baselines = {{"8 plain ticks", eight_ticks<snapshots::none, 2>}},
                              .others = {{"record, then step", eight_ticks<snapshots::between_ticks, 2>}}}};

} // namespace
} // namespace bench::ecs
