#include <harness/report.hpp>

#include <gtest/gtest.h>

#include <stdexcept>

namespace bench_harness_test {

auto giving(std::vector<double> samples, int checksum = 1) {
    return [samples = std::move(samples), checksum](bench::trial& trial) {
        for (const double value : samples) trial.sample(value);
        trial.checksum(checksum);
    };
}

bench::row against(std::vector<bench::side> baselines) {
    return {.name = "a.b",
            .target = 0.5,
            .sizes = {1},
            .takt = giving({9, 2, 3}),
            .baselines = std::move(baselines),
            .seconds = 0};
}

TEST(bench_harness, takt_is_held_against_the_best_baseline) {
    const bench::row row = against({{"slow", giving({8})}, {"fast", giving({3})}});
    const bench::measurement result = bench::measure(row, 0);
    EXPECT_EQ(result.baseline.side, "fast");
    EXPECT_EQ(bench::judge(row, result), bench::verdict::missed);
    EXPECT_EQ(bench::json_entry(row, result), R"({"row": "a.b", "takt": 2, "baseline": 3, "unit": "ns"})");
}

TEST(bench_harness, a_side_that_is_only_printed_does_not_decide) {
    bench::row row = against({{"peer", giving({4})}});
    row.others = {{"floor", giving({1})}};
    EXPECT_EQ(bench::judge(row, bench::measure(row, 0)), bench::verdict::met);
}

TEST(bench_harness, a_threaded_row_takes_the_median) {
    bench::row row = against({{"peer", giving({4})}});
    row.statistic = bench::statistic::median;
    EXPECT_EQ(bench::measure(row, 0).takt, 3);
}

TEST(bench_harness, one_missing_baseline_leaves_the_row_unjudged) {
    const bench::row row = against({{"here", giving({8})}, {"absent", nullptr}});
    const bench::measurement result = bench::measure(row, 0);
    EXPECT_EQ(bench::judge(row, result), bench::verdict::missing);
    EXPECT_EQ(bench::json_entry(row, result), R"({"row": "a.b", "takt": 2, "baseline": null, "unit": "ns"})");
}

TEST(bench_harness, a_side_must_give_a_sample_and_the_same_checksum) {
    EXPECT_THROW(bench::measure(against({{"peer", giving({4}, 2)}}), 0), std::runtime_error);
    EXPECT_THROW(bench::measure(against({{"peer", giving({})}}), 0), std::runtime_error);
    EXPECT_THROW(bench::measure(against({{"peer", [](bench::trial& t) { t.sample(1); }}}), 0), std::runtime_error);
}

TEST(bench_harness, sides_take_turns) {
    std::string order;
    const auto noting = [&](char letter) {
        return [&order, letter](bench::trial& trial) {
            order += letter;
            giving({1})(trial);
        };
    };
    bench::row row = against({{"peer", noting('p')}});
    row.takt = noting('t');
    bench::measure(row, 0);
    EXPECT_EQ(order, "tptptp");
}

} // namespace bench_harness_test
