#include <swarm/grid.hpp>

#include <takt/app/app.hpp>
#include <takt/jobs/thread_pool.hpp>

#include <gtest/gtest.h>

#include <limits>
#include <set>

namespace rules_test {

using namespace swarm;

/// A launched ship in an empty arena.
class swarm_rules : public testing::Test {
protected:
    swarm_rules() {
        add_game(app, 0);
        app.step();
        hero = world.find("ship");
    }
    takt::entity add_agent(vec2 at, std::uint8_t brood = 0) {
        return world.spawn(position{at}, velocity{}, health{}, agent{brood});
    }
    template <class T>
    std::size_t count() {
        return world.query<takt::with<T>>().count();
    }
    std::uint64_t points() { return world.resource<const score>()->points; }

    takt::app<> app{{.threads = 1}};
    takt::world& world = app.world();
    takt::entity hero;
};

TEST_F(swarm_rules, the_grid_finds_what_a_full_search_finds_also_beyond_its_edge) {
    takt::rng dice{3};
    const auto anywhere = [&] { return vec2{dice.between(-150.f, 150.f), dice.between(-150.f, 150.f)}; };
    for (int i = 0; i < 300; ++i) add_agent(anywhere());
    const auto agents = world.query<const position, const agent>();
    grid cells;
    cells.rebuild(takt::thread_pool(2), agents, 100);

    std::size_t total = 0;
    for (int i = 0; i < 50; ++i) {
        const vec2 at = anywhere();
        const float reach = dice.between(1.f, 60.f);
        std::multiset<takt::entity> found, expected;
        cells.around(at, reach, [&](const grid::item& other) {
            if (length(other.at - at) < reach) found.insert(other.entity);
        });
        for (const auto [e, p, kind] : agents)
            if (length(p - at) < reach) expected.insert(e);
        EXPECT_EQ(found, expected);
        total += expected.size();
    }
    EXPECT_GT(total, 100U);
}

TEST_F(swarm_rules, agents_push_each_other_apart_and_each_brood_bites_the_next) {
    app.set_enabled("steer", false);
    const takt::entity biter = add_agent({300, 0}, 2), bitten = add_agent({304, 0}, 0);
    app.step(5);
    EXPECT_LT(world.get<position>(biter)->x, 300);
    EXPECT_GT(world.get<position>(bitten)->x, 304);
    EXPECT_EQ(world.get<health>(biter)->points, 1);
    EXPECT_LT(world.get<health>(bitten)->points, 1);
}

TEST_F(swarm_rules, a_shot_agent_scores_once_and_is_replaced_by_one_of_its_brood) {
    app.set_enabled("steer", false);
    const takt::entity target = add_agent({150, 0}, 1);
    app.set_input(controls::make({}, {1, 0}, true, false));
    app.step(18);
    EXPECT_FALSE(world.alive(target));
    EXPECT_EQ(points(), 1U);
    EXPECT_EQ(std::get<1>(world.query<const agent>().single()).brood, 1);

    app.set_input(controls{});
    app.step(40);
    EXPECT_EQ(count<shot>(), 0U);
}

TEST_F(swarm_rules, a_nova_needs_the_charge_that_gems_bring) {
    app.set_input(controls{.nova = true});
    app.step(5);
    EXPECT_EQ(count<nova>(), 1U);

    world.spawn(gem{}, position{{100, 0}}, velocity{});
    app.step(50);
    EXPECT_EQ(count<nova>() + count<gem>(), 0U);
    EXPECT_EQ(points(), 50U);
    EXPECT_FLOAT_EQ(world.get<ship>(hero)->charge, 0.02f);
}

TEST_F(swarm_rules, a_wrecked_ship_takes_its_drones_along_and_another_is_launched) {
    EXPECT_EQ(count<drone>(), 3U);
    world.get<health>(hero)->points = 0.001f;
    add_agent({5, 0});
    app.set_enabled("strike", false); // the drones start on top of the ship
    app.step();
    EXPECT_EQ(count<ship>(), 1U) << "it is safe until the player acts";
    app.set_input(controls{.move_x = 1});
    app.step();
    EXPECT_EQ(count<ship>() + count<drone>(), 0U);

    app.step(182);
    EXPECT_EQ(count<ship>(), 1U);
    EXPECT_EQ(count<drone>(), 3U);
    EXPECT_EQ(points(), 0U);
    EXPECT_EQ(world.resource<score>()->best, 1U);
}

TEST_F(swarm_rules, any_number_typed_into_the_inspector_leaves_the_game_running) {
    using limits = std::numeric_limits<float>;
    for (const float odd : {limits::quiet_NaN(), limits::infinity(), -1e30f}) {
        add_agent({odd, odd}, 200);
        world.spawn(position{{odd, 0}}, hazard{odd});
        *world.get<position>(hero) = {{0, odd}};
        app.step(2);
    }
    EXPECT_EQ(count<agent>(), 3U);
}

} // namespace rules_test
