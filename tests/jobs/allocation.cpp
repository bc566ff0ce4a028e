// A program of its own, since it replaces operator new.

#include "support/allocation_counter.hpp"

#include <takt/jobs/task_graph.hpp>
#include <takt/jobs/thread_pool.hpp>

#include <gtest/gtest.h>

#include <functional>
#include <thread>

namespace jobs_allocation_test {

using support::allocations;

TEST(thread_pool, no_call_allocates_not_even_the_first) {
    takt::thread_pool pool(2);
    // A worker is counted from its first piece of work on.
    const auto work = [] {
        support::counting_this_thread = true;
        std::this_thread::sleep_for(std::chrono::microseconds(300));
    };
    const auto nested = [&] { pool.parallel_for(10, [&](std::size_t) { work(); }); };

    takt::task_graph graph;
    support::counting_this_thread = true;
    const takt::task last = graph.add(work);
    ASSERT_GT(allocations, 0) << "the counter does not work";
    graph.pin(last);
    for (int task = 0; task != 10; ++task) graph.precede(graph.add(nested), last);

    allocations = 0;
    pool.execute(graph);
    pool.execute({work, nested});
    const int sum = pool.parallel_reduce(1'000, 0, [](std::size_t) { return 1; }, std::plus{});
    EXPECT_EQ(allocations.load(), 0);
    EXPECT_EQ(sum, 1'000);
    support::counting_this_thread = false;
}

} // namespace jobs_allocation_test
