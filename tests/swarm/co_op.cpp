#include <swarm/game.hpp>

#include <takt/app/app.hpp>
#include <takt/net/seats.hpp>
#include <takt/state/hash.hpp>

#include <gtest/gtest.h>

#include <map>

namespace swarm_co_op_test {

using namespace swarm;

struct co_op : takt::app<> {
    explicit co_op(std::uint32_t agents) : app(takt::options{.threads = 1}) { add_game(*this, agents); }

    std::map<unsigned, takt::entity> ships() {
        std::map<unsigned, takt::entity> found;
        for (const auto [e, each] : world().query<const ship>())
            EXPECT_TRUE(found.emplace(seat_of(world().get<const pilot>(e)), e).second);
        return found;
    }
    void seat(std::size_t number, bool present) { set_input(takt::net::seat{.present = present}, number); }
};

TEST(swarm_co_op, one_player_in_a_match_plays_the_game_of_one_alone) {
    co_op alone(200), seated(200);
    seated.seat(0, true);
    for (std::uint64_t tick = 0; tick != 20; ++tick)
        for (co_op* each : {&alone, &seated}) {
            each->set_input(autopilot(tick));
            each->step();
        }
    EXPECT_EQ(takt::hash(alone), takt::hash(seated));
}

TEST(swarm_co_op, each_present_player_has_a_ship_that_only_they_fly) {
    co_op game(0);
    for (const std::size_t number : {0U, 2U}) game.seat(number, true);
    game.step();
    ASSERT_EQ(game.ships().size(), 2U);
    const auto place = [&](unsigned seat) { return vec2{*game.world().get<const position>(game.ships().at(seat))}; };
    const vec2 first = place(0), third = place(2);
    game.set_input(controls{.move_x = 127, .fire = true}, 2);
    game.step(8);
    EXPECT_EQ(place(0), first);
    EXPECT_GT(place(2).x, third.x + 5);
    EXPECT_EQ(game.world().query<takt::with<shot>>().count(), 3U);

    game.world().resource<score>()->points = 9;
    game.world().get<health>(game.ships().at(2))->points = 0;
    game.step(10);
    EXPECT_EQ(game.ships().size(), 1U) << "a wreck waits";
    game.seat(0, false);
    game.seat(1, true);
    game.step(200);
    EXPECT_EQ(game.ships().size(), 2U);
    EXPECT_FALSE(game.ships().contains(0));
    EXPECT_EQ(game.world().query<takt::with<drone>>().count(), 6U);
    EXPECT_EQ(game.world().resource<const score>()->points, 9U) << "the score lasts while any ship does";
}

TEST(swarm_co_op, an_agent_hunts_the_nearest_ship) {
    co_op game(0);
    for (const std::size_t number : {0U, 1U}) game.seat(number, true);
    game.step();
    *game.world().get<position>(game.ships().at(1)) = {{0, 350}};
    const takt::entity above = game.world().spawn(position{{0, 90}}, velocity{}, health{}, agent{});
    const takt::entity below = game.world().spawn(position{{0, 260}}, velocity{}, health{}, agent{});
    game.step();
    EXPECT_LT(game.world().get<const velocity>(above)->y, 0);
    EXPECT_GT(game.world().get<const velocity>(below)->y, 0);
}

} // namespace swarm_co_op_test
