// oneTBB's library is not built with ThreadSanitizer, which would report its hand-overs as races. So this file names
// no pool of Takt's, and stays out of that run.

#include <takt/ext/tbb/executor.hpp>
#include <takt/jobs/task_graph.hpp>

#include <gtest/gtest.h>
#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/task_group.h>

#include <algorithm>
#include <functional>
#include <stdexcept>
#include <string>
#include <thread>
#include <vector>

namespace tbb_test {

struct one_range final : takt::executor {
    [[nodiscard]] unsigned thread_count() const noexcept override { return 1; }
    void run(std::size_t count, range_body body) override { body(0, count); }
};

TEST(tbb_executor, nested_loops_visit_each_index_once_inside_the_given_arena) {
    const tbb::global_control two(tbb::global_control::max_allowed_parallelism, 2);
    tbb::task_arena arena(2);
    takt::tbb_executor executor(arena);
    EXPECT_EQ(executor.thread_count(), 2U);
    std::vector<int> visits(10'000);
    executor.parallel_for(100, [&](std::size_t a) {
        EXPECT_EQ(tbb::this_task_arena::max_concurrency(), 2);
        executor.parallel_for(100, [&](std::size_t b) { ++visits[(a * 100) + b]; });
    });
    EXPECT_EQ(std::ranges::count(visits, 1), 10'000);
}

TEST(tbb_executor, without_an_arena_it_uses_the_callers) {
    const takt::tbb_executor executor;
    tbb::task_arena(1).execute([&] { EXPECT_EQ(executor.thread_count(), 1U); });
}

TEST(tbb_executor, counts_only_the_threads_that_the_program_allows) {
    const tbb::global_control one(tbb::global_control::max_allowed_parallelism, 1);
    tbb::task_arena arena(4);
    EXPECT_EQ(takt::tbb_executor(arena).thread_count(), 1U);
}

TEST(tbb_executor, a_float_sum_has_the_bits_of_a_serial_run) {
    const auto term = [](std::size_t index) { return 1.0F / static_cast<float>(index + 1); };
    EXPECT_EQ(takt::tbb_executor().parallel_reduce(50'000, 0.0F, term, std::plus{}),
              one_range().parallel_reduce(50'000, 0.0F, term, std::plus{}));
}

TEST(tbb_executor, the_first_exception_reaches_the_caller) {
    try {
        takt::tbb_executor().parallel_for(1'000, [](std::size_t index) {
            if (index >= 400) throw std::runtime_error(std::to_string(index));
        });
        FAIL() << "nothing was thrown";
    } catch (const std::runtime_error& error) {
        EXPECT_STREQ(error.what(), "400");
    }
}

TEST(tbb_executor, a_graph_keeps_its_order_and_its_pins) {
    tbb::task_arena arena(2);
    takt::tbb_executor executor(arena);
    int parts[3] = {};
    int sum = 0;
    takt::task_graph graph;
    const takt::task total = graph.add([&, caller = std::this_thread::get_id()] {
        EXPECT_EQ(std::this_thread::get_id(), caller);
        sum += parts[0] + parts[1] + parts[2];
    });
    graph.pin(total);
    for (int& part : parts) graph.precede(graph.add([&part] { ++part; }), total);
    for (int round = 0; round != 100; ++round) executor.execute(graph);
    EXPECT_EQ(sum, 3 * 5'050);
}

TEST(tbb_executor, cancelling_the_hosts_group_does_not_cut_a_loop_short) {
    std::vector<int> visits(1'000);
    tbb::task_group group;
    group.run_and_wait([&] {
        group.cancel();
        takt::tbb_executor().parallel_for(visits.size(), [&](std::size_t index) { ++visits[index]; });
    });
    EXPECT_EQ(std::ranges::count(visits, 1), 1'000);
}

} // namespace tbb_test
