#include "../components.hpp"

#include <takt/jobs/thread_pool.hpp>

#include <memory>

namespace ecs_editing_test {
using namespace ecs_support;

TEST(commands_edit, applies_in_serial_order_from_any_number_of_threads) {
    for (const unsigned threads : {1U, 4U}) {
        takt::thread_pool pool(threads);
        takt::world world({.pool = &pool});
        spawn_numbers(world, 5000);
        const takt::entity log = world.spawn(std::vector<int>{});
        world.defer([&](takt::commands commands) {
            world.query<const number>().par_each([&](const number& n) {
                commands.edit<std::vector<int>>(log, [n](std::vector<int>& seen) { seen.push_back(n.value); });
            });
        });
        EXPECT_EQ(*world.get<const std::vector<int>>(log), numbers_in(world));
    }
}

TEST(commands_edit, sees_the_commands_before_it_and_skips_what_is_dead_or_missing) {
    takt::world world;
    const auto made = spawn_numbers(world, 3);
    int replaced = 0;
    world.on_replace<number>([&] { ++replaced; });
    const auto share = std::make_shared<int>(10);
    const auto raise = [share](number& n) { n.value += *share; };
    world.defer([&](takt::commands commands) {
        commands.destroy(made[0]);
        const takt::pending successor = commands.spawn(number{5});
        commands.remove<number>(made[1]);
        for (const takt::entity e : {made[0], made[1], made[2], takt::entity{}}) commands.edit<number>(e, raise);
        commands.edit<number>(successor, raise);
        commands.edit<number>(takt::pending{}, raise);
        commands.edit<text>(made[2], [](text&) { FAIL(); });
    });
    EXPECT_EQ(numbers_in(world), (std::vector{15, 12}));
    EXPECT_EQ(replaced, 0);
    EXPECT_EQ(share.use_count(), 2);
}

TEST(commands_edit, drops_the_rest_when_one_throws_and_follows_one_that_changes_the_world) {
    takt::world world;
    const auto made = spawn_numbers(world, 200);
    const auto share = std::make_shared<int>();
    const auto record = [&](takt::commands commands) {
        for (const takt::entity e : made)
            commands.edit<number>(e, [&, share](number& n) {
                if (n.value == 1) world.destroy(made[2]);
                if (n.value == 3) world.spawn_many(9000, other{});
                if (n.value == 5) throw std::runtime_error("edit");
                n.value = -1;
            });
    };
    EXPECT_THROW(world.defer(record), std::runtime_error);
    const std::vector<int> now = numbers_in(world);
    EXPECT_EQ(std::vector(now.begin(), now.begin() + 6), (std::vector{-1, -1, -1, -1, 5, 6}));
    EXPECT_EQ(share.use_count(), 1);
}

TEST(commands_spawn_many, gives_what_single_spawns_would) {
    takt::world one_by_one;
    takt::world at_once;
    int heard = 0;
    at_once.on_add<text>([&] { ++heard; });
    for (int i = 0; i != 150; ++i) one_by_one.spawn(number{1}, text{long_text(1)});
    at_once.defer([](takt::commands commands) {
        commands.spawn_many(150, number{1}, text{long_text(1)});
        commands.spawn_many(0, number{2});
    });
    EXPECT_EQ(contents(at_once), contents(one_by_one));
    EXPECT_EQ(heard, 150);
}

TEST(remove, takes_several_types_from_an_entity_in_the_order_named) {
    takt::world world;
    std::string heard;
    world.on_remove<number>([&] { heard += 'n'; });
    world.on_remove<text>([&] { heard += 't'; });
    const takt::entity a = world.spawn(number{1}, text{}, flag{});
    const takt::entity b = world.spawn(number{1}, text{}, flag{});
    EXPECT_TRUE((world.remove<text, other, number>(a)));
    EXPECT_FALSE((world.remove<text, number>(a)));
    world.defer([&](takt::commands commands) { commands.remove<number, text>(b); });
    EXPECT_EQ(heard, "tnnt");
    EXPECT_EQ(world.query<takt::with<flag>>().count(), 2U);
}

TEST(remove, takes_several_types_from_all_that_matched_before_the_first_went) {
    for (const bool observed : {false, true}) {
        takt::world world;
        if (observed) world.on_remove<other>([] {});
        world.spawn_many(100, number{1}, other{2});
        world.spawn_many(10, number{1});
        world.spawn_many(7, other{2}, flag{});
        EXPECT_EQ((world.remove<number, text, other>(world.query<number>())), 110U);
        EXPECT_EQ((world.query<takt::any_of<number, other>>().count()), 7U);
        world.defer([&](takt::commands commands) { commands.remove<flag, other>(world.query<other>()); });
        EXPECT_TRUE((world.query<takt::any_of<flag, other>>().empty()));
    }
}

} // namespace ecs_editing_test
