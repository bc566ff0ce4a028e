#include "program.hpp"

#include <support/scratch_folder.hpp>

#include <cmath>

// Runs whose times follow from constant acceleration.
namespace physics_test {

struct physics : testing::Test {
    support::scratch_folder folder;

    std::vector<std::string> over(const std::string& sections, const std::string& more = "") {
        return {"--line", folder.write("line.yaml", program::path_of(sections, more)), "--train",
                folder.write("train.yaml", program::ideal_train)};
    }
};

TEST_F(physics, speeds_up_cruises_and_brakes) {
    EXPECT_NEAR(program::running_time(over("[[0, 72, 0], [2000, 72, 0]]")), 40 + 60 + 40, 1e-6);
}

TEST_F(physics, brakes_before_it_reaches_the_limit_on_a_short_line) {
    EXPECT_NEAR(program::running_time(over("[[0, 72, 0], [200, 72, 0]]")), 20 + 20, 1e-6);
}

TEST_F(physics, a_limit_holds_from_the_front_entering_to_the_rear_leaving) {
    // 20 m/s to 700 m, braking to 1000 m, 10 m/s to 1300 m, speeding up to 1600 m, 20 m/s to 2600 m.
    EXPECT_NEAR(program::running_time(over("[[0, 72, 0], [1000, 36, 0], [1200, 72, 0], [3000, 72, 0]]")),
                40 + 15 + 20 + 30 + 20 + 50 + 40, 1e-6);
}

TEST_F(physics, a_slope_changes_sign_in_reverse) {
    std::vector<std::string> arguments = over("[[0, 72, 10], [4000, 72, 0]]");
    EXPECT_NEAR(program::running_time(arguments), 200 + 10 / (0.5 - 0.0980665) + 20, 1e-6);
    arguments.emplace_back("--reverse");
    EXPECT_NEAR(program::running_time(arguments), 200 + 10 / (0.5 + 0.0980665) + 20, 1e-6);
}

TEST_F(physics, times_a_point_by_the_part_of_the_train_that_it_names) {
    const auto report = program::report(over(
        "[[0, 72, 0], [2000, 72, 0]]", "  points_of_interest: [[1000, a, front], [1000, b, rear], [1950, c, rear]]"));
    const auto timetable = report.root()["trains"].at(0)["timetable"];
    EXPECT_NEAR(timetable.at(1)["departure_s"].number(), 70, 1e-6);
    EXPECT_NEAR(timetable.at(2)["departure_s"].number(), 75, 1e-6);
    EXPECT_TRUE(timetable.at(3)["departure_s"].is(takt::detail::json_kind::null));
}

TEST_F(physics, halts_and_dwells_at_the_stops_of_its_own_direction) {
    const std::string line = folder.write("line.xml", R"(<takt-track version="1">
        <list property="route"><entry at="0 m" name="x" length="4 km" start_post="0 m" descending="false"/></list>
        <list property="speed_limit" direction="forward"><entry at="0 m" speed="20 m/s"/></list>
        <list property="speed_limit" direction="backward"><entry at="4 km" speed="10 m/s"/></list>
        <list property="stop" direction="forward"><entry at="2 km" name="Halt" dwell="1 min"/></list></takt-track>)");
    const std::string train = folder.write("train.yaml", program::ideal_train);
    EXPECT_NEAR(program::running_time({"--line", line, "--train", train}), 140 + 60 + 140, 1e-6);
    EXPECT_NEAR(program::running_time({"--line", line, "--train", train, "--reverse"}), 400 + 20, 1e-6);
}

TEST_F(physics, momentum_carries_a_train_over_a_short_slope_but_not_a_long_one) {
    EXPECT_EQ(program::run(over("[[0, 72, 0], [1000, 72, 100], [1400, 72, 0], [3000, 72, 0]]")).status, 0);
    const rail::command_result stalled = program::run(over("[[0, 72, 0], [1000, 72, 100], [3000, 72, 0]]"));
    EXPECT_EQ(stalled.status, 1); // 20^2 / (2 * (0.980665 - 0.5)) is 416 m
    EXPECT_TRUE(program::has(stalled.messages, "stalls at km 1.416, 1416 m after Start, on a gradient of 100 permil"));
    EXPECT_TRUE(program::has(program::run(over("[[0, 72, 60], [500, 72, 0]]")).messages, "stalls at km 0.000"));
}

} // namespace physics_test
