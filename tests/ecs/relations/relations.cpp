#include "ecs/family.hpp"

#include <takt/jobs/thread_pool.hpp>
#include <takt/math/random.hpp>

#include <support/violation.hpp>

#include <ranges>

namespace relations_test {

using namespace family;
static_assert(std::ranges::input_range<takt::source_range>);

struct relations : testing::Test {
    takt::world world;
    entity parent = world.spawn(number{0});
    entity a = spawn_child(world, parent);
    entity b = spawn_child(world, parent);
    entity c = spawn_child(world, parent);
};

TEST_F(relations, siblings_keep_their_order_through_edits) {
    EXPECT_EQ(sources(world, parent), (entity_list{a, b, c}));
    EXPECT_TRUE(world.link<child_of>(c, parent, a));
    EXPECT_TRUE(world.link<child_of>(a, parent, a));
    EXPECT_TRUE(world.link<child_of>(a, parent, b));
    EXPECT_EQ(sources(world, parent), (entity_list{c, a, b}));
    world.destroy(a);
    const entity in_the_same_slot = spawn_child(world, parent);
    EXPECT_TRUE(world.link<child_of>(c, parent));
    EXPECT_EQ(sources(world, parent), (entity_list{b, in_the_same_slot, c}));
    EXPECT_EQ(world.sources<child_of>(parent).size(), 3U);
}

TEST_F(relations, both_directions_follow_a_move_and_an_unlink) {
    EXPECT_TRUE(world.link<child_of>(b, a));
    EXPECT_EQ(world.target<child_of>(b), a);
    EXPECT_EQ(sources(world, a), entity_list{b});
    EXPECT_EQ(sources(world, parent), (entity_list{a, c}));
    EXPECT_TRUE(world.unlink<child_of>(b));
    EXPECT_FALSE(world.unlink<child_of>(b));
    EXPECT_FALSE(world.target<child_of>(b));
    EXPECT_TRUE(world.sources<child_of>(a).empty());
    EXPECT_EQ(world.query<takt::without<takt::linked<child_of>>>().count(), 2U);
}

TEST_F(relations, cycles_stale_handles_and_strange_siblings_are_refused) {
    const entity grandchild = spawn_child(world, a);
    EXPECT_FALSE(world.link<child_of>(a, a));
    EXPECT_FALSE(world.link<child_of>(parent, grandchild));
    EXPECT_FALSE(world.link<child_of>(b, parent, grandchild));
    world.destroy(c);
    EXPECT_FALSE(world.link<child_of>(c, a));
    EXPECT_FALSE(world.link<child_of>(a, c));
    EXPECT_FALSE(world.link<child_of>(a, entity{}));
    EXPECT_FALSE(world.link<child_of>(b, parent, c));
    EXPECT_EQ(sources(world, parent), (entity_list{a, b}));
    EXPECT_FALSE(world.target<child_of>(parent));
}

TEST_F(relations, a_relation_unlinks_or_destroys_when_its_target_dies) {
    world.link<targets>(a, c);
    world.link<targets>(c, c);
    world.link<owned_by>(b, c);
    EXPECT_EQ(sources<targets>(world, c), (entity_list{a, c}));
    world.destroy(c);
    EXPECT_FALSE(world.has<takt::linked<targets>>(a));
    EXPECT_FALSE(world.alive(b));
    EXPECT_EQ(sources(world, parent), entity_list{a});
}

TEST_F(relations, a_cycle_of_owners_dies_together) {
    world.link<owned_by>(a, b);
    world.link<owned_by>(b, a);
    world.link<owned_by>(parent, b);
    world.destroy(a);
    EXPECT_EQ(world.size(), 0U);
}

TEST_F(relations, a_loop_over_sources_may_change_them) {
    for (const entity child : world.sources<child_of>(parent)) world.link<child_of>(child, parent);
    EXPECT_EQ(sources(world, parent), (entity_list{a, b, c}));
    for (const entity child : world.sources<child_of>(parent)) world.clone(child);
    EXPECT_EQ(world.size(), 7U);
    for (const entity child : world.sources<child_of>(parent)) world.destroy(child);
    EXPECT_EQ(world.size(), 1U);
}

TEST_F(relations, a_snapshot_holds_them_also_for_another_world) {
    world.link<owned_by>(a, b);
    const takt::snapshot before = world.snapshot();
    world.destroy(parent);
    takt::world other;
    for (takt::world* each : {&world, &other}) {
        each->restore(before);
        EXPECT_EQ(sources(*each, parent), (entity_list{a, b, c}));
        each->destroy(b);
        EXPECT_EQ(sources(*each, parent), entity_list{c});
    }
}

struct depth {
    int value = -1;
};

void find_depths(takt::world& world) {
    world.query<depth>().par_each_parents_first<depth>(
        [](const depth* up, depth& own) { own.value = up != nullptr ? up->value + 1 : 0; });
}

TEST(hierarchy, a_chain_100000_deep_needs_no_stack) {
    takt::world world;
    entity_list chain(100'000);
    world.spawn_many(std::span(chain), depth{});
    for (std::size_t i = 1; i != chain.size(); ++i) world.link<child_of>(chain[i], chain[i - 1]);
    world.add(chain.back(), takt::name{"end"});
    EXPECT_FALSE(world.link<child_of>(chain.front(), chain.back()));
    find_depths(world);
    EXPECT_EQ(world.get<const depth>(chain.back())->value, 99'999);

    const entity copy = world.clone(chain.front());
    EXPECT_EQ(world.get<const depth>(world.find(copy, "end"))->value, 99'999);
    world.destroy(chain.front());
    EXPECT_EQ(world.size(), chain.size());
}

// The roots are few, or so many that each thread takes whole trees.
entity_list visits_of_a_random_forest(unsigned threads, std::uint32_t roots) {
    takt::thread_pool pool(threads);
    takt::world world({.pool = &pool});
    entity_list all(2000);
    world.spawn_many(std::span(all), depth{});
    takt::rng random(roots);
    // Parents have the higher indices, so that index order would be wrong.
    for (std::uint32_t i = 2000 - roots; i-- != 0;) world.link<child_of>(all[i], all[i + 1 + random.below(1999 - i)]);
    for (std::size_t i = 0; i < all.size(); i += 17) world.remove<depth>(all[i]);
    find_depths(world);
    for (const auto [e, own] : world.query<const depth>()) {
        const depth* up = world.get<const depth>(world.target<child_of>(e));
        EXPECT_EQ(own.value, up != nullptr ? up->value + 1 : 0);
    }

    entity_list visits;
    world.on_add<number>([&](entity e) { visits.push_back(e); });
    world.defer([&](takt::commands commands) {
        world.query<const depth>().par_each_parents_first<depth>(
            [&](const depth*, entity e, const depth&) { commands.add(e, number{}); });
    });
    EXPECT_EQ(visits.size(), world.query<const depth>().count());
    return visits;
}

TEST(hierarchy, parents_come_first_in_one_order_at_any_thread_count) {
    for (const std::uint32_t roots : {1U, 900U})
        EXPECT_EQ(visits_of_a_random_forest(1, roots), visits_of_a_random_forest(4, roots));
}

} // namespace relations_test
