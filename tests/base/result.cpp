#include <support/violation.hpp>
#include <takt/base/result.hpp>

#include <memory>

namespace result_tests {

takt::result<int> half(int number) {
    if (number % 2 != 0) return takt::error{{}, {}, std::to_string(number) + " is odd"};
    return number / 2;
}

TEST(result, a_chain_stops_at_its_first_error) {
    EXPECT_EQ(half(8).and_then(half).transform([](int n) { return std::to_string(n); }).value(), "2");
    int calls = 0;
    const takt::result<> ended = half(6).and_then(half).and_then(half).transform([&](int) { ++calls; });
    EXPECT_EQ(ended.error().cause, "3 is odd");
    EXPECT_FALSE(ended.and_then([&] { return half(++calls); }).has_value());
    EXPECT_EQ(calls, 0);
    EXPECT_EQ(takt::result<>{}.transform([] { return 7; }).value(), 7);
}

TEST(result, an_error_can_be_replaced_or_reworded) {
    const auto in_file = [](takt::error fault) { return fault.file = "level.json", fault; };
    EXPECT_EQ(half(1).transform_error(in_file).error().message(), "level.json: 1 is odd");
    EXPECT_EQ(half(1).or_else([](const takt::error&) { return half(10); }).value(), 5);
    EXPECT_EQ(half(2).transform_error(in_file).value_or(9), 1);
    EXPECT_EQ(half(1).value_or(9), 9);
    EXPECT_EQ(half(2).error_or({{}, {}, "none"}).cause, "none");
}

TEST(result, moves_a_value_that_cannot_be_copied) {
    takt::result<std::unique_ptr<int>> owner = takt::error{};
    owner.emplace(std::make_unique<int>(4));
    const auto moved = std::move(owner).transform([](std::unique_ptr<int> taken) { return taken; });
    EXPECT_EQ(*moved.value(), 4);
}

TEST(result, compares_and_swaps_values_and_errors) {
    takt::result<int> a = half(4);
    takt::result<int> b = half(3);
    a.swap(b);
    EXPECT_TRUE(a == half(3) && a != half(5) && b == 2 && a != b);
    EXPECT_TRUE(takt::result<>{} == takt::result<>{} && takt::result<>{} != takt::result<>{takt::error{}});
}

TEST(result, asking_a_failure_for_its_value_names_the_error) {
    EXPECT_TRUE(support::violates("3 is odd", [] { half(3).value(); }));
    EXPECT_TRUE(support::violates("no room", [] { takt::result<>(takt::error{{}, {}, "no room"}).value(); }));
}

} // namespace result_tests
