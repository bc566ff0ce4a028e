#include "gfx/sheets.hpp"
#include "support/violation.hpp"

#include <takt/gfx/sprite_player.hpp>

#include <gtest/gtest.h>

#include <memory>

namespace gfx_tests::player {

using namespace std::chrono_literals;

struct sprite_player : testing::Test {
    sprite_player() {
        hero.frame_changed.connect([this](takt::sprite_player& player) { heard += player.frame().name + " "; });
        hero.looped.connect([this] { heard += "looped "; });
        hero.finished.connect([this] { heard += "finished "; });
    }

    takt::sprite_sheet sheet = numbered_sheet();
    takt::sprite_player hero{sheet};
    std::string heard;
};

TEST_F(sprite_player, signals_everything_that_a_long_step_passes) {
    ASSERT_TRUE(hero.play("thrice"));
    hero.advance(1h);
    hero.advance(1h);
    EXPECT_EQ(heard, "6 7 8 7 looped 6 7 looped 8 finished ");
    EXPECT_FALSE(hero.playing());
}

TEST_F(sprite_player, goes_on_when_asked_for_the_same_or_an_unknown_animation) {
    ASSERT_TRUE(hero.play("walk"));
    hero.advance(150ms);
    EXPECT_TRUE(hero.play("walk"));
    EXPECT_NE(hero.play("fly").error().cause.find(R"("walk", "sway")"), std::string::npos);
    hero.advance(50ms);
    hero.restart();
    EXPECT_EQ(heard, "0 1 2 0 ");
    EXPECT_EQ(hero.animation(), "walk");
}

TEST_F(sprite_player, honours_pause_speed_and_another_repeat) {
    hero.set_speed(2);
    ASSERT_TRUE(hero.play("walk", 1));
    hero.pause();
    hero.advance(1s);
    hero.resume();
    hero.advance(149ms);
    EXPECT_EQ(heard, "0 1 2 ");
    hero.advance(1ms);
    EXPECT_EQ(heard, "0 1 2 finished ");
    EXPECT_TRUE(support::violates("speed", [&] { hero.set_speed(-1); }));
}

TEST_F(sprite_player, gives_the_rest_of_a_step_to_the_animation_that_a_slot_plays) {
    hero.finished.connect([](takt::sprite_player& player) { ASSERT_TRUE(player.play("walk")); });
    ASSERT_TRUE(hero.play("once"));
    hero.advance(350ms);
    EXPECT_EQ(heard, "7 8 finished 0 1 ");
    EXPECT_EQ(hero.playback().elapsed, 150ms);
}

TEST_F(sprite_player, leaps_to_the_right_frame_after_a_huge_step) {
    ASSERT_TRUE(hero.play("walk"));
    hero.advance(100'000h + 200ms);
    EXPECT_EQ(hero.frame().name, "2");
    EXPECT_LT(heard.size(), 50'000U);
}

TEST_F(sprite_player, may_be_moved_and_then_destroyed_by_its_slots) {
    std::unique_ptr<takt::sprite_player> moved;
    hero.looped.connect([&](takt::sprite_player& player) {
        moved = moved ? nullptr : std::make_unique<takt::sprite_player>(std::move(player));
    });
    ASSERT_TRUE(hero.play("walk"));
    hero.advance(10s);
    EXPECT_EQ(heard, "0 1 2 0 looped 1 2 0 looped ");
    EXPECT_EQ(moved, nullptr);
}

TEST_F(sprite_player, stays_usable_after_a_slot_throws) {
    ASSERT_TRUE(hero.play("walk"));
    const takt::connection thrower = hero.frame_changed.connect([] { throw std::runtime_error{"slot"}; });
    EXPECT_THROW(hero.advance(1s), std::runtime_error);
    thrower.disconnect();
    hero.advance(100ms);
    EXPECT_EQ(heard, "0 1 2 ");
}

} // namespace gfx_tests::player
