#include "link.hpp"
#include "state/duel.hpp"

#include <takt/state/rollback.hpp>

#include <gtest/gtest.h>

#include <algorithm>
#include <deque>

namespace match_test {

#ifdef NDEBUG
constexpr std::uint64_t length = 10'000;
#else
constexpr std::uint64_t length = 200; // the sanitizer builds are unoptimised
#endif

struct seat {
    unsigned threads, input_delay, window;
};

/// How often each player's sound stands delivered, by tick.
using sound_counts = std::map<std::pair<std::uint64_t, std::uint32_t>, int>;

struct listener : duel::game {
    explicit listener(unsigned threads) : game(threads) {
        on_effect<duel::bang>([this](const duel::bang& sound, std::uint64_t tick) {
            EXPECT_EQ((++heard[{tick, sound.player}]), 1) << "delivered twice in tick " << tick;
        });
        on_effect_withdrawn<duel::bang>([this](const duel::bang& sound, std::uint64_t tick) {
            EXPECT_EQ(heard.erase({tick, sound.player}), 1U) << "withdrawn but not delivered in tick " << tick;
            ++withdrawn;
        });
    }

    sound_counts heard;
    int withdrawn = 0;
};

struct peer {
    peer(const seat& place, unsigned players, unsigned number)
        : app(place.threads),
          session(app, {players, number, place.input_delay, place.window, /*hash_period*/ 5, /*match*/ 77}) {}

    listener app;
    takt::rollback_session<duel::buttons> session;
};

struct outcome {
    std::uint64_t rollbacks = 0, stalls = 0;
    int withdrawn = 0;
};

outcome play_match(const std::vector<seat>& seats, netcode::link_quality quality) {
    const auto players = static_cast<unsigned>(seats.size());
    listener all_knowing(1);
    std::vector<std::uint64_t> truth{takt::hash(all_knowing)};
    for (std::uint64_t tick = 0; tick != length; ++tick) {
        for (unsigned i = 0; i != players; ++i)
            all_knowing.set_input(tick < seats[i].input_delay ? duel::buttons{} : duel::script(i, tick), i);
        all_knowing.step();
        truth.push_back(takt::hash(all_knowing));
    }

    std::deque<peer> peers;
    for (unsigned i = 0; i != players; ++i) peers.emplace_back(seats[i], players, i);
    netcode::simulated_link link(quality, players);
    takt::rng hiccups(1);
    const auto unfinished = [](const peer& each) { return each.session.verified_tick() != length; };
    for (std::uint64_t frame = 0; frame != 20 * length && std::ranges::any_of(peers, unfinished); ++frame) {
        for (unsigned i = 0; i != players; ++i) {
            auto& [app, session] = peers[i];
            if (hiccups.chance(0.02F * static_cast<float>(i))) continue;
            if (app.clock().tick() < length)
                session.advance(duel::script(i, app.clock().tick() + seats[i].input_delay));
            else
                session.settle();
            const std::uint64_t now = app.clock().tick();
            EXPECT_LE(now - session.confirmed_tick(), seats[i].window);
            if (now == session.confirmed_tick()) {
                EXPECT_EQ(takt::hash(app), truth[now]) << "tick " << now;
            }
            for (unsigned other = 0; other != players; ++other)
                if (other != i) link.send(i, other, session.message_for(other));
        }
        link.deliver([&](const netcode::simulated_link::packet& packet) {
            const takt::result<> taken = peers[packet.to].session.receive(packet.from, packet.bytes);
            EXPECT_TRUE(taken) << taken.error().message();
        });
        if (testing::Test::HasFailure()) return {};
    }

    outcome total;
    for (unsigned i = 0; i != players; ++i) {
        const auto& [app, session] = peers[i];
        EXPECT_EQ(session.verified_tick(), length);
        EXPECT_FALSE(session.first_desync());
        EXPECT_EQ(takt::hash(app), truth.back());
        EXPECT_TRUE(app.heard == all_knowing.heard);
        EXPECT_LE(session.counts().longest_rollback, seats[i].window);
        total.rollbacks += session.counts().rollbacks;
        total.stalls += session.counts().stalls;
        total.withdrawn += app.withdrawn;
    }
    return total;
}

constexpr netcode::link_quality bad_link{.least_delay = 1, .most_delay = 9, .loss = 0.2F, .duplication = 0.1F};

void expect_a_rough_match(const std::vector<seat>& seats) {
    const outcome total = play_match(seats, bad_link);
    EXPECT_GT(total.rollbacks, length / 10);
    EXPECT_GT(total.stalls, 0U);
    EXPECT_GT(total.withdrawn, 0);
}

TEST(match, two_peers_equal_a_run_that_knew_every_input) { expect_a_rough_match({{1, 2, 6}, {2, 2, 6}}); }
TEST(match, three_peers_may_differ_in_delay_and_window) { expect_a_rough_match({{3, 0, 12}, {1, 1, 3}, {2, 5, 8}}); }
TEST(match, four_peers_at_four_thread_counts_agree) {
    expect_a_rough_match({{1, 2, 8}, {2, 2, 8}, {3, 2, 8}, {4, 2, 8}});
}

TEST(match, lockstep_never_rewinds) {
    const outcome total = play_match({{1, 3, 0}, {1, 3, 0}}, bad_link);
    EXPECT_EQ(total.rollbacks, 0U);
    EXPECT_EQ(total.withdrawn, 0);
    EXPECT_GT(total.stalls, 0U);
}

TEST(match, the_largest_delay_and_window_survive_a_link_that_loses_nearly_all) {
    const outcome total =
        play_match({{1, 64, 128}, {1, 0, 128}}, {.least_delay = 20, .most_delay = 150, .loss = 0.95F});
    EXPECT_GT(total.rollbacks, 0U);
}

} // namespace match_test
