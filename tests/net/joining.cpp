#include "arena.hpp"
#include "says.hpp"

#include <support/scratch_folder.hpp>

#include <takt/base/detail/file.hpp>

namespace net_joining_test {

using namespace simulated;
using kind = client_event::kind;

constexpr unsigned many_rocks = 8000;

/// Lockstep has no snapshot that could undo it.
constexpr auto lockstep = [] { return setup{.options = {.window = 0}}; };
void corrupt(machine& victim, std::uint64_t weight = 5) {
    victim.app.world().query<chase::rock>().each([&](chase::rock& each) { each.weight = weight; });
}

TEST(net_joining, a_late_player_downloads_with_progress_while_the_others_play_on) {
    arena place(0, {}, many_rocks);
    const quality far_away{50ms, 5ms, 0.05F};
    machine& first = place.join({.line = far_away});
    const nanoseconds began = place.net.now;
    const std::uint64_t tick = first.app.clock().tick();
    machine& late = place.add({.line = far_away});
    std::vector<float> progress;
    ASSERT_TRUE(place.run_until([&] {
        if (late.status().state == client_state::downloading) progress.push_back(late.status().progress);
        return late.plays();
    }));
    EXPECT_LT(place.net.now - began, 2s);
    EXPECT_TRUE(std::ranges::is_sorted(progress));
    EXPECT_TRUE(std::ranges::any_of(progress, [](float part) { return part > 0 && part < 1; }));
    EXPECT_NEAR(static_cast<double>(first.app.clock().tick() - tick),
                static_cast<double>((place.net.now - began) / 1ms) * 0.06, 4);
    EXPECT_EQ(place.finish(), "");
}

TEST(net_joining, another_client_takes_over_when_the_sender_of_a_save_dies) {
    int chunks = 0;
    arena place(0, {}, many_rocks);
    machine& sender = place.join();
    place.join();
    machine& late = place.add({.options = {.players = 0}});
    place.net.tap = [&](channel, std::string_view bytes) {
        if (bytes.size() > 1000 && ++chunks == 20) sender.frozen = sender.socket.unplugged = true;
    };
    ASSERT_TRUE(place.run_until(
        [&] { return late.status().state == client_state::downloading && late.status().progress > 0; }));
    place.run(100ms);
    ASSERT_FALSE(late.plays());
    ASSERT_TRUE(place.run_until([&] { return late.plays(); }, 2s));
    EXPECT_TRUE(says(place.log, "client 2 is asked for a save"));
    EXPECT_EQ(place.finish(), "");
}

TEST(net_joining, the_save_of_a_sender_that_is_out_of_step_is_not_used) {
    arena place;
    machine& sender = place.join({.options = {.hash_period = 600, .window = 0}});
    place.join();
    place.join();
    corrupt(sender);
    machine& late = place.join();
    EXPECT_TRUE(says(place.log, "client 1 gave no save: its sender was out of step"));
    EXPECT_TRUE(late.heard(kind::desync).empty());
    EXPECT_EQ(place.finish(), "");
}

TEST(net_joining, a_save_past_a_limit_is_refused_with_the_reason) {
    arena small(0, {.max_save_size = 2000}, 1000);
    machine& first = small.join();
    EXPECT_TRUE(says(small.join().failure, "compressed, and the relay's limit is 2000"));
    EXPECT_TRUE(first.plays());

    arena place(0, {}, 1000);
    place.follows_truth = false;
    corrupt(place.join(lockstep()));
    machine& modest = place.join({.options = {.schema = takt::save_schema().limit_memory(4000)}});
    EXPECT_TRUE(says(modest.failure, "unpacks to more than 4000 bytes"));
    EXPECT_EQ(takt::hash(modest.app), takt::hash(chase::game()));
}

TEST(net_joining, a_dropped_player_comes_back_to_the_same_seats_without_a_save) {
    arena place(0, {.timeout = 1s});
    machine& stays = place.join();
    machine& drops = place.join({.options = {.players = 2, .timeout = 1s}});
    place.run(200ms);
    drops.socket.unplugged = true;
    ASSERT_TRUE(drops.client->send_order({1, "sent into the void"}, 1));
    place.run(1500ms);
    EXPECT_EQ(drops.status().state, client_state::reconnecting);
    EXPECT_EQ(place.join().client->local_seats()[0], 3U);
    place.log.clear();
    drops.socket.unplugged = false;
    ASSERT_TRUE(place.run_until([&] { return stays.status().players == 4; }));
    EXPECT_TRUE(says(place.log, "is back in seat 1 2"));
    EXPECT_FALSE(says(place.log, "save"));
    EXPECT_EQ(drops.heard(kind::connection_lost).size(), 1U);
    EXPECT_EQ(place.finish(), "");
    EXPECT_EQ(stays.app.book().returns, 2U);
    EXPECT_EQ(stays.app.book().orders.size(), 1U);
}

TEST(net_joining, a_restarted_program_takes_its_seat_with_the_token_until_that_expires) {
    arena place(0, {.timeout = 1s, .seat_hold = 1s});
    place.join();
    machine& old = place.join();
    place.run(200ms);
    const client_options again{.token = old.client->token()};
    machine& restarted = place.join({.options = again});
    EXPECT_EQ(restarted.client->local_seats()[0], 1U);
    EXPECT_TRUE(says(old.failure, "another connection has taken this client's place"));
    restarted.frozen = true;
    place.run(2200ms);
    EXPECT_TRUE(says(place.join({.options = again}).failure, "no longer holds this client's place"));
    EXPECT_TRUE(says(place.join({.options = {.token = "abc"}}).failure, "token is not one"));
    EXPECT_EQ(place.join().client->local_seats()[0], 1U);
    EXPECT_EQ(place.finish(), "");
}

TEST(net_joining, the_clock_waits_for_a_lone_player_and_a_match_without_state_gives_up_its_name) {
    arena place(0, {.timeout = 1s});
    machine& lone = place.join({.options = {.timeout = 1s}});
    place.run(200ms);
    lone.socket.unplugged = true;
    place.run(5s);
    EXPECT_LT(place.truth.app.clock().tick(), 100U);
    lone.socket.unplugged = false;
    ASSERT_TRUE(place.run_until([&] { return lone.app.book().returns == 1; }));

    lone.frozen = true;
    place.follows_truth = false;
    machine& next = place.join();
    EXPECT_TRUE(next.plays());
    EXPECT_LT(next.app.clock().tick(), 20U) << "a new match";
}

TEST(net_joining, a_client_fails_with_a_reason_once_the_relay_is_gone) {
    arena place;
    place.follows_truth = false;
    machine& early = place.add({.options = {.players = 0, .timeout = 1s, .patience = 2s}});
    place.run(1s);
    machine& player = place.join({.options = {.timeout = 1s, .patience = 2s}});
    ASSERT_TRUE(place.run_until([&] { return early.plays(); })) << "a spectator waits for the match";
    early.socket.unplugged = player.socket.unplugged = true;
    place.relay.emplace(place.net.relay, place.time, takt::net::relay_options());
    place.run(1100ms);
    player.socket.unplugged = false;
    place.run(4s);
    EXPECT_EQ(early.failure, "cannot get back into the match: the relay does not answer");
    EXPECT_TRUE(says(player.failure, "the match is gone"));
    EXPECT_EQ(player.heard(kind::failed).size(), 1U);
}

TEST(net_desync, the_odd_client_reports_the_tick_entity_and_field_and_is_brought_back) {
    const support::scratch_folder folder;
    arena place;
    machine& odd = place.join({.options = {.window = 0, .desync_report = folder.path("report")}});
    machine& right = place.join();
    place.join();
    ASSERT_TRUE(place.run_until([&] { return odd.app.clock().tick() == 95; }));
    corrupt(odd);
    ASSERT_TRUE(place.run_until([&] { return !odd.heard(kind::repaired).empty(); }, 1s));
    const std::string report = *takt::detail::read_file(folder.path("report"), 10'000);
    EXPECT_TRUE(says(report, "the state at tick 100 differs from the majority's. At tick 90 it was equal."));
    EXPECT_TRUE(says(report, "entity 0v1: rock.weight: 5 != "));
    EXPECT_EQ(report, odd.heard(kind::repaired)[0].text);
    EXPECT_TRUE(right.heard(kind::desync).empty());
    EXPECT_EQ(place.finish(), "");
    EXPECT_EQ(right.app.book().leaves + right.app.book().replaced, 0U) << "it played on meanwhile";
}

TEST(net_desync, two_players_are_both_told_and_spectators_cannot_outvote_them) {
    arena place;
    machine& first = place.join();
    machine& second = place.join(lockstep());
    machine* watching[] = {&place.join({.options = {.players = 0}}), &place.join({.options = {.players = 0}})};
    place.run(200ms);
    for (machine* each : {&second, watching[0], watching[1]}) corrupt(*each);
    place.run(1500ms);
    for (const machine* each : {&first, &second}) {
        ASSERT_EQ(each->heard(kind::desync).size(), 1U);
        EXPECT_TRUE(says(each->heard(kind::desync)[0].text, "there is no majority"));
    }
    EXPECT_EQ(place.finish(), "");
}

TEST(net_desync, the_odd_client_carries_on_if_the_other_leaves_before_the_repair) {
    arena place;
    machine& first = place.join();
    machine& second = place.join(lockstep());
    corrupt(second);
    ASSERT_TRUE(place.run_until([&] { return !first.heard(kind::desync).empty(); }));
    first.client.reset();
    const std::uint64_t tick = second.app.clock().tick();
    place.run(1s);
    EXPECT_TRUE(second.plays());
    EXPECT_GT(second.app.clock().tick(), tick + 50);
}

TEST(net_joining, the_hashes_of_a_long_catch_up_are_not_held_against_a_client) {
    arena place;
    place.follows_truth = false;
    machine& stays = place.join({.options = {.hash_period = 1, .window = 0}, .tick_rate = 240});
    machine& drops = place.join({.options = {.window = 0}, .tick_rate = 240});
    place.run(200ms);
    drops.frozen = true;
    place.stride = 32ms;
    place.run(25s);
    drops.frozen = false;
    place.stride = 2ms;
    place.run_until([&] { return stays.status().players == 2; }, 2s);
    EXPECT_EQ(drops.failure, "");
    EXPECT_EQ(stays.status().players, 2U);
}

TEST(net_joining, a_save_may_take_longer_than_hashes_are_kept) {
    arena place;
    place.follows_truth = false;
    machine& sender = place.join({.options = {.hash_period = 1, .window = 0}, .tick_rate = 240});
    machine& late = place.add({.options = {.players = 0}, .tick_rate = 240});
    ASSERT_TRUE(place.run_until([&] { return says(place.log, "is asked for a save"); }));
    sender.frozen = true;
    place.run(3s);
    sender.frozen = false;
    EXPECT_TRUE(place.run_until([&] { return late.plays(); }, 2s));
    EXPECT_FALSE(says(place.log, "gave no save"));
}

TEST(net_desync, the_odd_client_keeps_its_state_across_a_lost_connection) {
    for (const bool other_leaves : {false, true}) {
        arena place(0, {.timeout = 1s});
        place.follows_truth = false;
        machine& other = place.join();
        machine& odd = place.join({.options = {.window = 0, .timeout = 1s}});
        corrupt(odd);
        ASSERT_TRUE(place.run_until([&] { return !odd.heard(kind::desync).empty(); }));
        odd.socket.unplugged = true;
        place.run(1500ms);
        if (other_leaves) other.client.reset();
        odd.socket.unplugged = false;
        place.run(3s);
        EXPECT_TRUE(odd.plays()) << odd.failure;
        EXPECT_EQ(odd.heard(kind::repaired).size(), other_leaves ? 0U : 1U);
    }
}

TEST(net_desync, one_just_before_the_end_is_repaired_first) {
    for (const int clients : {2, 3}) {
        arena place;
        place.join({.options = {.hash_period = 600}});
        if (clients == 3) place.join();
        machine& odd = place.join({.options = {.window = 0}, .line = {.delay = 60ms}});
        corrupt(odd);
        const nanoseconds asked_at = place.net.now;
        EXPECT_EQ(place.finish(), "");
        EXPECT_EQ(odd.heard(kind::repaired).size(), 1U);
        EXPECT_LT(place.net.now - asked_at, 2s);
    }
}

TEST(net_desync, one_that_comes_back_does_not_keep_a_match_from_ending) {
    arena place(0, {.timeout = 1s});
    machine& first = place.join();
    machine& odd = place.join(lockstep());
    first.client->end_match();
    odd.client->end_match();
    EXPECT_TRUE(place.run_until(
        [&] {
            corrupt(odd);
            return first.client->ended() && odd.client->ended();
        },
        2s));
    EXPECT_FALSE(first.heard(kind::desync).empty());
}

} // namespace net_joining_test
