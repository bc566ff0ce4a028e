#include "ecs/components.hpp"

#include <support/limited_memory.hpp>
#include <support/violation.hpp>

#include <memory>

namespace snapshots_test {
using namespace ecs_support;

struct handle {
    std::unique_ptr<int> value;
};
TAKT_TRAITS(handle, takt::trait::transient);

TEST(snapshot, every_way_of_writing_is_undone) {
    takt::world world;
    const auto made = spawn_numbers(world, 5'000);
    const auto all = world.query<number>();
    const takt::entity e = made[4'500];
    world.add(e, large{long_text(1)});
    const std::string before = contents(world);
    const takt::snapshot start = world.snapshot();
    const auto undone = [&](takt::function_ref<void()> write) {
        write();
        const std::string after = contents(world);
        const takt::snapshot changed = world.snapshot();
        world.restore(start);
        const bool back = contents(world) == before;
        world.restore(changed);
        const bool forth = contents(world) == after;
        write();
        world.restore(start);
        return after != before && back && forth && contents(world) == before;
    };
    EXPECT_TRUE(undone([&] { ++world.get<number>(e)->value; }));
    EXPECT_TRUE(undone([&] { ++all.get<number>(e)->value; }));
    EXPECT_TRUE(undone([&] { world.get<large>(e)->value = "short"; }));
    EXPECT_TRUE(undone([&] { all.each([](number& n) { ++n.value; }); }));
    EXPECT_TRUE(undone([&] { all.par_each([](number& n) { ++n.value; }); }));
    EXPECT_TRUE(undone([&] { all.each_page([](takt::page, std::span<number, 64> n) { ++n[0].value; }); }));
    EXPECT_TRUE(undone([&] { ++std::get<1>(*all.begin()).value; }));
    EXPECT_TRUE(undone([&] { world.add(e, number{-1}); }));
    EXPECT_TRUE(undone([&] { world.add(e, text{"of a type that is new"}); }));
    EXPECT_TRUE(undone([&] { world.remove<number>(e); }));
    EXPECT_TRUE(undone([&] { world.destroy(e); }));
    EXPECT_TRUE(undone([&] { world.spawn(number{}); }));
    EXPECT_TRUE(undone([&] { world.spawn_many(5'000, other{}); }));
    EXPECT_TRUE(undone([&] { world.destroy(all); }));
}

TEST(snapshot, outlives_its_world_and_clones_it) {
    takt::snapshot kept;
    std::string expected;
    takt::entity next;
    {
        takt::world world;
        world.destroy(spawn_numbers(world, 100)[30]);
        world.spawn(text{long_text(1)}, large{long_text(2)}, flag{});
        world.set_resource(text{long_text(3)});
        kept = world.snapshot();
        expected = contents(world);
        next = world.spawn(number{});
    }
    takt::world clone;
    clone.spawn_many(10'000, flag{}, other{}); // its types come in another order
    clone.restore(kept);
    EXPECT_EQ(contents(clone), expected);
    EXPECT_EQ(clone.resource<text>()->value, long_text(3));
    EXPECT_EQ(clone.spawn(number{}), next);
}

TEST(snapshot, names_a_type_that_cannot_be_copied_unless_it_is_transient) {
    takt::world world;
    const takt::entity e = world.spawn(number{}, handle{std::make_unique<int>(5)});
    const takt::snapshot start = world.snapshot();
    const takt::entity later = world.spawn(number{}, handle{std::make_unique<int>(6)});
    world.restore(start);
    EXPECT_EQ(*world.get<handle>(e)->value, 5);
    EXPECT_EQ(world.spawn(number{}), later);
    EXPECT_FALSE(world.has<handle>(later));

    world.add(e, std::make_unique<float[]>(1));
    EXPECT_TRUE(support::violates("unique_ptr<float", [&] { (void)world.snapshot(); }));
    EXPECT_TRUE(support::violates("empty snapshot", [&] { world.restore({}); }));
}

TEST(snapshot, costs_the_memory_of_what_changed_and_reuses_it) {
    support::limited_memory memory;
    takt::world world({.memory = &memory});
    std::vector<takt::entity> made(40'000);
    world.spawn_many(made, number{}, other{});
    std::vector<takt::snapshot> ring(10, world.snapshot());
    const std::size_t one = memory.bytes;
    const auto go_round = [&] {
        for (std::size_t i = 0; i != ring.size(); ++i) {
            ++world.get<number>(made[i * 4'000])->value;
            ring[i] = world.snapshot();
        }
        world.restore(ring[3]);
    };
    go_round();
    EXPECT_LT(memory.bytes - one, made.size() * sizeof(number)) << "ten snapshots cost less than one column";
    go_round();
    const std::size_t allocations = memory.allocations;
    go_round();
    EXPECT_EQ(memory.allocations, allocations);
}

TEST(snapshot, does_not_copy_the_pages_that_a_loop_passes_over) {
    support::limited_memory memory;
    takt::world world({.memory = &memory});
    std::vector<takt::entity> made(40'000);
    world.spawn_many(made, number{}, flag{});
    for (std::size_t i = 1; i < made.size() / 2; i += 50) world.destroy(made[i]);
    world.remove<flag>(made[0]);
    const takt::snapshot start = world.snapshot();
    const std::string before = contents(world);
    const std::size_t one = memory.bytes;

    const auto awake = world.query<number, takt::without<flag>>();
    awake.par_each([](number& n) { ++n.value; });
    const takt::snapshot second = world.snapshot();
    awake.each([&](number& n) {
        ++n.value;
        world.remove<flag>(made[640]); // a page that had no match when the loop began
    });
    const takt::snapshot third = world.snapshot();
    EXPECT_LT(memory.bytes - one, made.size() * sizeof(number) / 4);

    const std::string after = contents(world);
    world.restore(start);
    EXPECT_EQ(contents(world), before);
    world.restore(third);
    EXPECT_EQ(contents(world), after);
    EXPECT_EQ(world.get<const number>(made[640])->value, 1);
}

} // namespace snapshots_test
