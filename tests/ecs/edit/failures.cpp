#include "ecs/components.hpp"

#include <support/limited_memory.hpp>

namespace failures_test {
using namespace ecs_support;

struct scene {
    explicit scene(support::limited_memory& memory) : world({.memory = &memory}) {
        source.spawn_many(4'200, number{1}, fragile(1));
        source.spawn(large{"far"}, flag{});
        foreign = source.snapshot();
        world.spawn_many(70, other{1}, fragile(2), large{"gone"});
        earlier = world.snapshot();
        world.destroy(world.query<>());
        world.shrink_to_fit();
        first = spawn_numbers(world, 100)[0];
    }

    /// What it holds, and the ids that it would hand out next.
    std::string state() {
        takt::world copy;
        copy.restore(world.snapshot());
        copy.spawn(number{});
        copy.spawn(other{});
        return contents(copy);
    }

    takt::world source;
    takt::world world;
    takt::snapshot foreign;
    takt::snapshot earlier;
    takt::entity first;
};

using change = void (*)(scene&);
const change all_or_nothing[] = {
    [](scene& s) { s.world.spawn(text{"a"}, fragile(1), large{"b"}, flag{}); },
    [](scene& s) { s.world.spawn_many(4'100, number{}, fragile(1)); },
    [](scene& s) { s.world.add(s.first, fragile(1)); },
    [](scene& s) { s.world.add(s.world.query<>(), fragile(1)); },
    [](scene& s) { s.world.restore(s.earlier); },
    [](scene& s) { s.world.restore(s.foreign); },
};

TEST(failure, of_each_allocation_in_turn_leaves_the_world_as_it_was) {
    for (const change& operation : all_or_nothing) {
        SCOPED_TRACE(&operation - all_or_nothing);
        support::limited_memory memory;
        scene here(memory);
        const std::string before = here.state();
        int failures = 0;
        for (bool done = false; !done;) {
            memory.fail_after = failures / 4; // what was allocated before a failure may be kept for the next try
            try {
                operation(here);
                done = true;
            } catch (const std::bad_alloc&) {
                ++failures;
                ASSERT_EQ(here.state(), before) << "after failure " << failures;
            }
            memory.fail_after = -1;
        }
        EXPECT_GT(failures, 0);
        scene undisturbed(memory);
        operation(undisturbed);
        EXPECT_EQ(here.state(), undisturbed.state());
    }
    EXPECT_EQ(fragile::living, 0);
}

TEST(failure, of_a_constructor_leaves_the_world_as_it_was) {
    for (const change& operation : all_or_nothing) {
        SCOPED_TRACE(&operation - all_or_nothing);
        support::limited_memory memory;
        scene here(memory);
        const std::string before = here.state();
        int failures = 0;
        for (const int copies : {0, 1, 2, 40, 69}) {
            fragile::throw_after = copies;
            try {
                operation(here);
                break;
            } catch (const std::runtime_error&) {
                ++failures;
                ASSERT_EQ(here.state(), before) << "after " << copies << " copies";
            }
        }
        fragile::throw_after = -1;
        EXPECT_GT(failures, 0);
    }
    EXPECT_EQ(fragile::living, 0);
}

TEST(failure, of_each_allocation_in_a_first_snapshot_or_commands_leaks_nothing) {
    bool done = false;
    for (int allowed = 0; !done; ++allowed) {
        support::limited_memory memory;
        memory.fail_after = allowed;
        try {
            takt::world world({.memory = &memory});
            try {
                world.defer([](takt::commands commands) {
                    for (int i = 0; i != 70; ++i) commands.spawn(number{i}, fragile(i), large{long_text(i)});
                });
                world.restore(world.snapshot());
                done = true;
            } catch (const std::bad_alloc&) {
                memory.fail_after = -1;
            }
            // Each command is whole or has not happened.
            ASSERT_EQ((world.query<const number, const fragile, const large>().count()), world.size());
            const std::string before = contents(world);
            const takt::snapshot now = world.snapshot();
            world.destroy(world.query<>());
            memory.fail_after = -1;
            world.restore(now);
            ASSERT_EQ(contents(world), before);
        } catch (const std::bad_alloc&) {
            ASSERT_EQ(memory.bytes, 0U);
        }
        ASSERT_EQ(fragile::living, 0);
    }
}

} // namespace failures_test
