// The cost of handing an empty loop to another thread and getting it back.

#include "jobs_common.hpp"

#include <takt/jobs/thread_pool.hpp>

#include <atomic>
#include <barrier>
#include <cstdint>
#include <thread>

namespace jobs_bench {
namespace {

/// Two items that count their runs.
struct empty_loop {
    struct alignas(128) counter {
        std::atomic<std::uint64_t> runs{0};
    };
    counter items[threads];

    void visit(std::size_t item) {
        items[item].runs.store(items[item].runs.load(std::memory_order_relaxed) + 1, std::memory_order_relaxed);
    }

    /// Takt's caller would do both items before a worker came, so its first item waits for the second. The baselines
    /// give each thread a fixed item and are spared this.
    void visit_together(std::size_t item) {
        visit(item);
        if (item != 0) return;
        const std::uint64_t round = items[0].runs.load(std::memory_order_relaxed);
        for (unsigned spins = 1; items[1].runs.load(std::memory_order_relaxed) != round; ++spins) {
            if (spins % 16'384 == 0) std::this_thread::yield();
        }
    }

    template <class Call>
    void measure(bench::trial& trial, const Call& call) {
        time_calls(trial, 40, 100, call);
        for (const counter& item : items) trial.checksum(item.runs.load());
    }
};

void fork_join_takt(bench::trial& trial) {
    takt::thread_pool pool(threads);
    empty_loop loop;
    const auto body = [&](std::size_t begin, std::size_t end) {
        for (std::size_t item = begin; item != end; ++item) loop.visit_together(item);
    };
    loop.measure(trial, [&] { pool.parallel_for(threads, body); });
}

#if BENCH_HAS_OPENMP
template <void (empty_loop::*Visit)(std::size_t)>
void fork_join_openmp(bench::trial& trial) {
    empty_loop loop;
    loop.measure(trial, [&] {
#pragma omp parallel for num_threads(threads) schedule(static)
        for (std::size_t item = 0; item < threads; ++item) (loop.*Visit)(item);
    });
}
#endif

void fork_join_barriers(bench::trial& trial) {
    empty_loop loop;
    std::barrier start(threads);
    std::barrier finish(threads);
    std::atomic<bool> closing{false};
    std::thread worker([&] {
        for (start.arrive_and_wait(); !closing; start.arrive_and_wait()) {
            loop.visit(1);
            finish.arrive_and_wait();
        }
    });
    loop.measure(trial, [&] {
        start.arrive_and_wait();
        loop.visit(0);
        finish.arrive_and_wait();
    });
    closing = true;
    start.arrive_and_wait();
    worker.join();
}

/// Not a scheduler: a worker that spins on one counter and answers with another. No hand-over can be faster.
void fork_join_floor(bench::trial& trial) {
    empty_loop loop;
    alignas(128) std::atomic<bool> closing{false};
    std::thread worker([&] {
        for (std::uint64_t round = 0, spins = 1; !closing.load(std::memory_order_relaxed); ++spins) {
            if (spins % 16'384 == 0) std::this_thread::yield();
            if (loop.items[0].runs.load(std::memory_order_relaxed) == round) continue;
            loop.visit(1);
            ++round;
        }
    });
    loop.measure(trial, [&] { loop.visit_together(0); });
    closing = true;
    worker.join();
}

const bench::add fork_join_row{
    {.name = "jobs.fork_join",
     .target = 0.60,
     .statistic = bench::statistic::median,
     .takt = fork_join_takt,
     .baselines = {{"OpenMP", BENCH_IF(OPENMP, fork_join_openmp<&empty_loop::visit>)}},
     .others = {{"OpenMP, waiting as Takt does", BENCH_IF(OPENMP, fork_join_openmp<&empty_loop::visit_together>)}}}};

const bench::add barrier_row{{.name = "jobs.barrier",
                              .target = 0.10,
                              .statistic = bench::statistic::median,
                              .takt = fork_join_takt,
                              .baselines = {{"std::barrier", fork_join_barriers}},
                              .others = {{"two bare spinning counters", fork_join_floor}}}};

} // namespace
} // namespace jobs_bench
