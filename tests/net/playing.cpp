#include "arena.hpp"
#include "says.hpp"

#include "net/status_board.hpp"
#include <support/violation.hpp>

namespace net_playing_test {

using namespace simulated;
using support::violates;

/// The most steps in a row without a tick, and the most ticks in one step.
std::pair<int, std::uint64_t> roughness(arena& place, const machine& watched, nanoseconds span) {
    std::pair<int, std::uint64_t> worst;
    int still = 0;
    for (const nanoseconds end = place.net.now + span; place.net.now < end;) {
        const std::uint64_t before = watched.app.clock().tick();
        place.step();
        still = watched.app.clock().tick() == before ? still + 1 : 0;
        worst = {std::max(worst.first, still), std::max(worst.second, watched.app.clock().tick() - before)};
    }
    return worst;
}

TEST(net_playing, a_dead_player_stalls_nobody_and_soon_holds_no_button) {
    arena place;
    machine& alive = place.join();
    machine& dead = place.join();
    dead.restlessness = 0;
    dead.pads[0].move = 1;
    place.run(500ms);
    dead.frozen = true;
    const auto x = [&] {
        for (const auto [e, each] : place.truth.app.world().query<const chase::runner>())
            if (each.seat == 1) return each.x;
        return -1;
    };
    const int before = x();
    EXPECT_LE(roughness(place, alive, 2s).first, 2);
    EXPECT_NEAR(x() - before, 17, 3) << "the inputs under way, and a quarter of a second";
    EXPECT_NEAR(place.truth.app.book().replaced, 118, 3);
    place.run(3200ms);
    ASSERT_EQ(alive.heard(client_event::kind::player_left).size(), 1U);
    EXPECT_EQ(alive.heard(client_event::kind::player_left)[0].seat, 1U);
    EXPECT_EQ(place.finish(), "");
}

TEST(net_playing, a_drifting_clock_is_followed_smoothly_and_no_input_is_late) {
    for (const std::int64_t drift : {-10'000, 10'000}) {
        arena place;
        machine& player = place.join({.line = {30ms, 15ms}, .drift = drift});
        place.run(2s);
        const std::uint64_t late = player.status().replaced_inputs;
        EXPECT_EQ(roughness(place, player, 8s), std::pair(2, std::uint64_t{1}));
        EXPECT_EQ(player.status().replaced_inputs, late);
        EXPECT_NEAR(static_cast<double>(player.app.clock().tick()),
                    static_cast<double>(place.truth.app.clock().tick()) + 3, 3);
    }
}

TEST(net_playing, the_input_delay_follows_the_ping_up_and_down) {
    arena place;
    machine& player = place.join();
    place.run(1s);
    EXPECT_EQ(player.status().input_delay, 1U);
    player.client->set_trouble({.delay = 200ms});
    place.run(5s);
    EXPECT_EQ(player.status().input_delay, 6U);
    EXPECT_NEAR(static_cast<double>(player.status().ping / 1ms), 235, 20);
    const std::uint64_t late = player.status().replaced_inputs;
    player.client->set_trouble({});
    EXPECT_LE(roughness(place, player, 10s).first, 2);
    EXPECT_EQ(player.status().input_delay, 1U);
    EXPECT_EQ(player.status().replaced_inputs, late);
}

TEST(net_playing, loss_is_measured_and_hardly_makes_an_input_late) {
    arena place;
    machine& player = place.join();
    player.client->set_trouble({.delay = 60ms, .jitter = 10ms, .loss = 0.3F});
    place.run(5s);
    const std::uint64_t late = player.status().replaced_inputs;
    place.run(5s);
    EXPECT_NEAR(player.status().loss_up, 0.3, 0.12);
    EXPECT_NEAR(player.status().loss_down, 0.3, 0.12);
    EXPECT_LE(player.status().replaced_inputs - late, 3U);
    EXPECT_EQ(place.finish(), "");
}

TEST(net_playing, lockstep_and_spectators_take_no_snapshot_and_show_only_true_states) {
    arena place;
    machine& guessing = place.join({.line = {.delay = 50ms}});
    machine& lockstep = place.join({.options = {.window = 0}, .line = {.delay = 50ms}});
    machine& spectator = place.join({.options = {.players = 0}});
    for (int i = 0; i != 300; ++i) {
        place.step();
        for (const machine* each : {&lockstep, &spectator})
            ASSERT_EQ(takt::hash(each->app), place.truth.hashes.at(each->app.clock().tick()));
    }
    EXPECT_LE(roughness(place, lockstep, 2s).first, 3);
    EXPECT_GT(lockstep.status().input_delay, 6U);
    EXPECT_EQ(lockstep.status().snapshots + spectator.status().snapshots + lockstep.status().rollbacks, 0U);
    EXPECT_GT(guessing.status().rollbacks, 10U);
    EXPECT_GT(guessing.status().rollback_depth, 0U);
    EXPECT_EQ(place.finish(), "");
}

TEST(net_playing, a_right_guess_costs_no_rollback_and_a_predictor_changes_the_guess) {
    arena place;
    machine& player = place.join({.line = {.delay = 50ms}});
    place.join().restlessness = 0;
    place.run(1s);
    const std::uint64_t before = player.status().rollbacks;
    place.run(1s);
    EXPECT_EQ(player.status().rollbacks, before) << "its own inputs are never guessed";
    player.client->predict_with([](chase::pad last) { return chase::pad{last.move, !last.fire}; });
    place.run(1s);
    EXPECT_GT(player.status().rollbacks, before + 20);
    EXPECT_EQ(place.finish(), "");
}

TEST(net_playing, eight_players_get_under_1300_bytes_a_second) {
    arena place;
    machine& first = place.join({.line = {.delay = 50ms}});
    place.join({.options = {.players = 7}});
    const std::uint64_t before = first.status().bytes_received;
    place.run(2s);
    EXPECT_NEAR(inner::status_board::of(first.app).bytes_down_a_second, 1150, 200) << "what an inspector shows";
    EXPECT_LT((first.status().bytes_received - before) / 2, 1300U);
}

TEST(net_playing, a_match_ends_when_most_ask_and_a_last_tick_ends_one_client) {
    arena place;
    machine& first = place.join();
    machine& second = place.join();
    machine& brief = place.join({.options = {.last_tick = 150}});
    first.client->end_match();
    ASSERT_TRUE(place.run_until([&] { return brief.client->ended(); }));
    EXPECT_EQ(takt::hash(brief.app), place.truth.hashes.at(150));
    EXPECT_TRUE(says(place.join({.options = {.last_tick = 150}}).failure, "past this client's last tick"));
    EXPECT_TRUE(first.plays() && second.plays());
    brief.client.reset();
    EXPECT_EQ(place.finish(), "");
    EXPECT_EQ(first.heard(client_event::kind::ended).at(0).tick, place.truth.app.clock().tick());
    EXPECT_FALSE(first.client->send_order({}));
    place.run(100ms);
    EXPECT_TRUE(place.relay->matches.empty() && place.relay->callers.empty());
}

TEST(net_playing, a_client_leaves_no_seat_input_or_order_in_its_app) {
    arena place;
    machine& alone = place.join({.options = {.window = 0}});
    ASSERT_TRUE(alone.client->send_order({1, "once"}));
    ASSERT_TRUE(place.run_until([&] { return !alone.app.book().orders.empty(); }));
    alone.client.reset();
    std::size_t left_over = 1;
    alone.app.on_tick(
        "count", [&](takt::net::seats seats, takt::input<chase::pad> pads, takt::net::orders<chase::order> orders) {
            left_over = seats.size() + pads.size() + orders.size();
        });
    alone.app.step();
    EXPECT_EQ(left_over, 0U);
    EXPECT_EQ(alone.app.book().orders.size(), 1U);
}

TEST(net_playing, orders_past_a_limit_are_errors_and_the_others_arrive) {
    arena place;
    machine& player = place.add();
    EXPECT_TRUE(says(player.client->send_order({0, std::string(1017, 'x')}).error().cause, "the limit is 1,024"));
    for (std::uint32_t i = 0; i != 64; ++i)
        ASSERT_TRUE(player.client->send_order({i, std::string(i == 0 ? 1016 : 100, 'x')}));
    EXPECT_TRUE(says(player.client->send_order({}).error().cause, "64 are waiting"));
    place.run(1s);
    EXPECT_LT(place.truth.app.book().orders.size(), 64U) << "they are spread out";
    place.run(2s);
    EXPECT_EQ(player.app.book().orders.size(), 64U);
    EXPECT_TRUE(player.client->send_order({}));
}

TEST(net_playing, misuse_is_a_named_violation) {
    arena place;
    const auto begin = [&](const setup& given) { return [&place, given] { place.add(given); }; };
    EXPECT_TRUE(violates("at most 8 players", begin({.options = {.players = 9}})));
    EXPECT_TRUE(violates("1 to 64 seats", begin({.options = {.seats = 65}})));
    EXPECT_TRUE(violates("100 bytes", begin({.options = {.key = std::string(101, 'k')}})));
    EXPECT_TRUE(violates("window is at most", begin({.options = {.window = 129}})));
    EXPECT_TRUE(violates("input delay", begin({.options = {.min_input_delay = 7}})));
    EXPECT_TRUE(violates("240 ticks", begin({.tick_rate = 241})));
    machine& player = place.join();
    EXPECT_TRUE(
        violates("reads input<", [&] { takt::net::client<chase::pad>(player.app, player.socket, player.time); }));
    EXPECT_TRUE(violates("one client at a time", [&] { chase::client(player.app, player.socket, player.time); }));
    EXPECT_TRUE(violates("own players", [&] { (void)player.client->send_order({}, 1); }));
    EXPECT_TRUE(violates("added loss", [&] { player.client->set_trouble({.loss = 1}); }));
    player.app.step();
    EXPECT_TRUE(violates("nothing else may step", [&] { player.update(); }));
}

} // namespace net_playing_test
