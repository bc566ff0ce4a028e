#include "ecs/components.hpp"

#include <support/limited_memory.hpp>
#include <support/violation.hpp>

#include <memory>
#include <set>
#include <unordered_set>

namespace world_test {
using namespace ecs_support;

TEST(entity, is_eight_bytes_null_when_zero_ordered_and_hashable) {
    static_assert(sizeof(takt::entity) == 8 && std::is_trivially_copyable_v<takt::entity>);
    takt::world world;
    const auto made = spawn_numbers(world, 3);
    EXPECT_EQ(takt::entity{}.bits(), 0U);
    EXPECT_FALSE(takt::entity{});
    EXPECT_FALSE(world.alive({}));
    EXPECT_TRUE(made[0]);
    EXPECT_LT(made[0], made[1]);
    EXPECT_EQ(takt::entity::from_bits(made[2].bits()), made[2]);
    EXPECT_EQ(std::unordered_set(made.begin(), made.end()).size(), 3U);
}

TEST(world, add_replaces_and_remove_takes_away) {
    takt::world world;
    const takt::entity e = world.spawn();
    EXPECT_FALSE(world.has<number>(e));
    EXPECT_EQ(world.get<number>(e), nullptr);
    EXPECT_FALSE(world.remove<number>(e));
    EXPECT_TRUE(world.add(e, number{1}));
    EXPECT_TRUE(world.add(e, number{2}));
    EXPECT_EQ(world.get<const number>(e)->value, 2);
    EXPECT_TRUE(world.remove<number>(e));
    EXPECT_FALSE(world.has<number>(e));
    EXPECT_TRUE(world.alive(e));
}

TEST(world, a_stale_handle_finds_and_changes_nothing) {
    takt::world world;
    const takt::entity keeper = world.spawn(number{0});
    const takt::entity old = world.spawn(number{1});
    EXPECT_TRUE(world.destroy(old));
    const takt::entity successor = world.spawn(number{2});
    ASSERT_EQ(successor.index(), old.index());
    for (const takt::entity stale : {old, takt::entity{}, takt::entity::from_bits(0x7777'7777'0000'0001)}) {
        EXPECT_FALSE(world.alive(stale));
        EXPECT_FALSE(world.has<number>(stale));
        EXPECT_EQ(world.get<number>(stale), nullptr);
        EXPECT_FALSE(world.add(stale, number{3}));
        EXPECT_FALSE(world.remove<number>(stale));
        EXPECT_FALSE(world.destroy(stale));
    }
    EXPECT_TRUE(world.alive(keeper));
    EXPECT_EQ(numbers_in(world), (std::vector{0, 2}));
}

TEST(world, any_movable_type_is_a_component) {
    struct alignas(256) aligned {
        int value;
    };
    struct fixed {
        const std::string value;
    };
    takt::world world;
    std::vector<takt::entity> made;
    made.reserve(130);
    for (int i = 0; i != 130; ++i)
        made.push_back(world.spawn(aligned{i}, std::make_unique<int>(i), long_text(i), large{long_text(i)}, flag{}, i));
    for (int i = 0; const takt::entity e : made) {
        EXPECT_EQ(reinterpret_cast<std::uintptr_t>(world.get<aligned>(e)) % 256, 0U);
        EXPECT_EQ(world.get<aligned>(e)->value, i);
        EXPECT_EQ(**world.get<std::unique_ptr<int>>(e), i);
        EXPECT_EQ(*world.get<std::string>(e), long_text(i));
        EXPECT_EQ(world.get<large>(e)->value, long_text(i));
        EXPECT_EQ(*world.get<int>(e), i++);
    }
    world.add(made[0], fixed{long_text(1)});
    world.add(made[0], fixed{long_text(2)});
    EXPECT_EQ(world.get<fixed>(made[0])->value, long_text(2));
}

TEST(world, components_never_move) {
    takt::world world;
    const takt::entity e = world.spawn(number{7}, large{"kept"});
    const number* plain = world.get<number>(e);
    const large* boxed = world.get<large>(e);
    world.spawn_many(20'000, number{1}, large{"new"});
    world.add(e, other{1});
    world.destroy(world.query<takt::without<other>>());
    EXPECT_EQ(world.get<number>(e), plain);
    EXPECT_EQ(world.get<large>(e), boxed);
}

TEST(world, every_component_is_destroyed_once) {
    {
        takt::world world;
        std::vector<takt::entity> made(100);
        world.spawn_many(made, fragile(1));
        EXPECT_EQ(fragile::living, 100);
        world.destroy(made[0]);
        world.remove<fragile>(made[1]);
        world.add(made[2], fragile(2));
        EXPECT_EQ(fragile::living, 98);
    }
    EXPECT_EQ(fragile::living, 0);
}

template <int N>
struct nth {
    int value;
};

TEST(world, holds_more_types_than_a_mask_has_bits) {
    takt::world world;
    const takt::entity e = world.spawn();
    const takt::entity neighbour = world.spawn();
    [&]<int... N>(std::integer_sequence<int, N...>) {
        (takt::detail::add_slowly<nth<N>>(world.storage(), e, {N}), ...);
    }(std::make_integer_sequence<int, 140>{});
    world.add(neighbour, nth<139>{-1});
    EXPECT_EQ(world.get<const nth<0>>(e)->value, 0);
    EXPECT_EQ(world.get<const nth<139>>(e)->value, 139);
    world.destroy(e);
    EXPECT_EQ(world.query<const nth<0>>().count(), 0U);
    EXPECT_EQ(world.query<const nth<139>>().count(), 1U);
}

TEST(world, bulk_operations_act_on_the_matches) {
    takt::world world;
    const auto made = spawn_numbers(world, 200);
    for (std::size_t i = 0; i < 200; i += 2) world.add(made[i], flag{});
    world.add(made[0], text{"replaced"});
    const auto flagged = world.query<takt::with<flag>>();
    EXPECT_EQ(world.add(flagged, text{long_text(1)}), 100U);
    EXPECT_EQ(world.add(world.query<>(), other{5}), 200U);
    EXPECT_EQ(world.get<text>(made[0])->value, long_text(1));
    EXPECT_FALSE(world.has<text>(made[1]));
    EXPECT_EQ(world.get<other>(made[199])->value, 5);
    EXPECT_EQ(world.remove<other>(flagged), 100U);
    EXPECT_EQ(world.remove<other>(flagged), 0U);
    EXPECT_EQ(world.destroy(world.query<takt::with<other>>()), 100U);
    EXPECT_EQ(world.size(), 100U);
    EXPECT_TRUE(world.alive(made[198]));
    takt::world another;
    EXPECT_TRUE(support::violates("the world that it came from", [&] { another.destroy(flagged); }));
}

TEST(world, a_move_takes_its_entities_and_queries_along) {
    takt::world first;
    const takt::entity e = first.spawn(number{4});
    const auto kept = first.query<const number>();
    const takt::world second = std::move(first);
    EXPECT_EQ(second.get<number>(e)->value, 4);
    EXPECT_EQ(kept.count(), 1U);
    EXPECT_EQ(first.size(), 0U); // NOLINT(bugprone-use-after-move)
    EXPECT_TRUE(first.alive(first.spawn(number{1})));
}

TEST(world, takes_all_its_memory_from_the_resource_and_can_give_it_back) {
    support::limited_memory memory;
    takt::world world({.memory = &memory});
    const takt::entity kept = world.spawn(number{3}, text{long_text(3)}, large{long_text(4)});
    const std::size_t small = memory.bytes;
    world.spawn_many(200'000, number{1}, other{2});
    EXPECT_GT(memory.bytes, 200'000 * (sizeof(number) + sizeof(other)));
    world.destroy(world.query<takt::with<other>>());
    world.shrink_to_fit();
    // A destroyed entity's generation must be remembered, at four bytes.
    EXPECT_LT(memory.bytes, small + 200'000 * 6);
    EXPECT_EQ(world.get<text>(kept)->value, long_text(3));
    EXPECT_EQ(world.get<large>(kept)->value, long_text(4));
}

TEST(world, a_destructor_that_changes_the_world_is_refused) {
    struct meddler {
        takt::world* world;
        bool* refused;
        ~meddler() {
            if (*refused) return;
            *refused = support::violates("destructor cannot change the world", [&] { world->spawn(); });
        }
    };
    bool refused = true;
    takt::world world;
    const takt::entity e = world.spawn(meddler{&world, &refused});
    refused = false;
    world.destroy(e);
    EXPECT_TRUE(refused);
    EXPECT_EQ(world.size(), 0U);
}

TEST(world, cannot_be_replaced_from_its_own_observer) {
    takt::world world;
    world.on_add<number>([](takt::entity, const number&, takt::world& in) { in = takt::world(); });
    EXPECT_TRUE(support::violates("inside one of its observers", [&] { world.spawn(number{1}); }));
    EXPECT_EQ(numbers_in(world), std::vector{1});
}

} // namespace world_test
