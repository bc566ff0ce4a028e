#include "arena.hpp"

#include <support/scratch_folder.hpp>

#include <takt/state/replay.hpp>

#include <gtest/gtest.h>

#include <cstdlib>

namespace net_model_test {

using namespace simulated;

/// Players and spectators come, go, lose their line, hang, give orders and corrupt their state, all at random.
class rough_match {
public:
    rough_match(std::uint64_t seed, float loss) : place(seed, {.timeout = 3s}, 300), dice_(seed), loss_(loss) {
        // These stay in step, so there is always a majority.
        for (int i = 0; i != 3; ++i) place.join(any_setup(1));
    }

    void do_something() {
        const std::uint32_t which = dice_.below(static_cast<std::uint32_t>(place.machines.size()));
        machine& some = *std::next(place.machines.begin(), which);
        const std::uint32_t what = dice_.below(12);
        if (what < 2 && place.machines.size() < 7) {
            place.add(any_setup(dice_.below(3)));
        } else if (!some.client) {
            return;
        } else if (what < 7 && !some.client->local_seats().empty()) {
            const auto number = which * 1000 + static_cast<std::uint32_t>(sent[which].size());
            if (some.client->send_order({number, std::string(dice_.below(900), 'x')})) sent[which].push_back(number);
        } else if (what == 7 && which >= 2) {
            interrupt(some.socket.unplugged);
        } else if (what == 8 && which >= 2) {
            interrupt(some.frozen);
        } else if (what == 9 && which >= 3 && some.plays()) {
            some.app.world().resource<chase::ledger>()->history ^= dice_.next();
        } else if (what == 10 && which >= 3 && dice_.chance(0.3F)) {
            some.socket.unplugged = dice_.chance(0.5F);
            some.client.reset();
        }
    }

    void run(nanoseconds span) {
        place.run(span);
        for (; !mended_.empty() && mended_.begin()->first <= place.net.now; mended_.erase(mended_.begin()))
            *mended_.begin()->second = false;
    }

    arena place;
    std::map<std::uint32_t, std::vector<std::uint32_t>> sent;

private:
    setup any_setup(unsigned players) {
        const unsigned windows[] = {0, 4, 16, 40};
        return {.options = {.players = players, .window = windows[dice_.below(4)], .timeout = 3s},
                .line = {1ms * dice_.between(2, 80), 1ms * dice_.between(0, 40), loss_, 0.05F},
                .drift = dice_.between(-5000, 5000)};
    }
    void interrupt(bool& broken) {
        if (!std::exchange(broken, true)) mended_.emplace(place.net.now + 1ms * dice_.between(100, 4500), &broken);
    }

    takt::rng dice_;
    float loss_;
    std::multimap<nanoseconds, bool*> mended_;
};

void play_rough_match(std::uint64_t seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    rough_match match(seed, 0.1F * static_cast<float>(seed % 4));
    arena& place = match.place;
    place.stride = 11ms;
    for (int turn = 0; turn != 40; ++turn) {
        match.do_something();
        match.run(150ms);
    }
    for (int turn = 0; turn != 12; ++turn) match.run(400ms);
    const auto settled = [&](const machine& each) {
        return !each.client || (each.plays() && each.status().confirmed_tick + 90 > place.truth.app.clock().tick());
    };
    nanoseconds calm_since = place.net.now;
    ASSERT_TRUE(place.run_until([&] {
        if (!std::ranges::all_of(place.machines, settled)) calm_since = place.net.now;
        return place.net.now - calm_since > 1500ms;
    })) << place.log;
    ASSERT_EQ(place.finish(), "");

    std::map<std::uint32_t, std::vector<std::uint32_t>> arrived;
    for (const std::uint32_t number : place.truth.app.book().orders) arrived[number / 1000].push_back(number);
    std::uint32_t which = 0;
    for (const machine& each : place.machines) {
        EXPECT_EQ(each.failure, "");
        if (!each.client) match.sent[which].resize(std::min(match.sent[which].size(), arrived[which].size()));
        EXPECT_EQ(arrived[which], match.sent[which]) << "each order counts once, in the order sent";
        if (which++ < 2) {
            EXPECT_TRUE(each.heard(client_event::kind::repaired).empty()) << place.log;
        }
    }
}

TEST(net_model, all_clients_equal_a_serial_run_of_the_relays_inputs) {
    const char* more = std::getenv("TAKT_NET_SEEDS"); // NOLINT(concurrency-mt-unsafe)
    for (std::uint64_t seed = 0; seed != (more != nullptr ? std::stoull(more) : 4) && !HasFailure(); ++seed)
        play_rough_match(seed);
}

TEST(net_model, sixty_four_players_and_as_many_spectators_agree_and_no_more_get_in) {
    arena place;
    place.stride = 16ms;
    place.join({.options = {.players = 8, .window = 0}});
    for (int i = 0; i != 7; ++i) place.add({.options = {.players = 8, .window = 0}});
    for (int i = 0; i != 64; ++i) place.add({.options = {.players = 0}});
    ASSERT_TRUE(place.run_until([&] { return place.truth.app.book().joins == 64; }));
    machine& player = place.add();
    machine& spectator = place.add({.options = {.players = 0}});
    place.run(150ms);
    EXPECT_EQ(player.failure, "refused by the relay: the match has 0 of its 64 seats free, and this client needs 1");
    EXPECT_EQ(spectator.failure, "refused by the relay: the match has 64 spectators already");
    EXPECT_EQ(place.machines.front().status().players, 64U);
    EXPECT_EQ(place.finish(), "");
}

TEST(net_model, a_replay_holds_the_facts_and_orders_of_each_tick) {
    const support::scratch_folder folder;
    arena place;
    machine& first = place.add({.line = {.delay = 40ms}});
    auto recorder = takt::replay_recorder::start(first.app, folder.path("match"));
    ASSERT_TRUE(recorder) << recorder.error().message();
    place.run(500ms);
    machine& second = place.join();
    ASSERT_TRUE(second.client->send_order({7, "build"}));
    place.run(300ms);
    second.frozen = true;
    place.run(300ms);
    second.client.reset();
    place.run(100ms);
    ASSERT_EQ(place.finish(), "");
    ASSERT_TRUE(recorder->finish());
    EXPECT_GT(first.status().rollbacks, 0U);

    chase::game viewer;
    auto player = takt::replay_player::open(folder.path("match"));
    ASSERT_TRUE(player->start(viewer) && player->run());
    EXPECT_EQ(takt::hash(viewer), takt::hash(place.truth.app));
    EXPECT_EQ(viewer.book().orders, std::vector<std::uint32_t>{7});
    EXPECT_EQ(viewer.book().joins, 2U);
    EXPECT_EQ(viewer.book().leaves, 1U);
    EXPECT_GT(viewer.book().replaced, 10U);
}

} // namespace net_model_test
