#include "harness/bench.hpp"
#include "state_scene.hpp"

#include <takt/jobs/thread_pool.hpp>
#include <takt/state/hash.hpp>

#if BENCH_HAS_XXHASH
#define XXH_INLINE_ALL
#include <xxhash.h>
#endif

#include <set>

// Both sides write every value before each hash. The two hashes are different functions, so the checksum is the data
// and how many different hashes were seen.
namespace state_hash {
using namespace state_scene;

constexpr int rounds = 20;

void move(position& p, velocity& v) {
    p.z += 1;
    v.z += 2;
}

template <unsigned Threads>
void with_takt(bench::trial& trial) {
    takt::thread_pool pool(Threads);
    takt::world world({.pool = &pool});
    populate(world, trial.size());
    std::set<std::uint64_t> seen;
    for (int round = 0; round != rounds; ++round) {
        world.query<position, velocity>().each(move);
        std::uint64_t hash = 0;
        trial.time(trial.size(), [&] { hash = takt::hash(world); });
        seen.insert(hash);
    }
    double sum = 0;
    world.query<const position, const velocity>().each(
        [&](const position& p, const velocity& v) { sum += weight(p, v); });
    trial.checksum(sum);
    trial.checksum(seen.size());
}

#if BENCH_HAS_XXHASH
void with_xxh3(bench::trial& trial) {
    std::vector<position> positions(trial.size());
    std::vector<velocity> velocities(trial.size());
    for (std::size_t i = 0; i != trial.size(); ++i) {
        positions[i] = position_of(i);
        velocities[i] = velocity_of(i);
    }
    std::set<std::uint64_t> seen;
    for (int round = 0; round != rounds; ++round) {
        for (std::size_t i = 0; i != trial.size(); ++i) move(positions[i], velocities[i]);
        std::uint64_t hash = 0;
        trial.time(trial.size(), [&] {
            hash = XXH3_64bits(positions.data(), positions.size() * sizeof(position)) +
                   XXH3_64bits(velocities.data(), velocities.size() * sizeof(velocity));
        });
        seen.insert(hash);
    }
    double sum = 0;
    for (std::size_t i = 0; i != trial.size(); ++i) sum += weight(positions[i], velocities[i]);
    trial.checksum(sum);
    trial.checksum(seen.size());
}
#endif

const bench::add row{{.name = "state.hash",
                      .target = 2.00,
                      .sizes = {100'000, 10'000, 1'000'000},
                      .takt = with_takt<1>,
                      .baselines = {{"XXH3", BENCH_IF(XXHASH, with_xxh3)}}}};

const bench::add threads_row{{.name = "state.hash_threads",
                              .target = 0.60,
                              .statistic = bench::statistic::median,
                              .sizes = {1'000'000, 100'000},
                              .takt = with_takt<2>,
                              .baselines = {{"Takt, 1 thread", with_takt<1>}}}};

} // namespace state_hash
