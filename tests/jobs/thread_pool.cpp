#include "executors.hpp"

#include <support/violation.hpp>
#include <takt/jobs/task_graph.hpp>

#include <algorithm>
#include <cstdint>
#include <mutex>
#include <utility>
#include <vector>

namespace thread_pool_test {

using namespace jobs_support;
using std::chrono::microseconds;
using std::chrono::milliseconds;

TEST(thread_pool, counts_the_caller) {
    EXPECT_EQ(takt::thread_pool(3).thread_count(), 3U);
    EXPECT_EQ(takt::thread_pool().thread_count(), takt::thread_pool::default_thread_count());
    takt::thread_pool(1).parallel_for(
        100, [caller = std::this_thread::get_id()](std::size_t) { EXPECT_EQ(std::this_thread::get_id(), caller); });
}

TEST(thread_pool, refuses_a_negative_count) {
    EXPECT_TRUE(support::violates("at most 4096", [] { const takt::thread_pool pool(static_cast<unsigned>(-1)); }));
}

TEST(thread_pool, ranges_tile_even_the_largest_count) {
    takt::thread_pool pool(3);
    const std::size_t counts[] = {131'067, 131'068, 131'070, 131'072, 262'139, SIZE_MAX / 3, SIZE_MAX};
    for (const std::size_t count : counts) {
        std::mutex mutex;
        std::vector<std::pair<std::size_t, std::size_t>> ranges;
        pool.run(count, [&](std::size_t begin, std::size_t end) {
            const std::scoped_lock lock(mutex);
            ranges.emplace_back(begin, end);
        });
        std::ranges::sort(ranges);
        std::size_t covered = 0;
        for (const auto& [begin, end] : ranges) {
            ASSERT_EQ(begin, covered);
            ASSERT_LT(begin, end);
            covered = end;
        }
        EXPECT_EQ(covered, count);
    }
}

TEST(thread_pool, every_thread_joins_tasks_that_block_even_beyond_the_cores) {
    for (const unsigned threads : {2U, 5U, 64U}) {
        takt::thread_pool pool(threads);
        meeting all(static_cast<int>(threads));
        pool.parallel_for(threads, [&](std::size_t) { all.attend(); });
    }
}

TEST(thread_pool, every_thread_of_a_large_machine_wakes_for_a_loop_and_for_a_graph) {
    for (const unsigned cores : {6U, 70U}) {
        larger_machine machine(cores, cores);
        std::this_thread::sleep_for(milliseconds(5));
        meeting in_loop(static_cast<int>(cores));
        machine.parallel_for(cores, [&](std::size_t) { in_loop.attend(); });

        meeting in_graph(static_cast<int>(cores));
        takt::task_graph graph;
        for (unsigned task = 0; task != cores; ++task) graph.add([&] { in_graph.attend(); });
        machine.execute(graph);
    }
}

TEST(thread_pool, others_take_over_from_a_stuck_caller_however_long_they_slept) {
    takt::thread_pool pool(2);
    for (const int pause : {0, 5, 300}) {
        std::this_thread::sleep_for(milliseconds(pause));
        std::atomic<int> done{0};
        pool.parallel_for(1'000, [&](std::size_t index) {
            EXPECT_TRUE(index != 0 || eventually([&] { return done > 950; }));
            ++done;
        });
    }
}

TEST(thread_pool, run_carries_an_exception_from_a_worker) {
    takt::thread_pool pool(2);
    meeting both(2);
    const auto body = [&, caller = std::this_thread::get_id()](std::size_t, std::size_t) {
        both.attend();
        if (std::this_thread::get_id() != caller) throw 7;
    };
    EXPECT_EQ(thrown_by([&] { pool.run(2, body); }), 7);
}

TEST(thread_pool, many_threads_may_call_at_once_and_never_run_each_others_work) {
    takt::thread_pool pool(3);
    static thread_local int caller_number = 0;
    const auto call_often = [&](int number) {
        caller_number = number;
        std::vector<int> visits(200);
        for (int round = 0; round != 100; ++round) {
            pool.parallel_for(4, [&](std::size_t a) {
                EXPECT_TRUE(caller_number == 0 || caller_number == number);
                pool.parallel_for(50, [&](std::size_t b) { ++visits[(a * 50) + b]; });
            });
        }
        EXPECT_EQ(std::ranges::count(visits, 100), 200);
    };
    std::vector<std::thread> callers;
    for (int number = 1; number <= 6; ++number) callers.emplace_back(call_often, number);
    for (std::thread& caller : callers) caller.join();
}

int chain(takt::thread_pool& pool, int depth) {
    if (depth == 0) return 0;
    int below = 0;
    int here = 0;
    pool.execute({[&] { below = chain(pool, depth - 1); }, [&] { here = 1; }});
    return below + here;
}

TEST(thread_pool, calls_may_nest_deeper_than_it_has_slots) {
    takt::thread_pool pool(2);
    EXPECT_EQ(chain(pool, 80), 80);
}

int count_leaves(takt::thread_pool& pool, int height) {
    static thread_local int frames = 0;
    EXPECT_LE(++frames, 11);
    int halves[2] = {1, 0};
    if (height != 0) pool.parallel_for(2, [&](std::size_t half) { halves[half] = count_leaves(pool, height - 1); });
    --frames;
    return halves[0] + halves[1];
}

TEST(thread_pool, helping_makes_no_stack_deeper_than_the_nesting) {
    for (const unsigned threads : {2U, 4U, 16U}) {
        takt::thread_pool pool(threads);
        for (int round = 0; round != 5; ++round) EXPECT_EQ(count_leaves(pool, 10), 1'024);
    }
}

TEST(thread_pool, two_pools_may_call_each_other) {
    takt::thread_pool first(2);
    takt::thread_pool second(3);
    std::atomic<int> visits{0};
    first.parallel_for(8, [&](std::size_t) {
        second.parallel_for(8, [&](std::size_t) { first.parallel_for(8, [&](std::size_t) { ++visits; }); });
    });
    EXPECT_EQ(visits, 512);
}

TEST(thread_pool, no_call_is_lost_while_workers_fall_asleep) {
    takt::thread_pool pool(2);
    for (int pause = 0; pause < 400; pause += 4) {
        std::this_thread::sleep_for(microseconds(pause));
        meeting both(2);
        pool.parallel_for(2, [&](std::size_t index) {
            both.attend();
            if (index == 1) std::this_thread::sleep_for(microseconds(pause));
        });
    }
}

TEST(thread_pool, can_be_destroyed_right_after_a_call_thousands_of_times) {
    int values[4] = {};
    takt::task_graph graph;
    for (int& value : values) graph.add([&value] { ++value; });
    for (unsigned round = 0; round != 2'000; ++round) {
        takt::thread_pool pool(round % 8 == 0 ? 4 : 2);
        if (round % 3 == 0) {
            pool.execute(graph);
            continue;
        }
        // A worker that has just done the last piece is the one most likely to touch a dead pool.
        std::atomic<bool> helped{round % 8 != 1};
        pool.parallel_for(4, [&](std::size_t index) {
            ++values[index];
            if (index == 3) helped = true;
            EXPECT_TRUE(index != 0 || eventually([&] { return helped.load(); }));
        });
    }
    EXPECT_EQ(std::ranges::count(values, 2'000), 4);
}

} // namespace thread_pool_test
