#include <takt/base/inplace_function.hpp>

#include <support/violation.hpp>

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <stdexcept>

namespace inplace_function_test {

using takt::inplace_function;
using takt::move_only_inplace_function;

static_assert(inplace_function<void()>::capacity::value == 32);
static_assert(inplace_function<void(), 8, 8>::alignment::value == 8);
static_assert(std::is_nothrow_move_constructible_v<inplace_function<void()>>);
static_assert(std::is_nothrow_move_assignable_v<move_only_inplace_function<void()>>);
static_assert(!std::is_copy_constructible_v<move_only_inplace_function<void()>>);
static_assert(!std::is_copy_assignable_v<move_only_inplace_function<void()>>);
static_assert(!std::is_constructible_v<inplace_function<void(), 64>, move_only_inplace_function<void()>>);
static_assert(!std::is_constructible_v<inplace_function<void(int)>, void (*)()>);
static_assert(!std::is_constructible_v<inplace_function<const int&()>, int (*)()>, "the result would dangle");

TEST(inplace_function, holds_the_callable_inside_itself_and_aligned) {
    struct alignas(64) wide {
        std::uintptr_t operator()() const { return reinterpret_cast<std::uintptr_t>(this); }
    };
    const inplace_function<std::uintptr_t(), 64, 64> where = wide{};
    EXPECT_LT(where() - reinterpret_cast<std::uintptr_t>(&where), sizeof where);
    EXPECT_EQ(where() % 64, 0U);
}

TEST(inplace_function, a_copy_has_its_own_state) {
    const inplace_function<int()> first = [n = 0]() mutable { return ++n; };
    first();
    inplace_function<int()> second;
    second = first;
    EXPECT_EQ(second(), 2);
    EXPECT_EQ(first(), 2);
}

TEST(inplace_function, destroys_each_callable_once_through_copies_moves_and_swaps) {
    const auto token = std::make_shared<int>(5);
    {
        inplace_function<int()> a = [token] { return *token; };
        inplace_function<int()> b = a;
        inplace_function<int()> c = std::move(a);
        EXPECT_TRUE(a == nullptr); // NOLINT(bugprone-use-after-move)
        EXPECT_EQ(token.use_count(), 3);
        a = [] { return 1; };
        swap(a, b);
        a.swap(a);
        auto& same = c;
        c = same;
        c = std::move(same);
        EXPECT_EQ(a() * 100 + b() * 10 + c(), 515);
        a = nullptr;
        EXPECT_EQ(token.use_count(), 2);
    }
    EXPECT_EQ(token.use_count(), 1);
}

TEST(inplace_function, converts_to_a_larger_capacity_and_to_move_only) {
    inplace_function<int(), 16, 8> small = [token = std::make_shared<int>(5)] { return *token; };
    const inplace_function<int(), 24> copied = small;
    const move_only_inplace_function<int(), 128> moved = std::move(small);
    const inplace_function<int(), 128> plain = inplace_function<int(), 4, 4>([x = 3] { return x; });
    const inplace_function<int(), 256> large = inplace_function<int(), 128>([x = std::array{1, 2}] { return x[1]; });
    EXPECT_EQ(copied() + moved() + plain() + large(), 15);
    EXPECT_FALSE((inplace_function<int(), 64>(inplace_function<int(), 8>())));
}

TEST(inplace_function, the_move_only_form_holds_and_passes_move_only_values) {
    move_only_inplace_function<int(std::unique_ptr<int>)> add =
        [own = std::make_unique<int>(1)](std::unique_ptr<int> x) { return *own + *x; };
    const auto moved = std::move(add);
    EXPECT_EQ(moved(std::make_unique<int>(2)), 3);
}

TEST(inplace_function, keeps_its_callable_when_an_assignment_throws) {
    struct fragile {
        fragile() = default;
        fragile(const fragile&) { throw std::runtime_error("copy"); }
        fragile(fragile&&) noexcept = default;
        int operator()() const { return 2; }
    };
    inplace_function<int()> kept = [] { return 1; };
    const inplace_function<int()> other = fragile{};
    EXPECT_THROW(kept = other, std::runtime_error);
    EXPECT_EQ(kept(), 1);
}

TEST(inplace_function, is_empty_for_a_null_callable_and_then_cannot_be_called) {
    const inplace_function<void(), 64> wrapped = std::function<void()>();
    const inplace_function<void()> pointer = static_cast<void (*)()>(nullptr);
    EXPECT_FALSE(wrapped);
    EXPECT_TRUE(support::violates("empty inplace_function", pointer));
}

} // namespace inplace_function_test
