#include "../components.hpp"

#include <support/violation.hpp>

#include <algorithm>
#include <ranges>

namespace ecs_ranges_test {
using namespace ecs_support;
using entity_list = std::vector<takt::entity>;

using writing = takt::query<number, takt::optional<const other>>;
static_assert(std::ranges::forward_range<writing> && std::ranges::common_range<writing> &&
              std::ranges::borrowed_range<writing> && std::ranges::view<writing>);
static_assert(std::ranges::forward_range<takt::query<const number>> && std::ranges::forward_range<takt::query<>>);
static_assert(std::ranges::forward_range<decltype(std::declval<writing>().entities())>);

template <class Range>
concept has_min = requires(Range all) { std::ranges::min(all); };
static_assert(!has_min<takt::query<int>>, "it would assign through the first row's references");

template <class Range>
entity_list listed(const Range& all) {
    return {all.begin(), all.end()};
}

TEST(query_range, works_with_the_standard_algorithms) {
    takt::world world;
    const entity_list made = spawn_numbers(world, 200);
    world.get<number>(made[130])->value = -5;
    const auto value = [](const auto& row) {
        const auto& [e, n] = row;
        return n.value;
    };
    const auto lowest = std::ranges::min_element(world.query<number>(), {}, value);
    EXPECT_EQ(std::get<0>(*lowest), made[130]);
    const takt::snapshot before = world.snapshot();
    std::get<1>(*lowest).value = 500;

    const auto all = world.query<const number>();
    EXPECT_EQ(value(*std::ranges::max_element(all, {}, value)), 500);
    EXPECT_EQ(std::count_if(all.begin(), all.end(), [&](const auto& row) { return value(row) < 10; }), 10);
    EXPECT_EQ(std::ranges::distance(all), 200);
    world.restore(before);
    EXPECT_EQ(world.get<const number>(made[130])->value, -5);
}

TEST(query_range, gives_its_entities_alone_even_where_the_components_are_out_of_reach) {
    takt::world world;
    const entity_list made = spawn_numbers(world, 100);
    const auto all = world.query<number>();
    EXPECT_EQ(listed(all.entities()), made);
    all.par_each([&](number& n) { n.value = static_cast<int>(std::ranges::distance(all.entities())); });
    EXPECT_EQ(numbers_in(world), std::vector(100, 100));
    for (const takt::entity e : all.entities()) world.destroy(e);
    EXPECT_EQ(world.size(), 0U);
}

TEST(query_range, knows_whether_it_is_empty_and_refuses_to_read_its_end) {
    takt::world world;
    const auto plain = world.query<const number, takt::without<flag>>();
    EXPECT_TRUE(plain.empty());
    const takt::entity e = world.spawn(number{1}, flag{});
    EXPECT_TRUE(plain.empty());
    EXPECT_TRUE(support::violates("test empty() first", [&] { static_cast<void>(*plain.end()); }));
    world.remove<flag>(e);
    EXPECT_FALSE(plain.empty());
}

TEST(any_of, matches_what_has_at_least_one_in_every_kind_of_loop) {
    takt::world world;
    const entity_list made = spawn_numbers(world, 5000);
    entity_list expected;
    for (std::size_t i = 0; i != made.size(); ++i) {
        const bool flagged = i % 7 == 0 && i < 1000;
        const bool has_other = i > 4500 || i % 700 == 0;
        if (flagged) world.add(made[i], flag{});
        if (has_other) world.add(made[i], other{});
        if (flagged || has_other) expected.push_back(made[i]);
    }
    const auto some = world.query<const number, takt::any_of<text, flag, other>>();
    entity_list seen;
    some.each([&](takt::entity e, const number&) { seen.push_back(e); });
    EXPECT_EQ(std::exchange(seen, {}), expected);
    some.par_each([&](takt::entity e, const number&) { seen.push_back(e); });
    EXPECT_EQ(seen, expected);
    EXPECT_EQ(listed(world.query<takt::any_of<flag, other>>().entities()), expected);
    EXPECT_EQ(some.count(), expected.size());
    EXPECT_TRUE(some.contains(made[7]) && some.get<const number>(made[4999]) != nullptr);
    EXPECT_TRUE(!some.contains(made[8]) && some.get<const number>(made[8]) == nullptr);
    EXPECT_EQ((world.query<takt::any_of<flag, text>, takt::any_of<other, text>>().count()), 2U);
    EXPECT_TRUE(support::violates("flag or ", [&] { static_cast<void>(some.single()); }));
    EXPECT_EQ(world.destroy(some), expected.size());
}

} // namespace ecs_ranges_test
