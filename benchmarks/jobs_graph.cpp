// A graph of twenty tiny tasks, in five layers of four. Each needs two of the layer before.

#include "jobs_common.hpp"

#include <takt/jobs/task_graph.hpp>
#include <takt/jobs/thread_pool.hpp>

#if BENCH_HAS_TASKFLOW
#include <taskflow/taskflow.hpp>
#endif

#include <array>
#include <cstdint>
#include <vector>

namespace jobs_bench {
namespace {

struct layers {
    static constexpr std::size_t width = 4;
    static constexpr std::size_t tasks = 20;

    struct alignas(128) result {
        std::uint64_t value = 1;
    };
    std::array<result, tasks> results;

    static std::array<std::size_t, 2> inputs(std::size_t task) {
        return {task - width, ((task / width - 1) * width) + ((task + 1) % width)};
    }

    void compute(std::size_t task) {
        std::uint64_t sum = results[task].value * 3;
        if (task >= width) {
            for (const std::size_t input : inputs(task)) sum += results[input].value;
        }
        results[task].value = sum;
    }

    template <class Add, class Precede>
    void build(const Add& add, const Precede& precede) {
        std::vector<decltype(add([] {}))> handles;
        for (std::size_t task = 0; task != tasks; ++task) {
            handles.push_back(add([this, task] { compute(task); }));
            if (task < width) continue;
            for (const std::size_t input : inputs(task)) precede(handles[input], handles[task]);
        }
    }

    template <class Call>
    void measure(bench::trial& trial, const Call& call) {
        time_calls(trial, 40, 50, call);
        for (const result& each : results) trial.checksum(each.value);
    }
};

void graph_takt(bench::trial& trial) {
    takt::thread_pool pool(threads);
    takt::task_graph graph;
    layers scene;
    scene.build([&](auto work) { return graph.add(std::move(work)); },
                [&](takt::task before, takt::task after) { graph.precede(before, after); });
    scene.measure(trial, [&] { pool.execute(graph); });
}

#if BENCH_HAS_TASKFLOW
template <std::size_t Workers>
void graph_taskflow(bench::trial& trial) {
    tf::Executor executor(Workers);
    tf::Taskflow graph;
    layers scene;
    scene.build([&](auto work) { return graph.emplace(work); },
                [](tf::Task before, const tf::Task& after) { before.precede(after); });
    // `corun` is for a worker, so the calling thread sleeps and one of the workers drives.
    executor.async([&] { scene.measure(trial, [&] { executor.corun(graph); }); }).get();
}
#endif

const bench::add graph_row{{.name = "jobs.graph",
                            .target = 0.80,
                            .statistic = bench::statistic::median,
                            .takt = graph_takt,
                            .baselines = {{"Taskflow corun", BENCH_IF(TASKFLOW, graph_taskflow<threads>)}},
                            .others = {{"Taskflow corun, 1 worker", BENCH_IF(TASKFLOW, graph_taskflow<1>)}}}};

} // namespace
} // namespace jobs_bench
