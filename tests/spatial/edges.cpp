#include <spatial/hilbert.hpp>
#include <support/violation.hpp>
#include <takt/ecs/world.hpp>
#include <takt/math/random.hpp>
#include <takt/spatial/spatial_index.hpp>

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <map>

namespace edges {
namespace {

using takt::entity;
using entities = std::vector<entity>;
constexpr float infinite = std::numeric_limits<float>::infinity();
constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();

struct position {
    float x, y;
};

struct spatial_edges : testing::Test {
    takt::world world;
    takt::spatial_index<2> index;

    entity add(float x, float y) { return world.spawn(position{x, y}); }
    void rebuild(const takt::spatial_hints<2>& hints = {}) {
        index.rebuild(world.query<const position>(), [](const position& p) { return std::array{p.x, p.y}; }, hints);
    }
    template <class Shape>
    void rebuild_from() {
        index.rebuild(world.query<const Shape>(), [](const Shape& shape) { return shape; });
    }
    [[nodiscard]] entities within(float x, float y, float radius) const {
        entities found;
        index.each_within({x, y}, radius, [&](entity e) { found.push_back(e); });
        return found;
    }
    [[nodiscard]] int pairs(float distance) const {
        int count = 0;
        index.each_pair(distance, [&](entity, entity) { ++count; });
        return count;
    }
};

TEST_F(spatial_edges, an_index_that_was_never_built_or_was_moved_from_is_empty) {
    EXPECT_FALSE(index.nearest({0, 0}));
    const entity only = add(1, 0);
    add(2, 0);
    rebuild();
    const takt::spatial_index<2> taken = std::move(index);
    EXPECT_EQ(taken.nearest({0, 0}), only);
    EXPECT_TRUE(index.empty()); // NOLINT(bugprone-use-after-move)
    EXPECT_EQ(within(0, 0, infinite), entities{});
    EXPECT_EQ(pairs(infinite), 0);
    EXPECT_FALSE(index.cast_ray({{0, 0}, {1, 0}}));
}

TEST_F(spatial_edges, points_with_nan_or_infinity_are_left_out) {
    for (int i = 0; i != 40; ++i) add(i % 2 == 0 ? not_a_number : infinite, 0), add(0, -infinite);
    rebuild();
    EXPECT_TRUE(index.empty());
    const entity first = add(3, 4), second = add(3e38F, -3e38F);
    rebuild();
    EXPECT_EQ(index.size(), 2U);
    EXPECT_EQ(within(0, 0, infinite), (entities{first, second}));
    EXPECT_EQ(within(0, 0, 1e30F), entities{first});
    EXPECT_EQ(index.nearest({3e38F, -3e38F}), second);
    EXPECT_EQ(pairs(infinite), 1);
}

TEST_F(spatial_edges, a_box_may_be_endless_but_not_inside_out) {
    using box = takt::spatial_box<2>;
    const entity ground = world.spawn(box{{-infinite, -infinite}, {infinite, 0}});
    world.spawn(box{{1, 1}, {0, 2}});
    world.spawn(box{{0, not_a_number}, {1, 1}});
    world.spawn(box{{infinite, 0}, {infinite, 1}});
    rebuild_from<box>();
    EXPECT_EQ(index.size(), 1U);
    EXPECT_EQ(within(1e20F, 2, 2), entities{ground});
    EXPECT_EQ(index.cast_ray({{5, 8}, {3, -4}}), (takt::spatial_hit{ground, 10}));
}

TEST_F(spatial_edges, a_sphere_may_be_endless_but_not_negative) {
    using sphere = takt::spatial_sphere<2>;
    const entity all = world.spawn(sphere{{1, 1}, infinite});
    for (const float radius : {-1.0F, not_a_number}) world.spawn(sphere{{0, 0}, radius});
    rebuild_from<sphere>();
    EXPECT_EQ(within(-1e9F, 0, 0), entities{all});
    EXPECT_EQ(index.size(), 1U);
}

TEST_F(spatial_edges, a_search_with_nan_or_a_negative_size_finds_nothing) {
    for (int i = 0; i != 40; ++i) add(static_cast<float>(i), 0);
    rebuild();
    for (const float bad : {not_a_number, -1.0F}) {
        EXPECT_EQ(within(0, 0, bad), entities{});
        EXPECT_FALSE(index.nearest({0, 0}, bad));
        EXPECT_FALSE(index.cast_ray({{0, 0}, {1, 0}, bad}));
        EXPECT_FALSE(index.cast_ray({{0, 0}, {1, 0}, 9, bad}));
        EXPECT_EQ(pairs(bad), 0);
        index.each_in_box({0, 0}, {9, bad}, [](entity) { ADD_FAILURE(); });
    }
    EXPECT_EQ(within(not_a_number, 0, infinite), entities{});
    EXPECT_FALSE(index.nearest({0, not_a_number}));
    for (const float bad : {0.0F, not_a_number, infinite}) EXPECT_FALSE(index.cast_ray({{0, 0}, {bad, 0}}));
    EXPECT_TRUE(index.k_nearest({0, 0}, {}).empty());
}

TEST_F(spatial_edges, hints_that_make_no_sense_are_ignored_or_refused) {
    const entity only = add(1, 2);
    for (const float side : {not_a_number, infinite, -5.0F, 0.0F}) {
        rebuild({.bounds = takt::spatial_box<2>{{0, 0}, {side, side}}, .cell_size = infinite});
        EXPECT_EQ(index.nearest({0, 0}), only);
    }
    for (const float bad : {-1.0F, not_a_number})
        EXPECT_TRUE(support::violates("cell size", [&] { rebuild({.cell_size = bad}); }));
    EXPECT_EQ(index.size(), 1U);
}

TEST_F(spatial_edges, clusters_inside_clusters_down_to_the_smallest_float_are_told_apart) {
    std::map<float, entity> at;
    for (int power = 127; power >= -149; --power) at[std::ldexp(1.0F, power)] = add(std::ldexp(1.0F, power), 0);
    rebuild();
    for (const auto& [x, e] : at) {
        entities found;
        index.each_in_box({x, 0}, {x, 0}, [&](entity in) { found.push_back(in); });
        EXPECT_EQ(found, entities{e});
    }
}

TEST_F(spatial_edges, a_very_long_result_is_in_index_order) {
    entities expected;
    for (int i = 0; i != 280'000; ++i) {
        const entity e = add(i % 5 == 0 ? 0 : 10, 0);
        if (i % 5 == 0) expected.push_back(e);
    }
    rebuild();
    EXPECT_TRUE(within(0, 0, 1) == expected);
    EXPECT_EQ(index.nearest({1, 1}), expected[0]);

    // A short result takes another path through so tall a tree.
    const entities apart{add(5, 5), add(5, 6)};
    rebuild();
    EXPECT_EQ(within(5, 5, 1), apart);
}

TEST_F(spatial_edges, a_visitor_may_search_again_and_change_the_world_but_not_rebuild) {
    const entity left = add(0, 0), right = add(1, 0);
    rebuild();
    entities others;
    index.each_within({0, 0}, 5, [&](entity e) {
        others.push_back(index.nearest({0, 0}, [e](entity other) { return other != e; }));
        world.destroy(e);
    });
    EXPECT_EQ(others, (entities{right, left}));
    EXPECT_TRUE(support::violates("its own search", [&] { index.each_within({0, 0}, 5, [&](entity) { rebuild(); }); }));
    add(0, 0);
    rebuild();
    EXPECT_TRUE(support::violates(
        "its own search", [&] { std::ignore = index.nearest({0, 0}, [&](entity) { return index = {}, true; }); }));
}

TEST_F(spatial_edges, a_rebuild_that_throws_leaves_it_empty_and_usable) {
    const entity only = add(0, 0);
    rebuild();
    const auto failing = [](const position&) -> std::array<int, 2> { throw std::runtime_error("no place"); };
    EXPECT_THROW(index.rebuild(world.query<const position>(), failing), std::runtime_error);
    EXPECT_TRUE(index.empty());
    rebuild();
    EXPECT_EQ(index.nearest({9, 9}), only);
}

// No result depends on the curve, so only this would notice a wrong one.
template <unsigned D, unsigned Steps>
void check_curve() {
    using curve = takt::detail::spatial::hilbert_curve<D>;
    constexpr unsigned bits = Steps * curve::step_bits;
    std::vector<std::array<std::uint32_t, D>> cells(std::size_t{1} << (bits * D));
    for (std::uint32_t i = 0; i != cells.size(); ++i) {
        std::array<std::uint32_t, D> cell{};
        for (unsigned axis = 0; axis != D; ++axis) cell[axis] = (i >> (axis * bits)) % (1U << bits);
        cells.at(curve::template number<Steps>(cell)) = cell;
    }
    for (std::size_t i = 1; i != cells.size(); ++i) {
        int steps = 0;
        for (unsigned axis = 0; axis != D; ++axis) steps += std::abs(int(cells[i][axis]) - int(cells[i - 1][axis]));
        ASSERT_EQ(steps, 1) << i;
    }
}

TEST(spatial_curve, goes_from_each_cell_to_one_beside_it) {
    check_curve<2, 2>();
    check_curve<3, 2>();
}

} // namespace
} // namespace edges
