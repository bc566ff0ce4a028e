#include "support/allocation_counter.hpp"

#include <swarm/game.hpp>

#include <takt/app/app.hpp>

#include <gtest/gtest.h>

namespace swarm_allocation_test {

TEST(swarm_memory, a_warmed_up_tick_does_not_allocate) {
    for (const unsigned threads : {1U, 2U}) {
        takt::app app{takt::options{.threads = threads}, takt::stats{}};
        const auto allocations_in = [&](int ticks) {
            support::allocations = 0;
            support::counting_all_threads = true;
            for (int i = 0; i < ticks; ++i) {
                app.set_input(swarm::autopilot(app.clock().tick()));
                app.step();
            }
            support::counting_all_threads = false;
            return support::allocations.load();
        };
        swarm::add_game(app, 700);
        ASSERT_GT(allocations_in(220), 0) << "the counter does not work";

        app.service<takt::stats>().reset();
        EXPECT_EQ(allocations_in(60), 0) << threads << " threads";
        EXPECT_GT(app.service<takt::stats>().value("deaths"), 30);
        EXPECT_GT(app.service<takt::stats>().value("kills"), 10);

        const takt::snapshot before = app.snapshot();
        for (int copy = 0; copy != 2; ++copy) { // a restore swaps between two copies of each event queue
            allocations_in(8);
            app.restore(before);
        }
        EXPECT_EQ(allocations_in(8), 0) << "after a restore, on " << threads << " threads";
    }
}

} // namespace swarm_allocation_test
