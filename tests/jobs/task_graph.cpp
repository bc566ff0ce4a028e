#include "executors.hpp"

#include <support/violation.hpp>
#include <takt/jobs/task_graph.hpp>

#include <algorithm>
#include <memory>
#include <numeric>
#include <random>
#include <vector>

namespace task_graph_test {

using namespace jobs_support;
using support::violates;

/// Tasks that check that all before them have run once more than they have. Edges run against the order of adding too.
class random_graph {
public:
    random_graph(takt::executor& executor, std::size_t size, std::mt19937& random) : runs(size), inputs_(size) {
        std::vector<takt::task> tasks;
        for (std::size_t index = 0; index != size; ++index) {
            const bool pinned = random() % 5 == 0;
            const bool nests = random() % 4 == 0;
            tasks.push_back(graph.add([=, this, &executor, caller = std::this_thread::get_id()] {
                EXPECT_TRUE(!pinned || std::this_thread::get_id() == caller);
                for (const std::size_t input : inputs_[index]) EXPECT_EQ(runs[input], runs[index] + 1);
                if (nests) executor.parallel_for(20, [](std::size_t) {});
                ++runs[index];
            }));
            if (pinned) graph.pin(tasks.back());
        }
        std::vector<std::size_t> order(size);
        std::iota(order.begin(), order.end(), 0);
        std::ranges::shuffle(order, random);
        for (std::size_t later = 1; later < size; ++later) {
            for (auto edges = random() % 4; edges != 0; --edges) {
                const std::size_t input = order[random() % later];
                inputs_[order[later]].push_back(input);
                graph.precede(tasks[input], tasks[order[later]]);
            }
        }
    }

    takt::task_graph graph;
    std::vector<int> runs;

private:
    std::vector<std::vector<std::size_t>> inputs_;
};

TEST(task_graph, random_graphs_run_each_task_once_in_order_and_pinned_ones_on_the_caller) {
    on_every_executor([](takt::executor& executor) {
        std::mt19937 random(7);
        for (const std::size_t size : {0U, 1U, 2U, 3U, 5U, 9U, 20U, 50U, 200U}) {
            random_graph scene(executor, size, random);
            for (int round = 0; round != 10; ++round) executor.execute(scene.graph);
            EXPECT_EQ(scene.graph.size(), size);
            EXPECT_EQ(std::ranges::count(scene.runs, 10), std::ssize(scene.runs));
        }
    });
}

TEST(task_graph, independent_tasks_run_together_and_a_sleeping_caller_wakes_for_a_pinned_one) {
    takt::thread_pool pool(2);
    meeting both(2);
    std::thread::id pinned_on;
    takt::task_graph graph;
    graph.pin(graph.add([&] { both.attend(); }));
    const takt::task slow = graph.add([&] {
        both.attend();
        std::this_thread::sleep_for(std::chrono::milliseconds(2));
    });
    const takt::task last = graph.add([&] { pinned_on = std::this_thread::get_id(); });
    graph.precede(slow, last);
    graph.pin(last);
    pool.execute(graph);
    EXPECT_EQ(pinned_on, std::this_thread::get_id());
}

TEST(task_graph, a_caller_with_no_task_helps_with_a_nested_loop) {
    takt::thread_pool pool(2);
    meeting in_tasks(2);
    meeting in_loop(2);
    takt::task_graph graph;
    graph.pin(graph.add([&] { in_tasks.attend(); }));
    graph.add([&] {
        in_tasks.attend();
        std::this_thread::sleep_for(std::chrono::milliseconds(2));
        pool.parallel_for(2, [&](std::size_t) { in_loop.attend(); });
    });
    pool.execute(graph);
}

TEST(task_graph, graphs_nest) {
    on_every_executor([](takt::executor& executor) {
        std::vector<takt::task_graph> inner(6);
        std::vector<int> values(6);
        takt::task_graph outer;
        for (std::size_t i = 0; i != values.size(); ++i) {
            const takt::task twice = inner[i].add([&value = values[i]] { value *= 2; });
            inner[i].precede(inner[i].add([&value = values[i]] { ++value; }), twice);
            inner[i].add([] { std::this_thread::sleep_for(std::chrono::microseconds(20)); });
            outer.add([&, i] { executor.execute(inner[i]); });
        }
        for (int round = 0; round != 3; ++round) executor.execute(outer);
        EXPECT_EQ(values, std::vector(6, 14));
    });
}

TEST(task_graph, the_first_exception_in_serial_order_wins_and_its_successors_do_not_run) {
    on_every_executor([](takt::executor& executor) {
        bool failing = true;
        int successor_runs = 0;
        takt::task_graph graph;
        const auto thrower = [&](int number) {
            return graph.add([&failing, number] {
                if (failing) throw number; // NOLINT(misc-throw-by-value-catch-by-reference): a plain int
            });
        };
        const takt::task slow = graph.add([] { std::this_thread::sleep_for(std::chrono::microseconds(300)); });
        const takt::task first = thrower(1);
        thrower(2);
        graph.precede(slow, first);
        graph.precede(first, graph.add([&] { ++successor_runs; }));

        for (int round = 0; round != 5; ++round) EXPECT_EQ(thrown_by([&] { executor.execute(graph); }), 1);
        EXPECT_EQ(successor_runs, 0);
        failing = false;
        executor.execute(graph);
        EXPECT_EQ(successor_runs, 1);
    });
}

TEST(task_graph, a_temporary_is_kept_and_a_named_callable_is_referred_to) {
    takt::thread_pool pool(2);
    const auto token = std::make_shared<int>(0);
    auto named = [runs = 0]() mutable { return ++runs; };
    takt::task_graph graph;
    graph.add([token, step = std::make_unique<int>(5)] { *token += *step; });
    graph.add(named);

    takt::task_graph moved;
    moved = std::move(graph);
    pool.execute(moved);
    EXPECT_EQ(*token, 5);
    EXPECT_EQ(named(), 2);
    moved.clear();
    EXPECT_EQ(token.use_count(), 1);
    EXPECT_EQ(moved.size(), 0U);
}

TEST(task_graph, a_cycle_is_named_before_anything_runs) {
    takt::thread_pool pool(2);
    int runs = 0;
    const auto count = [&] { ++runs; };
    takt::task_graph graph;
    const takt::task tasks[] = {graph.add(count), graph.add(count), graph.add(count), graph.add(count),
                                graph.add(count)};
    for (const auto& [before, after] : {std::pair{0, 1}, {1, 3}, {3, 2}, {2, 1}, {2, 4}})
        graph.precede(tasks[before], tasks[after]);
    EXPECT_TRUE(violates("form one: 1 -> 3 -> 2 -> 1", [&] { pool.execute(graph); }));

    graph.clear();
    const takt::task only = graph.add(count);
    graph.precede(only, only);
    EXPECT_TRUE(violates("form one: 0 -> 0", [&] { pool.execute(graph); }));
    EXPECT_EQ(runs, 0);
}

TEST(task_graph, null_stale_and_foreign_tasks_are_refused) {
    takt::task_graph graph;
    takt::task_graph other;
    EXPECT_TRUE(violates("must come from this task_graph", [&] { graph.pin({}); }));
    const takt::task stale = graph.add([] {});
    graph.clear();
    const takt::task fresh = graph.add([] {});
    EXPECT_TRUE(violates("must come from this task_graph", [&] { graph.precede(stale, fresh); }));
    EXPECT_TRUE(violates("must come from this task_graph", [&] { graph.precede(fresh, other.add([] {})); }));
}

TEST(task_graph, a_running_graph_cannot_be_changed_or_executed) {
    takt::thread_pool pool(2);
    takt::task_graph graph;
    graph.add([&] { graph.add([] {}); });
    EXPECT_TRUE(violates("cannot be changed", [&] { pool.execute(graph); }));
    graph.clear();
    graph.add([&] { pool.execute(graph); });
    EXPECT_TRUE(violates("already runs", [&] { pool.execute(graph); }));
}

} // namespace task_graph_test
