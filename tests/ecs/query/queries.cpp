#include "ecs/components.hpp"
#include "ecs/storage/poison.hpp"

#include <support/violation.hpp>

#include <numeric>

namespace queries_test {
using namespace ecs_support;

class queries : public testing::Test {
protected:
    queries() {
        for (int i = 0; i != 200; ++i) {
            const takt::entity e = made[static_cast<std::size_t>(i)];
            if (i % 2 == 0) world.add(e, other{10 * i});
            if (i % 3 == 0) world.add(e, flag{});
        }
    }

    template <class Test>
    static std::vector<int> those(Test test) {
        std::vector<int> found;
        for (int i = 0; i != 200; ++i)
            if (test(i)) found.push_back(i);
        return found;
    }

    takt::world world;
    std::vector<takt::entity> made = spawn_numbers(world, 200);
    std::vector<int> seen;
};

TEST_F(queries, terms_select_in_index_order) {
    const auto query = world.query<const number, other, takt::without<flag>>();
    query.each([&](takt::entity e, const number& n, other& o) {
        EXPECT_EQ(e, made[static_cast<std::size_t>(n.value)]);
        EXPECT_EQ(o.value, 10 * n.value);
        seen.push_back(n.value);
    });
    EXPECT_EQ(seen, those([](int i) { return i % 2 == 0 && i % 3 != 0; }));
    EXPECT_EQ(query.count(), seen.size());
    EXPECT_EQ(world.query<takt::with<flag>>().count(), 67U);
    EXPECT_EQ(world.query<takt::without<flag>>().count(), 133U);
    EXPECT_EQ(world.query<>().count(), 200U);
}

TEST_F(queries, an_optional_term_is_null_where_absent) {
    world.add(made[5], large{"boxed"});
    world.query<const number, takt::optional<other>, takt::optional<const large>>().each(
        [&](const number& n, other* o, const large* l) {
            EXPECT_EQ(o != nullptr, n.value % 2 == 0);
            EXPECT_EQ(l != nullptr ? l->value : "", n.value == 5 ? "boxed" : "");
            if (o != nullptr) o->value = -1;
            seen.push_back(n.value);
        });
    EXPECT_EQ(seen.size(), 200U);
    EXPECT_EQ(world.get<other>(made[198])->value, -1);
}

TEST_F(queries, range_for_gives_the_entity_and_references) {
    for (auto [e, n, o] : world.query<number, const other>()) {
        seen.push_back(n.value);
        n.value = o.value;
        if (e == made[0]) world.destroy(made[2]);
    }
    EXPECT_EQ(seen, those([](int i) { return i % 2 == 0 && i != 2; }));
    EXPECT_EQ(world.get<number>(made[4])->value, 40);
}

TEST_F(queries, single_needs_exactly_one_match) {
    const auto query = world.query<const text>();
    EXPECT_TRUE(support::violates("exactly one", [&] { (void)query.single(); }));
    world.add(made[77], text{"only"});
    const auto [e, found] = query.single();
    EXPECT_EQ(e, made[77]);
    EXPECT_EQ(found.value, "only");
    world.add(made[3], text{});
    EXPECT_TRUE(support::violates("exactly one", [&] { (void)query.single(); }));
}

TEST_F(queries, a_lookup_finds_only_a_match) {
    const auto query = world.query<number, takt::optional<const other>, takt::without<flag>>();
    EXPECT_EQ(query.get<number>(made[1])->value, 1);
    EXPECT_EQ(query.get<const other>(made[1]), nullptr);
    EXPECT_EQ(query.get<const other>(made[2])->value, 20);
    EXPECT_EQ(query.get<const number>(made[3]), nullptr);
    EXPECT_TRUE(query.contains(made[4]));
    world.destroy(made[4]);
    EXPECT_FALSE(query.contains(made[4]));
    EXPECT_EQ(query.get<number>(made[4]), nullptr);
}

TEST_F(queries, each_page_gives_spans_and_the_mask) {
    std::vector<bool> full;
    world.query<const number, takt::without<text>>().each_page(
        [&](takt::page page, std::span<const number, 64>) { full.push_back(page.full()); });
    EXPECT_EQ(full, (std::vector{true, true, true, false}));
    world.query<const number, takt::with<flag>>().each_page([&](takt::page page, std::span<const number, 64> numbers) {
        for (std::size_t slot = 0; slot != takt::page::size; ++slot) {
            EXPECT_EQ(static_cast<bool>(page.entity_at(slot)), ((page.mask() >> slot) & 1) != 0);
            if (page.entity_at(slot)) seen.push_back(numbers[slot].value);
        }
    });
    EXPECT_EQ(seen, those([](int i) { return i % 3 == 0; }));
}

TEST_F(queries, an_entity_destroyed_inside_each_is_not_visited) {
    world.query<const number>().each([&](takt::entity e, const number& n) {
        const int value = n.value;
        seen.push_back(value);
        if (value % 4 == 0) world.destroy(made[static_cast<std::size_t>(value) + 1]);
        if (value == 62) world.remove<number>(made[64]);
        if (value % 5 == 0) world.destroy(e);
    });
    EXPECT_EQ(seen, those([](int i) { return (i % 4 != 1 || i == 65) && i != 64; }));
}

TEST_F(queries, destroying_everything_inside_each_ends_it) {
    world.query<number>().each([&](number& n) {
        seen.push_back(n.value);
        world.destroy(world.query<>());
    });
    EXPECT_EQ(seen, std::vector{0});
}

TEST_F(queries, spawning_inside_each_ends_and_keeps_references_valid) {
    world.query<number>().each([&](number& n) {
        world.spawn_many(100, number{-1});
        if (n.value >= 0) seen.push_back(n.value);
    });
    EXPECT_EQ(seen, those([](int) { return true; }));
}

TEST_F(queries, a_kept_query_sees_a_type_that_came_later) {
    const auto query = world.query<const text>();
    EXPECT_EQ(query.count(), 0U);
    world.add(made[0], text{"first"});
    query.each([&](takt::entity e, const text&) {
        if (e == made[0]) world.add(made[150], text{"second"});
        seen.push_back(static_cast<int>(e.index()));
    });
    EXPECT_EQ(seen, (std::vector{0, 150}));
}

TEST(holes, every_pattern_visits_exactly_the_living) {
    takt::world world;
    constexpr int pages = 300;
    const auto made = spawn_numbers(world, pages * 64);
    std::vector<int> expected;
    for (int i = 0; i != pages * 64; ++i) {
        // Each page has its own density, from empty to full.
        const auto mixed = static_cast<int>((static_cast<unsigned>(i) * 2'654'435'761U >> 12) % 256);
        if (mixed < i / 64)
            expected.push_back(i + 2);
        else
            world.destroy(made[static_cast<std::size_t>(i)]);
    }
    world.query<number>().each([](number& n) { ++n.value; });
    world.query<number>().par_each([](number& n) { ++n.value; });
    EXPECT_EQ(numbers_in(world), expected);
}

#ifndef TAKT_POISONS // AddressSanitizer is meant to report this
struct boxed_number {
    int value;
};
TAKT_TRAITS(boxed_number, takt::trait::boxed);

TEST(each, a_write_to_the_plain_component_of_an_entity_just_destroyed_harms_nothing) {
    takt::world world;
    world.spawn(number{1}, boxed_number{1});
    world.query<number, boxed_number>().each([&](takt::entity e, number& n, boxed_number& b) {
        world.destroy(e);
        n.value += 40;
        b.value += 40;
    });
    world.spawn_many(200, number{2}, boxed_number{3});
    int sum = 0;
    world.query<number, boxed_number>().each(
        [&](takt::entity, number& n, boxed_number& b) { sum += n.value + b.value; });
    EXPECT_EQ(sum, 1'000);
}
#endif

} // namespace queries_test
