#include "ecs/family.hpp"

#include <takt/jobs/thread_pool.hpp>

#include <support/violation.hpp>

namespace linking_commands_test {

using namespace family;

TEST(linking_commands, a_pending_entity_takes_components_links_and_a_place_in_a_field) {
    takt::world world;
    const entity ship = world.spawn(aim{{}, {entity{}}});
    const entity last = spawn_child(world, ship);
    world.defer([&](takt::commands commands) {
        const takt::pending gun = commands.spawn(aim{});
        const takt::pending shell = commands.spawn();
        commands.add(shell, number{5});
        commands.link<child_of>(gun, ship, last);
        commands.link<owned_by>(shell, gun);
        commands.assign<aim>(gun, &aim::at, shell);
        commands.assign<aim>(ship, [](aim& value) -> entity& { return value.others[0]; }, gun);
        commands.unlink<child_of>(last);
        commands.clone(gun, number{6});
        EXPECT_EQ(world.size(), 2U);
    });
    const entity gun = world.get<const aim>(ship)->others[0];
    const entity shell = world.get<const aim>(gun)->at;
    const entity_list guns = sources(world, ship);
    ASSERT_EQ(guns.size(), 2U);
    EXPECT_EQ(guns[0], gun);
    EXPECT_EQ(world.get<const number>(guns[1])->value, 6);
    EXPECT_EQ(world.get<const number>(shell)->value, 5);
    EXPECT_EQ(world.target<owned_by>(shell), gun);
}

TEST(linking_commands, do_nothing_for_what_has_died_or_never_was) {
    takt::world world;
    const entity bare = world.spawn();
    world.defer([&](takt::commands commands) {
        const takt::pending brief = commands.spawn(aim{});
        commands.destroy(brief);
        commands.link<child_of>(bare, brief);
        commands.assign<aim>(brief, &aim::at, bare);
        commands.assign<aim>(bare, &aim::at, brief);
        commands.add(takt::pending{}, number{});
        commands.add(commands.clone(brief), number{});
    });
    EXPECT_EQ(world.size(), 1U);
    EXPECT_FALSE(world.target<child_of>(bare) || world.has<aim>(bare) || world.has<number>(bare));
}

TEST(linking_commands, a_pending_entity_cannot_be_kept) {
    takt::world world;
    takt::pending kept;
    world.defer([&](takt::commands commands) { kept = commands.spawn(); });
    EXPECT_TRUE(support::violates("pending entity",
                                  [&] { world.defer([&](takt::commands commands) { commands.destroy(kept); }); }));
}

entity_list shells_fired_in_parallel(unsigned threads) {
    takt::thread_pool pool(threads);
    takt::world world({.pool = &pool});
    world.spawn_many(1500, aim{});
    world.defer([&](takt::commands commands) {
        const takt::pending salvo = commands.spawn(takt::name{"salvo"});
        world.query<const aim>().par_each([&](entity gun, const aim&) {
            const takt::pending shell = commands.spawn();
            commands.link<child_of>(shell, salvo);
            commands.link<owned_by>(shell, gun);
            commands.assign<aim>(gun, &aim::at, shell);
        });
    });
    entity_list shells;
    for (const auto [gun, loaded] : world.query<const aim>()) {
        EXPECT_EQ(world.target<owned_by>(loaded.at), gun);
        shells.push_back(loaded.at);
    }
    EXPECT_EQ(sources(world, world.find("salvo")), shells);
    return shells;
}

TEST(linking_commands, give_one_result_inside_par_each) {
    EXPECT_EQ(shells_fired_in_parallel(1), shells_fired_in_parallel(4));
}

} // namespace linking_commands_test
