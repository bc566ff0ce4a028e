#include <swarm/game.hpp>

#include <takt/app/app.hpp>
#include <takt/jobs/thread_pool.hpp>
#include <takt/state/hash.hpp>

#include <gtest/gtest.h>

#include <algorithm>
#include <atomic>
#include <thread>

namespace determinism_test {

/// Cuts work into a random number of pieces, starts them in a random rotation, and delays some.
class jittery_executor final : public takt::executor {
public:
    explicit jittery_executor(unsigned threads) : pool_(threads) {}

    [[nodiscard]] unsigned thread_count() const noexcept override { return pool_.thread_count(); }
    void run(std::size_t count, range_body body) override {
        const std::size_t pieces = std::min<std::size_t>(count, 2 + dice().below(16)), first = dice().below(16);
        pool_.parallel_for(pieces, [&](std::size_t i) {
            if (takt::rng roll = dice(); roll.chance(0.2f)) {
                std::this_thread::sleep_for(std::chrono::microseconds(roll.below(200)));
                ++delays;
            }
            const std::size_t piece = (first + i) % pieces;
            body(count * piece / pieces, count * (piece + 1) / pieces);
        });
    }

    std::atomic<int> delays{0};

private:
    takt::rng dice() { return takt::rng{7}.fork(rolls_++); }

    takt::thread_pool pool_;
    std::atomic<std::uint64_t> rolls_{0};
};

std::uint64_t hash_after_playing(const takt::options& options) {
    takt::app app{options, takt::stats{}};
    swarm::add_game(app, 1000);
    // With a nova at once, a few ticks are enough for deaths, births and gems.
    app.set_input(swarm::controls::make({1, 0}, {0, 1}, true, true));
    app.step(24);
    EXPECT_GT(app.service<takt::stats>().value("deaths"), 100);
    return takt::hash(app);
}

std::uint64_t serial_hash() {
    static const std::uint64_t hash = hash_after_playing({.threads = 1});
    return hash;
}

TEST(swarm_hash, is_the_same_at_any_thread_count) {
    for (const unsigned threads : {2U, 3U, 8U, 32U})
        EXPECT_EQ(hash_after_playing({.threads = threads}), serial_hash()) << threads << " threads";
}

TEST(swarm_hash, is_the_same_when_workers_are_delayed_at_random) {
    for (const unsigned threads : {2U, 3U, 8U, 32U}) {
        jittery_executor pool{threads};
        EXPECT_EQ(hash_after_playing({.pool = &pool}), serial_hash()) << threads << " threads";
        EXPECT_GT(pool.delays, 20);
    }
}

TEST(swarm_hash, depends_on_the_seed) { EXPECT_NE(hash_after_playing({.threads = 1, .seed = 1}), serial_hash()); }

} // namespace determinism_test
