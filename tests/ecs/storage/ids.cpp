#include "ecs/components.hpp"

#include <support/limited_memory.hpp>
#include <support/violation.hpp>

namespace ids_test {
using namespace ecs_support;

TEST(ids, a_shape_fills_its_own_pages_and_its_holes_first) {
    takt::world world;
    std::vector<takt::entity> numbers;
    for (unsigned i = 0; i != 70; ++i) {
        numbers.push_back(world.spawn(number{}, flag{}));
        EXPECT_EQ(world.spawn(other{}).index(), i < 64 ? 64 + i : 128 + i);
        EXPECT_EQ(numbers.back().index(), i < 64 ? i : 64 + i);
    }
    world.destroy(numbers[40]);
    world.destroy(numbers[5]);
    EXPECT_EQ(world.spawn(flag{}, number{}).index(), 5U);
    EXPECT_EQ(world.spawn(number{}, flag{}).index(), 40U);
    EXPECT_EQ(world.spawn(number{}, flag{}).index(), 134U);
}

TEST(ids, an_emptied_page_serves_any_shape) {
    takt::world world;
    world.spawn_many(64, number{});
    world.spawn(flag{});
    world.destroy(world.query<takt::with<number>>());
    const takt::entity e = world.spawn(other{});
    EXPECT_EQ(e.index(), 0U);
    EXPECT_EQ(e.generation(), 2U);
}

TEST(ids, a_bulk_spawn_gives_the_ids_of_single_spawns) {
    takt::world singly;
    takt::world at_once;
    for (takt::world* world : {&singly, &at_once}) {
        const auto made = spawn_numbers(*world, 300);
        for (std::size_t i = 0; i < made.size(); i += 7) world->destroy(made[i]);
    }
    std::vector<takt::entity> made(9'000);
    at_once.spawn_many(made, number{-1});
    for (const takt::entity e : made) ASSERT_EQ(singly.spawn(number{-1}), e);
    EXPECT_EQ(numbers_in(singly), numbers_in(at_once));
}

TEST(ids, a_slot_whose_generation_runs_out_is_never_used_again) {
    for (const bool alone_in_its_page : {true, false}) {
        takt::world world;
        const takt::entity first = world.spawn(number{});
        if (!alone_in_its_page) world.spawn(number{});
        world.destroy(first);
        // As after two thousand million spawns into this slot.
        world.storage().generations[0] = ~std::uint32_t{1};
        const takt::entity last = world.spawn(number{});
        ASSERT_EQ(last.index(), 0U);
        ASSERT_EQ(last.generation(), 0x7FFF'FFFFU);
        world.destroy(last);
        const takt::snapshot retired = world.snapshot();
        for (int round = 0; round != 2; ++round) {
            world.spawn_many(200, number{});
            EXPECT_NE(world.spawn(number{}).index(), 0U);
            world.query<>().each([](takt::entity e) { EXPECT_NE(e.index(), 0U); });
            EXPECT_FALSE(world.alive(first));
            EXPECT_FALSE(world.alive(last));
            world.restore(retired);
        }
    }
}

TEST(ids, running_out_is_a_named_error_that_changes_nothing) {
    takt::world world({.id_limit = 128});
    const auto made = spawn_numbers(world, 100);
    const std::string before = contents(world);
    EXPECT_TRUE(support::violates("run out of entity ids: its limit is 128", [&] { world.spawn_many(29, number{}); }));
    EXPECT_TRUE(support::violates("run out of entity ids", [&] { world.spawn_many(~std::size_t{0}, number{}); }));
    EXPECT_TRUE(support::violates("run out of entity ids", [&] { world.spawn(other{}); }));
    EXPECT_EQ(contents(world), before);
    world.spawn_many(28, number{});
    EXPECT_TRUE(support::violates("run out of entity ids", [&] { world.spawn(number{}); }));
    world.destroy(made[3]);
    EXPECT_EQ(world.spawn(number{}).index(), 3U);
}

TEST(ids, a_negative_count_is_refused_before_memory_is_spent_on_it) {
    support::limited_memory memory;
    takt::world world({.memory = &memory});
    world.spawn_many(64, number{});
    memory.fail_after = 0;
    EXPECT_TRUE(support::violates("run out of entity ids", [&] { world.spawn_many(~std::size_t{0}, number{}); }));
    EXPECT_EQ(world.size(), 64U);
}

TEST(ids, ten_million_entities_work) {
    constexpr std::size_t count = 10'000'000;
    takt::world world;
    world.spawn_many(count - 1, number{1});
    const takt::entity last = world.spawn(number{2});
    EXPECT_EQ(last.index(), count - 1);
    EXPECT_EQ(world.query<const number>().count(), count);
    std::size_t sum = 0;
    world.query<const number>().each_page([&](takt::page, std::span<const number, takt::page::size> values) {
        sum += static_cast<std::size_t>(values.front().value + values.back().value);
    });
    EXPECT_EQ(sum, count / 32 + 1);
    world.add(last, flag{});
    EXPECT_EQ(world.destroy(world.query<takt::without<flag>>()), count - 1);
    EXPECT_EQ(numbers_in(world), std::vector{2});
}

} // namespace ids_test
