#include "ecs/components.hpp"

#include <support/violation.hpp>

#include <memory>
#include <optional>
#include <thread>

namespace commands_test {
using namespace ecs_support;

TEST(commands, apply_afterwards_in_the_order_recorded) {
    takt::world world;
    const takt::entity e = world.spawn(number{0});
    world.defer([&](takt::commands commands) {
        commands.add(e, other{1});
        commands.remove<other>(e);
        commands.remove<number>(e);
        commands.add(e, number{2});
        commands.add(e, number{3});
        commands.spawn(number{4});
        EXPECT_EQ(numbers_in(world), std::vector{0});
    });
    EXPECT_FALSE(world.has<other>(e));
    EXPECT_EQ(numbers_in(world), (std::vector{3, 4}));
}

TEST(commands, do_nothing_to_an_entity_that_has_died) {
    takt::world world;
    const takt::entity e = spawn_numbers(world, 2)[1];
    world.defer([&](takt::commands commands) {
        commands.destroy(e);
        commands.spawn(number{7}); // into the same slot
        commands.add(e, number{8});
        commands.add(e, fragile(1));
        commands.remove<number>(e);
        commands.destroy(e);
    });
    EXPECT_EQ(numbers_in(world), (std::vector{0, 7}));
    EXPECT_EQ(fragile::living, 0);
}

TEST(commands, carry_any_component) {
    struct alignas(128) aligned {
        int value;
    };
    using huge = std::array<char, 50'000>;
    takt::world world;
    const takt::entity e = world.spawn();
    world.defer([&](takt::commands commands) {
        for (int i = 0; i != 100; ++i) {
            commands.add(e, aligned{i});
            commands.add(e, std::make_unique<int>(i));
        }
        commands.add(e, huge{'x'});
    });
    EXPECT_EQ(world.get<aligned>(e)->value, 99);
    EXPECT_EQ(**world.get<std::unique_ptr<int>>(e), 99);
    EXPECT_EQ(world.get<huge>(e)->front(), 'x');
}

TEST(commands, on_a_query_act_on_what_matches_when_applied) {
    takt::world world;
    spawn_numbers(world, 3);
    world.defer([&](takt::commands commands) {
        commands.spawn(number{3}, flag{});
        commands.add(world.query<takt::with<number>>(), other{1});
        commands.remove<other>(world.query<takt::with<flag>>());
        commands.destroy(world.query<takt::with<other>>());
    });
    EXPECT_EQ(numbers_in(world), std::vector{3});
}

TEST(commands, are_dropped_without_a_leak_when_something_throws) {
    takt::world world;
    const auto record = [](takt::commands commands) {
        for (int i = 0; i != 5; ++i) commands.spawn(fragile(i), text{long_text(i)});
    };
    const auto throw_at_once = [&](takt::commands commands) {
        record(commands);
        throw std::runtime_error("recording");
    };
    EXPECT_THROW(world.defer(throw_at_once), std::runtime_error);
    EXPECT_EQ(world.size(), 0U);
    EXPECT_EQ(fragile::living, 0);
    const auto throw_when_applied = [&](takt::commands commands) {
        record(commands);
        fragile::throw_after = 2;
    };
    EXPECT_THROW(world.defer(throw_when_applied), std::runtime_error);
    EXPECT_LT(world.size(), 5U);
    EXPECT_EQ(static_cast<std::size_t>(fragile::living), world.size());
}

TEST(commands, refuse_a_thread_outside_their_path_and_a_spent_pending) {
    takt::world world;
    takt::pending spent;
    world.defer([&](takt::commands commands) {
        spent = commands.spawn();
        std::thread([&] {
            EXPECT_TRUE(support::violates("record only while their system runs", [&] { commands.spawn(); }));
        }).join();
    });
    EXPECT_TRUE(support::violates("before they are applied",
                                  [&] { world.defer([&](takt::commands commands) { commands.destroy(spent); }); }));
    EXPECT_EQ(world.size(), 1U);
}

} // namespace commands_test
