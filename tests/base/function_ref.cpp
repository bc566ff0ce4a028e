#include <takt/base/function_ref.hpp>

#include <support/violation.hpp>

#include <memory>

namespace function_ref_test {

int twice(int x) { return 2 * x; }

TEST(function_ref, calls_the_callable_itself_not_a_copy) {
    auto counter = [n = 0]() mutable { return ++n; };
    const takt::function_ref<int()> view = counter;
    view();
    EXPECT_EQ(counter(), 2);
}

TEST(function_ref, keeps_a_function_pointer_by_value) {
    int (*pointer)(int) = &twice;
    const takt::function_ref<long(int)> view = pointer;
    pointer = nullptr;
    EXPECT_EQ(view(4), 8);
    EXPECT_TRUE(support::violates("null function", [&] { (void)takt::function_ref<int(int)>(pointer); }));
}

TEST(function_ref, forwards_move_only_arguments_and_drops_results) {
    int seen = 0;
    const auto take = [&](std::unique_ptr<int> p) { return seen = *p; };
    const takt::function_ref<void(std::unique_ptr<int>)> view = take;
    view(std::make_unique<int>(5));
    EXPECT_EQ(seen, 5);
}

} // namespace function_ref_test
