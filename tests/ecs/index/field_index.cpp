#include "../components.hpp"

#include <takt/ecs/field_index.hpp>

#include <support/violation.hpp>

#include <limits>
#include <ranges>

namespace ecs_field_index_test {
using namespace ecs_support;
using entity_list = std::vector<takt::entity>;
using by_number = takt::field_index<&number::value>;

static_assert(std::ranges::forward_range<decltype(std::declval<by_number>().all(0))>);

template <class Range>
entity_list listed(const Range& all) {
    return {all.begin(), all.end()};
}

TEST(field_index, follows_spawns_writes_removals_a_clear_and_a_shrink) {
    takt::world world;
    const by_number numbers(world);
    EXPECT_FALSE(numbers.find(0));
    const auto made = spawn_numbers(world, 5000);
    EXPECT_EQ(numbers.find(4999), made[4999]);
    world.get<number>(made[4000])->value = 7;
    world.add(made[100], number{7});
    EXPECT_EQ(listed(numbers.all(7)), (entity_list{made[7], made[100], made[4000]}));
    EXPECT_FALSE(numbers.find(4000));
    world.remove<number>(made[7]);
    EXPECT_EQ(numbers.find(7), made[100]);
    world.query<number>().par_each([](number& n) { n.value %= 2; });
    EXPECT_EQ(numbers.count(1), 2501U);
    world.clear();
    world.shrink_to_fit();
    EXPECT_EQ(numbers.count(1), 0U);
    EXPECT_TRUE(listed(numbers.all(0)).empty());
}

TEST(field_index, sees_what_each_kind_of_loop_wrote_after_the_last_lookup) {
    takt::world world;
    world.spawn_many(200, number{0});
    const by_number numbers(world);
    const auto all = world.query<number>();
    std::size_t taken = 0;
    int round = 1;
    const auto take_next = [&](number& n) {
        EXPECT_EQ(numbers.count(round), taken++ % 200);
        n.value = round;
    };
    all.each(take_next);
    EXPECT_EQ(numbers.count(round++), 200U);
    for (auto [e, n] : all) take_next(n);
    EXPECT_EQ(numbers.count(round++), 200U);
    all.each_sorted([](takt::entity e) { return e.index() % 7; }, take_next);
    EXPECT_EQ(numbers.count(round), 200U);
}

TEST(field_index, hides_no_write_from_a_snapshot_or_from_a_new_index) {
    takt::world world;
    const takt::entity e = world.spawn(number{1});
    const by_number numbers(world);
    const takt::snapshot first = world.snapshot();
    number* kept = world.get<number>(e);
    EXPECT_EQ(numbers.find(1), e);
    kept->value = 2;
    EXPECT_EQ(by_number(world).find(2), e);
    kept->value = 3;
    const takt::snapshot second = world.snapshot();
    EXPECT_EQ(numbers.find(3), e);
    world.restore(first);
    EXPECT_EQ(numbers.find(1), e);
    world.restore(second);
    EXPECT_EQ(numbers.find(3), e);
}

TEST(field_index, lets_the_world_change_while_its_entities_are_visited) {
    takt::world world;
    entity_list made(4);
    world.spawn_many(made, number{1});
    const by_number numbers(world);
    entity_list seen;
    for (const takt::entity e : numbers.all(1)) {
        seen.push_back(e);
        world.get<number>(made[1])->value = 2;
        world.destroy(e);
    }
    EXPECT_EQ(seen, (entity_list{made[0], made[2], made[3]}));
}

struct square {
    int x, y;
};
struct piece {
    square at;
    float weight;
    takt::entity owner;
};

TEST(field_index, takes_text_structs_floats_and_entities_as_keys) {
    takt::world world;
    const takt::entity king = world.spawn(large{long_text(1)});
    const takt::entity pawn = world.spawn(piece{{1, 2}, -0.0F, king});
    world.spawn(piece{{2, 1}, std::numeric_limits<float>::quiet_NaN(), {}});
    EXPECT_EQ(takt::field_index<&large::value>(world).find(long_text(1)), king);
    EXPECT_EQ(takt::field_index<&piece::at>(world).find({1, 2}), pawn);
    EXPECT_EQ(takt::field_index<&piece::owner>(world).find(king), pawn);
    const takt::field_index<&piece::weight> weights(world);
    EXPECT_EQ(weights.find(0.0F), pawn);
    EXPECT_EQ(weights.count(std::numeric_limits<float>::quiet_NaN()), 0U);
}

struct counted_key {
    static inline int comparisons = 0;
    int value;
    friend bool operator==(counted_key a, counted_key b) { return ++comparisons, a.value == b.value; }
};
struct counted {
    counted_key id;
};

} // namespace ecs_field_index_test

template <>
struct std::hash<ecs_field_index_test::counted_key> {
    std::size_t operator()(ecs_field_index_test::counted_key key) const noexcept { return std::hash<int>{}(key.value); }
};

namespace ecs_field_index_test {

TEST(field_index, looks_only_at_the_pages_that_a_write_or_a_restore_changed) {
    takt::world world;
    for (int i = 0; i != 10'000; ++i) world.spawn(counted{{i}});
    const takt::field_index<&counted::id> ids(world);
    const takt::entity e = ids.find({5000});
    counted_key::comparisons = 0;
    EXPECT_TRUE(ids.find({17}));
    EXPECT_EQ(counted_key::comparisons, 1);

    const takt::snapshot before = world.snapshot();
    EXPECT_TRUE(ids.find({17}));
    counted_key::comparisons = 0;
    world.get<counted>(e)->id = {-1};
    EXPECT_EQ(ids.find({-1}), e);
    world.restore(before);
    EXPECT_EQ(ids.find({5000}), e);
    EXPECT_LT(counted_key::comparisons, 3 * 64);
}

TEST(field_index, is_refused_where_its_answer_would_depend_on_the_threads) {
    takt::world world;
    spawn_numbers(world, 3);
    const by_number numbers(world);
    world.query<const number>().par_each([&](takt::entity e, const number& n) { EXPECT_EQ(numbers.find(n.value), e); });
    EXPECT_TRUE(support::violates("while the loop writes the component", [&] {
        world.query<number>().par_each([&](number&) { static_cast<void>(numbers.find(1)); });
    }));
    EXPECT_TRUE(support::violates("cannot be made here", [&] {
        world.query<const number>().par_each([&](const number&) { static_cast<void>(by_number(world)); });
    }));
}

TEST(field_index, sees_what_an_edit_wrote_after_a_lookup) {
    takt::world world;
    const entity_list made{world.spawn(number{0}), world.spawn(number{0})};
    const by_number numbers(world);
    world.defer([&](takt::commands commands) {
        for (const takt::entity e : made)
            commands.edit<number>(e, [&](number& n) { n.value = static_cast<int>(numbers.count(0)); });
    });
    EXPECT_EQ(numbers.find(2), made[0]);
    EXPECT_EQ(numbers.find(1), made[1]);
}

struct badge {
    double weight = 0;
};
struct officer : badge, number {};

TEST(field_index, finds_an_inherited_field_in_the_component_that_it_names) {
    takt::world world;
    const takt::entity plain = world.spawn(number{7}), heir = world.spawn(officer{{}, {7}});
    EXPECT_EQ(listed(takt::field_index<&officer::value, officer>(world).all(7)), entity_list{heir});
    EXPECT_EQ(listed(by_number(world).all(7)), entity_list{plain});
}

} // namespace ecs_field_index_test
