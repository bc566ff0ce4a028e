#include <takt/base/result.hpp>

#include <support/violation.hpp>

#include <memory>

namespace errors_test {

TEST(precondition, prints_the_rule_and_place_then_aborts) {
    EXPECT_DEATH(takt::detail::require(false, "doors must be shut"), "errors.cpp:[0-9]+: .*doors must be shut");
}

TEST(precondition, aborts_when_the_handler_returns) {
    const auto break_rule = [] {
        takt::set_violation_handler([](const takt::violation&) {});
        takt::detail::fail("no way on");
    };
    EXPECT_DEATH(break_rule(), "no way on");
}

TEST(result, holds_a_move_only_value) {
    takt::result<std::unique_ptr<int>> made = std::make_unique<int>(7);
    ASSERT_TRUE(made);
    EXPECT_TRUE(support::violates("needs a result that failed", [&] { (void)made.error(); }));
    EXPECT_EQ(**std::move(made), 7);
}

TEST(result, using_a_missing_value_reports_the_error) {
    const takt::result<int> failed = takt::error{"a.json", "line 3", "no frames"};
    EXPECT_FALSE(failed);
    EXPECT_TRUE(support::violates("a.json: line 3: no frames", [&] { (void)*failed; }));
}

TEST(result, message_leaves_out_empty_parts) {
    const takt::result<> failed = takt::error{"", "", "too short"};
    EXPECT_EQ(failed.error().message(), "too short");
    EXPECT_TRUE(takt::result<>{});
}

} // namespace errors_test
