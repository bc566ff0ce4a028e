#include "link.hpp"
#include "state/duel.hpp"

#include <support/scratch_folder.hpp>
#include <support/violation.hpp>

#include <takt/state/replay.hpp>
#include <takt/state/rollback.hpp>

#include <gtest/gtest.h>

namespace netcode_session_test {

using duel::buttons;
using support::violates;
using duel_session = takt::rollback_session<buttons>;

struct pair {
    explicit pair(unsigned delay = 0, unsigned window = 4)
        : a(left, {2, 0, delay, window, 1}), b(right, {2, 1, delay, window, 1}) {}

    void exchange() {
        ASSERT_TRUE(b.receive(0, a.message_for(1)));
        ASSERT_TRUE(a.receive(1, b.message_for(0)));
        a.settle();
        b.settle();
    }
    void play(int ticks) {
        for (; ticks != 0; --ticks) {
            ASSERT_TRUE(a.advance(duel::script(0, left.clock().tick())));
            ASSERT_TRUE(b.advance(duel::script(1, right.clock().tick())));
            exchange();
        }
    }

    duel::game left, right;
    duel_session a, b;
};

float place_of(const takt::app_ref& app, std::uint32_t player) {
    for (const auto [e, craft] : app.world().query<const duel::ship>())
        if (craft.player == player) return craft.x;
    return -1;
}

TEST(session, a_local_input_takes_effect_after_the_delay) {
    pair two(2);
    for (const float expected : {0.0F, 0.0F, 0.1F}) {
        ASSERT_TRUE(two.a.advance({.move = 1}));
        EXPECT_EQ(place_of(two.left, 0), expected);
    }
}

TEST(session, stalls_at_the_window_and_takes_no_input_meanwhile) {
    pair two;
    for (int i = 0; i != 4; ++i) EXPECT_TRUE(two.a.advance({}));
    EXPECT_FALSE(two.a.advance({.move = 1}));
    EXPECT_TRUE(two.a.waits_for(1));
    EXPECT_EQ(two.left.clock().tick(), 4U);
    EXPECT_EQ(two.a.confirmed_tick(), 0U);

    two.b.advance({});
    two.exchange();
    EXPECT_FALSE(two.a.waits_for(1));
    EXPECT_TRUE(two.a.advance({}));
    EXPECT_EQ(place_of(two.left, 0), 0);
    EXPECT_EQ(two.a.confirmed_tick(), 1U);
    EXPECT_EQ(two.a.counts().stalls, 1U);
    EXPECT_EQ(two.a.counts().rollbacks, 0U) << "the guess was right";
}

TEST(session, rewinds_to_the_first_wrong_guess_and_no_further) {
    pair two;
    for (int tick = 0; tick != 4; ++tick) {
        two.a.advance({});
        if (tick != 3) two.b.advance({.move = static_cast<std::int8_t>(tick != 0)});
    }
    two.exchange();
    EXPECT_EQ(two.a.counts().rollbacks, 1U);
    EXPECT_EQ(two.a.counts().ticks_run_again, 3U);
    EXPECT_FLOAT_EQ(place_of(two.left, 1), 0.3F) << "two known moves, and the last one guessed to go on";
}

TEST(session, a_predictor_replaces_the_guess) {
    pair two;
    int shots = 0;
    two.left.on_effect<duel::bang>([&] { ++shots; });
    two.a.predict_with([](const buttons& last) { return buttons{last.move, false}; });
    two.b.advance({.move = 1, .fire = true});
    two.exchange();
    for (int i = 0; i != 3; ++i) two.a.advance({});
    EXPECT_EQ(shots, 1);
    EXPECT_FLOAT_EQ(place_of(two.left, 1), 0.3F);
}

TEST(session, a_mispredicted_effect_is_withdrawn_and_a_right_one_is_not_repeated) {
    pair two;
    std::string log;
    const auto note = [&log](char sign) {
        return [&log, sign](const duel::bang& sound, std::uint64_t tick) {
            log += sign + std::to_string(sound.player) + "@" + std::to_string(tick);
        };
    };
    two.left.on_effect<duel::bang>(note('+'));
    two.left.on_effect_withdrawn<duel::bang>(note('-'));
    two.b.advance({.fire = true});
    two.exchange();
    two.a.advance({});
    two.a.advance({.fire = true});
    EXPECT_EQ(log, "+1@0+0@1+1@1");
    two.b.advance({});
    two.exchange();
    EXPECT_EQ(log, "+1@0+0@1+1@1-1@1");
}

TEST(session, both_peers_name_the_first_confirmed_tick_that_differs) {
    pair two;
    two.play(10);
    two.right.world().resource<duel::score>()->history ^= 1;
    two.play(5);
    const std::optional<takt::desync> here = two.a.first_desync();
    const std::optional<takt::desync> there = two.b.first_desync();
    ASSERT_TRUE(here && there);
    EXPECT_EQ(here->player, 1U);
    EXPECT_EQ(here->tick, 11U);
    EXPECT_EQ(there->tick, 11U);
    EXPECT_EQ(here->local_hash, there->remote_hash);
    EXPECT_NE(here->local_hash, here->remote_hash);
    EXPECT_EQ(two.a.verified_tick(), 10U);
}

TEST(session, ticks_ahead_takes_the_latency_out) {
    pair two(0, 30);
    netcode::simulated_link link({.least_delay = 5, .most_delay = 5}, 0);
    for (int frame = 0; frame != 40; ++frame) {
        two.a.advance({});
        if (frame >= 6) two.b.advance({});
        if (frame == 39) break;
        link.send(0, 1, two.a.message_for(1));
        link.send(1, 0, two.b.message_for(0));
        link.deliver([&](const auto& got) { EXPECT_TRUE((got.to == 0 ? two.a : two.b).receive(got.from, got.bytes)); });
    }
    EXPECT_EQ(two.a.ticks_ahead(), 6);
    EXPECT_EQ(two.b.ticks_ahead(), -6);
}

TEST(session, a_match_ends_for_the_peer_that_is_ahead_and_can_go_on) {
    pair two(1, 8);
    two.play(20);
    for (int i = 0; i != 6; ++i) ASSERT_TRUE(two.a.advance({.move = 1}));
    two.exchange();
    for (int i = 0; i != 50; ++i) two.exchange();
    EXPECT_EQ(two.left.clock().tick(), 26U) << "the other peer may only be slow";
    for (int i = 0; i != 20; ++i) two.exchange();
    EXPECT_EQ(two.left.clock().tick(), 21U);
    EXPECT_EQ(two.a.confirmed_tick(), 21U);
    EXPECT_EQ(two.b.confirmed_tick(), two.right.clock().tick());

    for (int i = 0; i != 6; ++i) ASSERT_TRUE(two.b.advance({.fire = true}));
    two.exchange();
    two.play(5);
    EXPECT_EQ(two.a.confirmed_tick(), 31U);
    EXPECT_EQ(takt::hash(two.left), takt::hash(two.right));
}

TEST(session, can_begin_in_the_middle_of_a_game_and_alone) {
    duel::game app;
    duel::play(app, 25);
    duel_session alone(app, {.players = 1, .input_delay = 0, .hash_period = 2});
    for (int i = 0; i != 1201; ++i) ASSERT_TRUE(alone.advance({}));
    EXPECT_EQ(alone.confirmed_tick(), 1226U);
    EXPECT_EQ(alone.verified_tick(), 1225U);
}

TEST(session, its_replay_holds_the_corrected_ticks_alone) {
    const support::scratch_folder folder;
    pair two;
    auto recorder = takt::replay_recorder::start(two.left, folder.path("match"));
    two.play(40);
    ASSERT_GT(two.a.counts().rollbacks, 3U);
    ASSERT_TRUE(recorder->finish());

    duel::game viewer;
    auto player = takt::replay_player::open(folder.path("match"));
    EXPECT_EQ(player->length(), 40U);
    EXPECT_TRUE(player->start(viewer) && player->run());
    EXPECT_EQ(takt::hash(viewer), takt::hash(two.right));
}

TEST(session, misuse_is_a_named_violation) {
    duel::game app;
    const auto begin = [&](takt::rollback_options options) { return [&, options] { duel_session(app, options); }; };
    EXPECT_TRUE(violates("1 to 64 players", begin({.players = 0})));
    EXPECT_TRUE(violates("local player's number", begin({.local_player = 2})));
    EXPECT_TRUE(violates("input delay is at most", begin({.input_delay = 65})));
    EXPECT_TRUE(violates("window is at most", begin({.window = 129})));
    EXPECT_TRUE(violates("for ever", begin({.input_delay = 0, .window = 0})));
    EXPECT_TRUE(violates("hash period", begin({.hash_period = 0})));
    EXPECT_TRUE(violates("reads input<buttons>", [&] { takt::rollback_session<duel::bang>(app, {}); }));

    duel_session session(app, {});
    EXPECT_TRUE(violates("another player", [&] { (void)session.message_for(0); }));
    EXPECT_TRUE(violates("another player", [&] { (void)session.receive(2, {}); }));
    duel_session moved = std::move(session);
    EXPECT_TRUE(violates("moved from", [&] { session.settle(); })); // NOLINT(bugprone-use-after-move)
    app.step();
    EXPECT_TRUE(violates("nothing else may step", [&] { moved.advance({}); }));
}

TEST(session, names_an_app_that_is_gone) {
    auto app = std::make_unique<duel::game>();
    duel_session session(*app, {});
    session.advance({});
    app.reset();
    EXPECT_TRUE(violates("while its app is alive", [&] { session.advance({}); }));
}

TEST(session, cannot_go_on_after_a_system_has_thrown) {
    duel::game app;
    app.on_tick("throw", [] { throw std::runtime_error("out of luck"); });
    duel_session session(app, {});
    EXPECT_THROW(session.advance({}), std::runtime_error);
    EXPECT_TRUE(violates("after one has thrown", [&] { session.advance({}); }));
}

} // namespace netcode_session_test
