#include "ecs/registry.hpp"
#include "ecs/validate.hpp"

#include <support/limited_memory.hpp>
#include <support/violation.hpp>

#include <memory>
#include <string>
#include <vector>

namespace compact_test {

using takt::entity;

struct serial {
    int value;
};
struct marked {};
struct friendship {
    entity with;
    std::string since;
};
TAKT_DESCRIBE(friendship, with, since);

std::vector<entity> populate(takt::world& world, int count) {
    std::vector<entity> made;
    for (int i = 0; i != count; ++i) made.push_back(world.spawn(serial{i}));
    return made;
}

TEST(compact, packs_each_set_of_components_in_the_order_that_it_had) {
    takt::world world;
    const std::vector<entity> made = populate(world, 7);
    const entity other_shape = world.spawn(serial{7}, marked{});
    world.destroy(made[1]);
    world.add(made[2], marked{});
    world.add(made[5], marked{});

    const takt::entity_remap moved = world.compact();
    std::vector<std::pair<std::uint32_t, int>> found;
    world.query<const serial>().each([&](entity e, const serial& s) { found.emplace_back(e.index(), s.value); });
    EXPECT_EQ(found, (decltype(found){{0, 0}, {1, 3}, {2, 4}, {3, 6}, {4, 2}, {5, 5}, {64, 7}}));
    EXPECT_EQ(moved.size(), 4U);
    EXPECT_EQ(moved(made[3]), entity::from_bits(std::uint64_t{1} << 32 | 2));
    for (const entity same : {made[0], made[1], made[5], other_shape, entity{}}) EXPECT_EQ(moved(same), same);
    for (const entity old : {made[1], made[2], made[3], made[4], made[6]}) EXPECT_FALSE(world.alive(old));
    EXPECT_NE(world.spawn(serial{8}), made[6]);
}

TEST(compact, empties_the_pages_that_it_no_longer_needs) {
    takt::world world;
    EXPECT_EQ(world.compact().size(), 0U);
    const std::vector<entity> made = populate(world, 9000);
    for (std::size_t i = 0; i != made.size(); ++i)
        if (i % 100 != 99) world.destroy(made[i]);
    world.compact();
    takt::detail::validate(world);
    std::vector<std::uint64_t> masks;
    world.query<const serial>().each_page([&](takt::page page, auto) { masks.push_back(page.mask()); });
    EXPECT_EQ(masks, (std::vector{~std::uint64_t{0}, (std::uint64_t{1} << 26) - 1}));
}

TEST(compact, passes_over_a_slot_that_has_no_generation_left) {
    takt::world world;
    const std::vector<entity> made = populate(world, 3);
    world.storage().generations[1] = takt::detail::dead_bit - 1;
    world.destroy(made[0]);
    const entity last = world.compact()(made[2]);
    EXPECT_EQ(last, made[2]);
    EXPECT_EQ(world.get<const serial>(entity::from_bits(2))->value, 1);
    takt::detail::validate(world);
}

TEST(compact, leaves_the_world_as_it_was_if_memory_runs_out) {
    for (int allowed = 0;; ++allowed) {
        support::limited_memory memory;
        takt::world world({.memory = &memory});
        const std::vector<entity> made = populate(world, 400);
        for (std::size_t i = 0; i != made.size(); ++i) {
            world.add(made[i], std::make_unique<std::size_t>(i));
            world.add(made[i], friendship{made[399 - i], "a day that is long remembered"});
        }
        world.set_resource(friendship{made[5], ""});
        world.destroy(made[0]);

        takt::entity_remap moved;
        memory.fail_after = allowed;
        try {
            moved = world.compact();
        } catch (const std::bad_alloc&) {
            EXPECT_EQ(memory.fail_after, -1);
        }
        memory.fail_after = -1;
        takt::detail::validate(world);
        EXPECT_EQ(world.resource<const friendship>()->with, moved(made[5]));
        for (std::size_t i = 1; i != made.size(); ++i) {
            ASSERT_EQ(**world.get<const std::unique_ptr<std::size_t>>(moved(made[i])), i);
            ASSERT_EQ(world.get<const friendship>(moved(made[i]))->with, moved(made[399 - i]));
        }
        if (moved.size() == 0) continue;
        EXPECT_GT(allowed, 2);
        break;
    }
}

TEST(compact, is_refused_inside_an_observer_or_a_parallel_loop) {
    takt::world world;
    world.on_add<marked>([&] { world.compact(); });
    const entity e = world.spawn(serial{1});
    EXPECT_TRUE(support::violates("inside an observer", [&] { world.add(e, marked{}); }));
    EXPECT_TRUE(
        support::violates("par_each", [&] { world.query<serial>().par_each([&](serial&) { world.compact(); }); }));
}

} // namespace compact_test
