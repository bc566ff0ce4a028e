#include "crowd.hpp"

#include <takt/state/hash.hpp>
#include <takt/state/save.hpp>

#include <gtest/gtest.h>

namespace spatial_state {
namespace {

TEST(spatial_state, a_game_reaches_the_hashes_of_one_without_an_index_through_restores_and_loads) {
    constexpr std::uint64_t length = 12;
    crowd::game plain(1, 200, false);
    std::vector<std::uint64_t> hashes;
    for (std::uint64_t tick = 0; tick <= length; ++tick, plain.step()) hashes.push_back(takt::hash(plain.world()));
    EXPECT_NE(plain.world().resource<const crowd::diary>()->bumps, 0U);

    for (const unsigned threads : {1U, 2U, 7U}) {
        crowd::game game(threads, 200);
        takt::rng dice(threads);
        takt::snapshot kept = game.snapshot();
        std::string saved = *takt::save_bytes(game);
        for (int turn = 0; turn != 60; ++turn) {
            const std::uint32_t choice = game.clock().tick() == length ? dice.below(2) : dice.below(12);
            if (choice == 0) game.restore(kept);
            if (choice == 1) {
                ASSERT_TRUE(takt::load_bytes(game, saved));
            }
            if (choice == 2) kept = game.snapshot();
            if (choice == 3) saved = *takt::save_bytes(game);
            if (choice > 3) game.step();
            if (game.clock().tick() != 0) {
                ASSERT_EQ(takt::hash(game.world()), hashes[game.clock().tick()]) << "turn " << turn;
            }
        }
    }
}

TEST(spatial_state, a_large_game_has_one_hash_at_any_thread_count) {
    const auto hash_with = [](unsigned threads) {
        crowd::game game(threads, 4500);
        game.step(2);
        return takt::hash(game);
    };
    const std::uint64_t alone = hash_with(1);
    EXPECT_EQ(hash_with(2), alone);
    EXPECT_EQ(hash_with(7), alone);
}

} // namespace
} // namespace spatial_state
