#include "executors.hpp"

#include <algorithm>
#include <array>
#include <cfenv>
#include <vector>

namespace executor_test {

using namespace jobs_support;

TEST(executor, parallel_for_visits_each_index_once) {
    on_every_executor([](takt::executor& executor) {
        for (const std::size_t count : {0U, 1U, 2U, 3U, 7U, 64U, 1'001U, 131'071U}) {
            std::vector<int> visits(count);
            executor.parallel_for(count, [&](std::size_t index) { ++visits[index]; });
            executor.parallel_for(count, [&](std::size_t begin, std::size_t end) {
                ASSERT_LT(begin, end);
                for (std::size_t index = begin; index != end; ++index) ++visits[index];
            });
            EXPECT_EQ(std::ranges::count(visits, 2), std::ssize(visits));
        }
    });
}

TEST(executor, execute_runs_any_number_of_tasks_and_leaves_them_for_the_next_call) {
    struct counter {
        int runs = 0;
        void operator()() { ++runs; }
    };
    on_every_executor([](takt::executor& executor) {
        for (const std::size_t count : {0U, 1U, 5U, 300U}) {
            std::vector<counter> counters(count);
            const std::vector<takt::function_ref<void()>> tasks(counters.begin(), counters.end());
            for (int round = 0; round != 3; ++round) executor.execute(tasks);
            EXPECT_EQ(std::ranges::count(counters, 3, &counter::runs), std::ssize(counters));
        }
    });
}

TEST(executor, execute_takes_tasks_written_in_place) {
    on_every_executor([](takt::executor& executor) {
        int first = 0;
        int second = 0;
        executor.execute({[&] { first += 1; }, [&] { second += 2; }});
        executor.execute({[&] { first += 10; }});
        EXPECT_EQ(first, 11);
        EXPECT_EQ(second, 2);
    });
}

TEST(executor, calls_nest) {
    on_every_executor([](takt::executor& executor) {
        std::array<std::array<std::array<int, 50>, 9>, 7> visits{};
        for (int round = 0; round != 10; ++round) {
            executor.parallel_for(7, [&](std::size_t a) {
                executor.parallel_for(
                    9, [&](std::size_t b) { executor.parallel_for(50, [&](std::size_t c) { ++visits[a][b][c]; }); });
            });
        }
        for (const auto& plane : visits) {
            for (const auto& row : plane) EXPECT_EQ(std::ranges::count(row, 10), 50);
        }
    });
}

TEST(executor, the_caller_gets_the_exception_that_a_serial_run_meets_first) {
    on_every_executor([](takt::executor& executor) {
        for (int first = 0; first < 500; first += 37) {
            std::vector<int> visits(500);
            const auto body = [&](std::size_t index) {
                ++visits[index];
                if (static_cast<int>(index) == first || index > 490) throw static_cast<int>(index);
            };
            EXPECT_EQ(thrown_by([&] { executor.parallel_for(visits.size(), body); }), first);
            EXPECT_EQ(std::count(visits.begin(), visits.begin() + first, 1), first);
        }
        EXPECT_EQ(thrown_by([&] { executor.parallel_for(500, [](std::size_t) {}); }), -1);
    });
}

TEST(executor, an_exception_passes_through_nested_calls) {
    on_every_executor([](takt::executor& executor) {
        const auto outer = [&](std::size_t a) {
            executor.parallel_for(20, [&](std::size_t b) {
                if (a >= 3 && b >= 11) throw static_cast<int>((a * 100) + b);
            });
        };
        EXPECT_EQ(thrown_by([&] { executor.parallel_for(8, outer); }), 311);
    });
}

#if defined(__x86_64__) || defined(__aarch64__)
TEST(executor, helpers_round_as_the_caller_does) {
    // A thread that starts before the change keeps the old mode, unless it is handed the new one.
    takt::thread_pool pool(2);
    for (const int mode : {FE_DOWNWARD, FE_UPWARD, FE_TONEAREST}) {
        std::array<float, 2> thirds{};
        meeting both(2);
        std::fesetround(mode);
        pool.parallel_for(2, [&](std::size_t index) {
            both.attend();
            const volatile float one = 1;
            thirds[index] = one / 3;
        });
        std::fesetround(FE_TONEAREST);
        EXPECT_EQ(thirds[0], mode == FE_DOWNWARD ? 0x1.555554p-2F : 0x1.555556p-2F);
        EXPECT_EQ(thirds[1], thirds[0]);
    }
}
#endif

} // namespace executor_test
