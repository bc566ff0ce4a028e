#include <takt/base/delegate.hpp>

#include <support/violation.hpp>

#include <memory>
#include <string>

namespace delegate_test {

using takt::delegate;
using takt::make_delegate;

int twice(int x) { return 2 * x; }
int thrice(int x) noexcept { return 3 * x; }
int seven() { return 7; }
int overloaded(int) { return 1; }
int overloaded(double) { return 2; }

struct left {
    virtual ~left() = default;
    virtual int name() { return 1; }
};
struct right {
    virtual ~right() = default;
    virtual int title() { return 2; }
};
struct both final : left, right {
    int value = 0;
    int name() override { return 10; }
    int title() override { return 20 + value; }
    int add(int x) { return value += x; }
    [[nodiscard]] int get() const noexcept { return value; }
};

static_assert(std::is_trivially_copyable_v<delegate<void(int)>> && sizeof(delegate<void()>) <= 4 * sizeof(void*));
static_assert(std::is_same_v<decltype(make_delegate(&thrice)), delegate<int(int)>>);
static_assert(!std::is_convertible_v<delegate<void(int, int)>, delegate<void(int)>>);
static_assert(!std::is_convertible_v<delegate<void(int)>, delegate<void(float, int)>>);
static_assert(!std::is_convertible_v<delegate<void(int&)>, delegate<void(const int&, int)>>);
static_assert(!std::is_convertible_v<int (*)(), delegate<const int&()>>, "the result would dangle");

TEST(delegate, calls_a_function_chosen_at_run_time_or_compile_time) {
    EXPECT_EQ(make_delegate(twice)(4), 8);
    EXPECT_EQ(make_delegate<&thrice>()(4), 12);
    EXPECT_EQ(delegate<long(short)>::bind<twice>()(4), 8);
    EXPECT_EQ(delegate<int(double)>(overloaded)(0), 2);
    EXPECT_EQ(delegate<int(int)>(overloaded)(0), 1);
    EXPECT_EQ(delegate<int(int, int)>([](int x) { return -x; })(4, 5), -4);
}

TEST(delegate, calls_an_empty_function_object_even_a_final_one) {
    struct negate final {
        int operator()(int x) { return -x; }
    };
    EXPECT_EQ(delegate<int(int, int)>(negate{})(4, 5), -4);
}

TEST(delegate, calls_plain_const_and_virtual_members) {
    both object;
    EXPECT_EQ(make_delegate(object, &both::add)(3), 3);
    EXPECT_EQ(make_delegate<&both::add>(&object)(4), 7);
    EXPECT_EQ(make_delegate(std::as_const(object), &both::get)(), 7);
    EXPECT_EQ(make_delegate(object, &left::name)(), 10);
    EXPECT_EQ(make_delegate<&right::title>(object)(), 27);
}

TEST(delegate, is_equal_when_function_and_object_are) {
    both a;
    both b;
    EXPECT_TRUE(make_delegate(twice) == make_delegate<&twice>());
    EXPECT_TRUE(make_delegate(twice) != make_delegate(thrice));
    EXPECT_TRUE(make_delegate(a, &both::get) == make_delegate<&both::get>(std::as_const(a)));
    EXPECT_TRUE(make_delegate(a, &both::get) != make_delegate(b, &both::get));
    EXPECT_TRUE(make_delegate(a, &right::title) == make_delegate(static_cast<right&>(a), &right::title));
    EXPECT_TRUE(make_delegate(a, &left::name) != make_delegate(a, &right::title));
    const auto one = [] { return 1; };
    EXPECT_TRUE(delegate<int()>(one) == delegate<int()>(one));
    EXPECT_TRUE(delegate<int()>(one) != delegate<int()>([] { return 2; }));
}

TEST(delegate, gains_parameters_without_depending_on_its_source) {
    auto source = std::make_unique<delegate<int()>>(seven);
    const delegate<int(int)> wider = *source;
    source.reset();
    const delegate<int(int, const std::string&)> widest = wider;
    EXPECT_EQ(widest(1, "dropped"), 7);
    EXPECT_TRUE((widest == delegate<int(int, const std::string&)>(seven)));
    EXPECT_TRUE(widest == wider);
    EXPECT_FALSE(delegate<void(int)>(delegate<void()>()));
}

TEST(delegate, passes_references_and_move_only_values) {
    const delegate<int&(int&, std::unique_ptr<int>)> add = [](int& to, std::unique_ptr<int> x) -> int& {
        return to += *x;
    };
    int total = 1;
    EXPECT_EQ(&add(total, std::make_unique<int>(2)), &total);
    EXPECT_EQ(total, 3);
}

TEST(delegate, is_empty_for_a_null_function_and_then_cannot_be_called) {
    const delegate<int(int)> empty = static_cast<int (*)(int)>(nullptr);
    EXPECT_TRUE(empty == nullptr);
    EXPECT_TRUE(support::violates("empty delegate", [&] { empty(1); }));
    EXPECT_TRUE(support::violates("null", [] { (void)make_delegate(static_cast<both*>(nullptr), &both::add); }));
}

TEST(invoke_prefix, passes_as_many_arguments_as_the_callable_takes) {
    using takt::detail::invoke_prefix;
    EXPECT_EQ(invoke_prefix(seven, 1, 2), 7);
    EXPECT_EQ(invoke_prefix([](int a, int b = 0) { return a + b; }, 1, 2, 4), 3);
    // This body does not compile with fewer than two arguments.
    EXPECT_EQ(invoke_prefix([](auto... all) { return std::pair(all...).second; }, 1, 2), 2);
    static_assert(!takt::detail::prefix_invocable<int (*)(int), std::string, int>);
}

} // namespace delegate_test
