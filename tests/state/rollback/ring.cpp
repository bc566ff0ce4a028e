#include "state/duel.hpp"

#include <support/limited_memory.hpp>
#include <support/violation.hpp>

#include <takt/app/snapshot_ring.hpp>

#include <gtest/gtest.h>

namespace ring_test {

using duel::ship;
using duel::shot;
using support::violates;

TEST(ring, holds_the_last_ticks_and_drops_an_abandoned_future) {
    duel::game app;
    takt::snapshot_ring ring(8);
    EXPECT_FALSE(ring.oldest() || ring.newest() || ring.at(0));
    std::vector<std::uint64_t> hashes;
    for (int i = 0; i != 21; ++i) {
        ring.record(app);
        hashes.push_back(takt::hash(app));
        duel::play(app, 1);
    }
    EXPECT_EQ(ring.size(), 8U);
    EXPECT_EQ(ring.oldest().tick(), 13U);
    EXPECT_FALSE(ring.at(12) || ring.at(21));
    for (const std::uint64_t tick : {20U, 13U, 19U, 14U, 16U}) {
        app.restore(ring.at(tick));
        EXPECT_EQ(takt::hash(app), hashes[tick]) << tick;
    }
    duel::play(app, 1, 2);
    ring.record(app);
    EXPECT_EQ(ring.newest().tick(), 17U);
    EXPECT_EQ(ring.size(), 5U);
    EXPECT_TRUE(violates("empty snapshot", [&] { app.restore(ring.at(18)); }));
    ring.clear();
    EXPECT_EQ(ring.size(), 0U);
    EXPECT_TRUE(violates("at least one", [] { takt::snapshot_ring(0); }));
}

TEST(ring, costs_what_changed_and_stops_allocating) {
    support::limited_memory memory;
    takt::app app{takt::options{.threads = 1, .memory = &memory}};
    app.on_tick("steer", duel::steer);
    app.world().spawn(ship{});
    constexpr std::size_t resting = 20'000;
    app.world().spawn_many(resting, shot{});
    app.set_input(duel::buttons{.move = 1});
    takt::snapshot_ring ring(16);
    ring.record(app);
    const std::size_t with_one = memory.bytes;
    const auto go_round = [&] {
        for (int i = 0; i != 20; ++i) {
            app.step();
            ring.record(app);
        }
        app.restore(ring.at(app.clock().tick() - 5));
    };
    go_round();
    go_round();
    EXPECT_LT(memory.bytes - with_one, resting * sizeof(shot)) << "sixteen snapshots cost less than one column";
    const std::size_t allocations = memory.allocations;
    go_round();
    EXPECT_EQ(memory.allocations, allocations);
}

} // namespace ring_test
