// Parallel loops: light, skewed, and after a pause.

#include "jobs_common.hpp"

#include <takt/jobs/thread_pool.hpp>

#if BENCH_HAS_TBB
#include <oneapi/tbb/blocked_range.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>
#endif

#include <ctime>
#include <numeric>
#include <vector>

namespace jobs_bench {
namespace {

// The kernels are never inlined, so that all sides run the same instructions.

struct light_work {
    std::vector<float> values = std::vector<float>(100'000, 1.0F);
    std::vector<float> rates = std::vector<float>(100'000, 0.5F);

    [[gnu::noinline]] void operator()(std::size_t begin, std::size_t end) {
        for (std::size_t i = begin; i != end; ++i) values[i] += rates[i] * 0.25F;
    }
};

/// An item in the second half takes a hundred times the steps of one in the first.
struct skewed_work {
    std::vector<float> values = std::vector<float>(2'000, 1.0F);

    [[gnu::noinline]] void operator()(std::size_t begin, std::size_t end) {
        for (std::size_t i = begin; i != end; ++i) {
            float value = values[i];
            for (int step = i < values.size() / 2 ? 2 : 200; step != 0; --step) value = (value * 0.9999F) + 0.01F;
            values[i] = value;
        }
    }
};

// A side calls `scene` with a function that runs the loop once.

struct on_takt {
    template <class Work, class Scene>
    static void with(Work& work, const Scene& scene) {
        takt::thread_pool pool(threads);
        scene([&] { pool.parallel_for(work.values.size(), work); });
    }
};

struct on_one_thread {
    template <class Work, class Scene>
    static void with(Work& work, const Scene& scene) {
        scene([&] { work(0, work.values.size()); });
    }
};

#if BENCH_HAS_TBB
template <class Partitioner>
struct on_tbb {
    template <class Work, class Scene>
    static void with(Work& work, const Scene& scene) {
        using range = tbb::blocked_range<std::size_t>;
        static tbb::task_arena arena(threads);
        Partitioner partitioner;
        const auto body = [&](const range& part) { work(part.begin(), part.end()); };
        arena.execute([&] { scene([&] { tbb::parallel_for(range(0, work.values.size()), body, partitioner); }); });
    }
};
using on_tbb_auto = on_tbb<tbb::auto_partitioner>;
using on_tbb_affinity = on_tbb<tbb::affinity_partitioner>;
using on_tbb_static = on_tbb<tbb::static_partitioner>;
#endif

template <class Side, class Work, class Scene>
void play(bench::trial& trial, const Scene& scene) {
    Work work;
    Side::with(work, scene);
    trial.checksum(std::accumulate(work.values.begin(), work.values.end(), 0.0));
}

void pause() { std::this_thread::sleep_for(std::chrono::milliseconds(5)); }

template <class Side>
void light(bench::trial& trial) {
    play<Side, light_work>(trial, [&](const auto& call) { time_calls(trial, 100, 10, call); });
}

template <class Side>
void skewed(bench::trial& trial) {
    play<Side, skewed_work>(trial, [&](const auto& call) { time_calls(trial, 60, 1, call); });
}

template <class Side>
void cold(bench::trial& trial) {
    play<Side, light_work>(trial, [&](const auto& call) {
        for (int i = 0; i < 12; ++i) {
            pause();
            trial.time(1, call);
        }
    });
}

template <class Side>
void idle(bench::trial& trial) {
    play<Side, light_work>(trial, [&](const auto& call) {
        constexpr int calls = 12;
        call();
        settle();
        const std::clock_t start = std::clock();
        for (int i = 0; i < calls; ++i) {
            call();
            pause();
        }
        trial.sample(static_cast<double>(std::clock() - start) * 1e6 / CLOCKS_PER_SEC / calls);
    });
}

const bench::add light_row{{.name = "jobs.light",
                            .unit = "us",
                            .target = 0.85,
                            .statistic = bench::statistic::median,
                            .takt = light<on_takt>,
                            .baselines = {{"oneTBB", BENCH_IF(TBB, light<on_tbb_auto>)},
                                          {"oneTBB, affinity", BENCH_IF(TBB, light<on_tbb_affinity>)},
                                          {"oneTBB, static", BENCH_IF(TBB, light<on_tbb_static>)}},
                            .others = {{"serial", light<on_one_thread>}}}};

const bench::add skewed_row{{.name = "jobs.skewed",
                             .unit = "us",
                             .target = 1.00,
                             .statistic = bench::statistic::median,
                             .takt = skewed<on_takt>,
                             .baselines = {{"oneTBB", BENCH_IF(TBB, skewed<on_tbb_auto>)},
                                           {"oneTBB, affinity", BENCH_IF(TBB, skewed<on_tbb_affinity>)}},
                             .others = {{"serial", skewed<on_one_thread>}}}};

const bench::add cold_row{{.name = "jobs.cold",
                           .unit = "us",
                           .target = 1.30,
                           .statistic = bench::statistic::median,
                           .takt = cold<on_takt>,
                           .baselines = {{"serial", cold<on_one_thread>}},
                           .others = {{"oneTBB", BENCH_IF(TBB, cold<on_tbb_auto>)}},
                           .seconds = 2}};

const bench::add idle_row{{.name = "jobs.idle",
                           .unit = "us",
                           .target = 0.50,
                           .statistic = bench::statistic::median,
                           .takt = idle<on_takt>,
                           .baselines = {{"oneTBB", BENCH_IF(TBB, idle<on_tbb_auto>)}},
                           .others = {{"serial", idle<on_one_thread>}},
                           .seconds = 2}};

} // namespace
} // namespace jobs_bench
