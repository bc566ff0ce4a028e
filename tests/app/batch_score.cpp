#include <takt/app/detail/batch_score.hpp>

#include <gtest/gtest.h>

#include <utility>

namespace batch_score_test {

using namespace std::chrono_literals;

/// How many of 1,000 runs are on the caller, after as many to settle. `cost` is told where the run is, and its number.
template <class Cost>
int runs_on_the_caller(Cost cost) {
    takt::detail::batch_score score;
    int count = 0;
    for (int run = 0; run != 2000; ++run) {
        if (run >= 1000 && score.is_small()) ++count;
        score.record(cost(score.is_small(), run));
    }
    return count;
}

TEST(batch_score, a_tiny_batch_comes_to_stay_on_the_caller_whatever_sharing_costs) {
    for (const auto shared : {3us, 14us, 30us, 55us})
        EXPECT_EQ(runs_on_the_caller([&](bool alone, int run) { return alone ? 4us : shared + run % 2 * 2us; }), 1000);
}

TEST(batch_score, a_first_run_with_cold_caches_is_forgiven) {
    bool was_alone = false;
    EXPECT_EQ(
        runs_on_the_caller([&](bool alone, int) { return std::exchange(was_alone, alone) && alone ? 4us : 20us; }),
        1000);
}

TEST(batch_score, a_batch_that_gains_from_sharing_is_seldom_kept_from_it) {
    EXPECT_LE(runs_on_the_caller([](bool alone, int) { return alone ? 90us : 50us; }), 16);
    EXPECT_EQ(runs_on_the_caller([](bool alone, int) { return alone ? 200us : 100us; }), 0);
    EXPECT_EQ(runs_on_the_caller([](bool, int run) { return run % 60 == 0 ? 900us : 2us; }), 0);
}

} // namespace batch_score_test
