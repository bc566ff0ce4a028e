#include "ecs/family.hpp"

#include <support/violation.hpp>

#include <stdexcept>
#include <utility>

namespace observers_test {

using namespace family;

struct observers : testing::Test {
    observers() {
        world.on_add<number>(note("+"));
        world.on_replace<number>(note("="));
        world.on_remove<number>(note("-"));
    }

    struct noter {
        std::string* log;
        const char* sign;
        void operator()(entity, const number& n) const { *log += sign + std::to_string(n.value) + " "; }
    };
    noter note(const char* sign) { return {&log, sign}; }
    std::string heard() { return std::exchange(log, {}); }

    std::string log;
    takt::world world;
};

TEST_F(observers, hear_of_every_way_to_add_replace_and_remove) {
    const entity e = world.spawn(number{1});
    world.add(e, number{2});
    world.get<number>(e)->value = 3;
    world.remove<number>(e);
    world.remove<number>(e);
    EXPECT_EQ(heard(), "+1 =2 -3 ");
    world.spawn_many(2, number{4});
    world.add(world.query<>(), number{5});
    world.remove<number>(world.query<>());
    EXPECT_EQ(heard(), "+4 +4 +5 =5 =5 -5 -5 -5 ");
    world.defer([&](takt::commands commands) { commands.add(e, number{6}); });
    world.destroy(world.query<>());
    EXPECT_EQ(heard(), "+6 -6 ");
}

TEST_F(observers, hear_the_next_spawn_into_a_page_that_was_being_filled) {
    takt::world unwatched;
    unwatched.spawn(number{1});
    unwatched.spawn(number{2});
    int heard = 0;
    unwatched.on_add<number>([&] { ++heard; });
    unwatched.spawn(number{3});
    unwatched.spawn(number{4});
    EXPECT_EQ(heard, 2);
}

TEST_F(observers, run_in_the_order_connected_until_disconnected) {
    takt::connection second = world.on_add<number>(note("b"));
    world.on_add<number>(note("c"));
    world.on_add<aim>([&] { log += "aim "; });
    world.spawn(aim{}, number{1});
    second.disconnect();
    world.spawn(number{2}, aim{});
    EXPECT_EQ(heard(), "aim +1 b1 c1 +2 c2 aim ");
}

TEST_F(observers, a_destroy_is_announced_downwards_and_carried_out_upwards) {
    const entity root = world.spawn(number{1});
    spawn_child(world, spawn_child(world, root, 2), 3);
    spawn_child(world, root, 4);
    heard();
    world.on_destroy([&](entity e) { note("x")(e, *world.get<const number>(e)); });
    world.destroy(root);
    EXPECT_EQ(heard(), "x1 x2 x3 -3 -2 x4 -4 -1 ");
}

TEST_F(observers, may_change_the_world) {
    world.on_add<number>([](entity e, const number& n, takt::world& in) {
        if (n.value > 0) spawn_child(in, e, n.value - 1);
        if (n.value < 0) in.destroy(e);
    });
    world.on_add<number>(note("late"));
    world.spawn(number{2});
    EXPECT_EQ(heard(), "+2 +1 +0 late0 late1 late2 ");
    EXPECT_FALSE(world.alive(world.spawn(number{-1})));
    EXPECT_EQ(heard(), "+-1 --1 ");
}

TEST_F(observers, a_removal_is_heard_once_whatever_its_observer_does) {
    world.on_remove<number>([](entity e, const number&, takt::world& in) {
        in.remove<number>(e);
        in.destroy(in.target<child_of>(e));
        in.destroy(e);
    });
    world.remove<number>(spawn_child(world, world.spawn(number{1}), 2));
    EXPECT_EQ(heard(), "+1 +2 -2 -1 ");
    world.destroy(spawn_child(world, world.spawn(number{3}), 4));
    EXPECT_EQ(heard(), "+3 +4 -4 -3 ");
    EXPECT_EQ(world.size(), 0U);
}

TEST_F(observers, what_a_dying_entity_gains_is_removed_with_notice) {
    world.on_remove<aim>([](entity e, const aim&, takt::world& in) {
        in.add(e, number{1});
        spawn_child(in, e, 2);
    });
    world.destroy(world.spawn(aim{}));
    EXPECT_EQ(heard(), "+1 +2 -2 -1 ");
    EXPECT_EQ(world.size(), 0U);
}

TEST_F(observers, may_rescue_a_child) {
    const entity parent = world.spawn();
    const entity child = spawn_child(world, parent);
    world.on_destroy([&] { world.unlink<child_of>(child); });
    world.destroy(parent);
    EXPECT_TRUE(world.alive(child));
}

TEST_F(observers, an_exception_leaves_the_world_usable) {
    const entity parent = world.spawn(number{1});
    const entity child = spawn_child(world, parent, 2);
    takt::connection failing = world.on_remove<number>([] { throw std::runtime_error("no"); });
    EXPECT_THROW(world.destroy(parent), std::runtime_error);
    EXPECT_EQ(sources(world, parent), entity_list{child});
    failing.disconnect();
    EXPECT_TRUE(world.destroy(parent));
    EXPECT_EQ(world.size(), 0U);
}

TEST_F(observers, do_not_hear_a_restore_and_cannot_start_one) {
    const takt::snapshot empty = world.snapshot();
    world.spawn(number{1});
    world.restore(empty);
    EXPECT_EQ(heard(), "+1 ");
    world.on_add<number>([&] { world.restore(empty); });
    EXPECT_TRUE(support::violates("inside an observer", [&] { world.spawn(number{2}); }));
}

} // namespace observers_test
