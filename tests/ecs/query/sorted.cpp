#include "../components.hpp"

#include <takt/math/random.hpp>

#include <support/violation.hpp>

#include <algorithm>
#include <limits>

namespace ecs_sorted_test {
using namespace ecs_support;

/// The positions of `keys`, in the order of their visits.
template <class Key>
std::vector<int> order_of(const std::vector<Key>& keys) {
    takt::world world;
    spawn_numbers(world, static_cast<int>(keys.size()));
    std::vector<int> seen;
    world.query<const number>().each_sorted([&](const number& n) { return keys[static_cast<std::size_t>(n.value)]; },
                                            [&](const number& n) { seen.push_back(n.value); });
    return seen;
}

TEST(each_sorted, orders_every_kind_of_key_with_ties_by_index_and_nan_last) {
    constexpr float nan = std::numeric_limits<float>::quiet_NaN();
    constexpr float infinity = std::numeric_limits<float>::infinity();
    enum class rank : std::int8_t { low = -1, high = 1 };
    EXPECT_EQ(order_of<float>({nan, 0.0F, -nan, -0.0F, infinity, -1, -infinity}), (std::vector{6, 5, 1, 3, 4, 0, 2}));
    EXPECT_EQ(order_of<std::int64_t>({1LL << 40, -1, 3, -(1LL << 40)}), (std::vector{3, 1, 2, 0}));
    EXPECT_EQ(order_of<rank>({rank::high, rank::low}), (std::vector{1, 0}));
    EXPECT_EQ(order_of<std::string>({long_text(2), long_text(1), long_text(2), ""}), (std::vector{3, 1, 0, 2}));
    EXPECT_EQ((order_of<std::array<float, 2>>({{1, nan}, {1, 5}, {0, 9}, {1, 5}})), (std::vector{2, 1, 3, 0}));
    EXPECT_TRUE(order_of<float>({}).empty());
}

/// With NaN inside, its `<` is no order.
struct unordered {
    float value;
    friend bool operator<(unordered a, unordered b) { return a.value < b.value; }
};

template <class KeyOf>
std::vector<takt::entity> visits(const takt::world& world, KeyOf key_of) {
    std::vector<takt::entity> seen;
    world.query<const number>().each_sorted([&](const number& n) { return key_of(n.value); },
                                            [&](takt::entity e, const number&) { seen.push_back(e); });
    return seen;
}

TEST(each_sorted, is_a_stable_sort_however_much_has_changed_since_the_last_call) {
    takt::world world;
    takt::rng random(3);
    const auto narrow = [](int value) { return value; };
    const auto wide = [](int value) { return value * 0.5; };
    const auto compared = [](int value) { return std::pair(value >> 4, value & 15); };
    const auto broken = [](int value) {
        return unordered{value % 5 == 0 ? std::numeric_limits<float>::quiet_NaN() : static_cast<float>(value)};
    };
    for (int round = 0; round != 24; ++round) {
        const int drift = std::array{0, 2, 25, 2000}[random.below(4)];
        const float upheaval = std::array{0.0F, 0.01F, 0.1F}[random.below(3)];
        for (int i = round == 0 ? 900 : random.between(-20, 40); i > 0; --i)
            world.spawn(number{random.between(-500, 500)});
        world.query<number>().each([&](takt::entity e, number& n) {
            n.value = random.chance(upheaval) ? random.between(-500, 500) : n.value + random.between(-drift, drift);
            if (random.chance(upheaval / 4)) world.destroy(e);
        });
        std::vector<std::pair<int, takt::entity>> rows;
        for (const auto [e, n] : world.query<const number>()) rows.emplace_back(n.value, e);
        std::sort(rows.begin(), rows.end());
        std::vector<takt::entity> expected;
        expected.reserve(rows.size());
        for (const auto& row : rows) expected.push_back(row.second);
        ASSERT_EQ(visits(world, narrow), expected) << "round " << round;
        ASSERT_EQ(visits(world, wide), expected) << "round " << round;
        ASSERT_EQ(visits(world, compared), expected) << "round " << round;
        takt::world fresh;
        fresh.restore(world.snapshot());
        ASSERT_EQ(visits(world, broken), visits(fresh, broken)) << "round " << round;
    }
}

TEST(each_sorted, leaves_out_what_stopped_matching_and_what_was_spawned_meanwhile) {
    takt::world world;
    const auto made = spawn_numbers(world, 6);
    std::vector<int> seen;
    takt::snapshot midway;
    world.query<number, takt::without<flag>, takt::optional<other>>().each_sorted(
        [](takt::entity, const number& n) { return -n.value; },
        [&](number& n, other* extra) {
            seen.push_back(n.value + (extra != nullptr ? extra->value : 0));
            n.value += 10;
            if (seen.size() != 1) return;
            world.destroy(made[3]);
            world.spawn(number{99});
            world.add(made[2], flag{});
            world.add(made[1], other{100});
            midway = world.snapshot();
        });
    EXPECT_EQ(seen, (std::vector{5, 4, 101, 0}));
    world.restore(midway);
    EXPECT_EQ(numbers_in(world), (std::vector{0, 1, 2, 99, 4, 15}));
}

TEST(each_sorted, can_nest_in_itself_and_survives_a_key_that_throws_or_cheats) {
    takt::world world;
    spawn_numbers(world, 3);
    const auto all = world.query<const number>();
    std::vector<int> seen;
    const auto visit = [&](auto& self, int sign) -> void {
        all.each_sorted([sign](const number& n) { return sign * n.value; },
                        [&](const number& n) {
                            seen.push_back(n.value);
                            if (sign < 0 && n.value == 2) self(self, 1);
                        });
    };
    visit(visit, -1);
    EXPECT_EQ(seen, (std::vector{2, 0, 1, 2, 1, 0}));

    const auto throwing = [](const number& n) {
        if (n.value == 2) throw std::runtime_error("key");
        return std::pair(n.value, long_text(n.value));
    };
    EXPECT_THROW(all.each_sorted(throwing, [](const number&) {}), std::runtime_error);
    EXPECT_TRUE(support::violates("cannot change the world", [&] {
        all.each_sorted([&](takt::entity e) { return world.destroy(e); }, [](const number&) {});
    }));
}

} // namespace ecs_sorted_test
