#include "gfx/sheets.hpp"
#include "support/violation.hpp"

#include <takt/gfx/sprite_playback.hpp>

#include <gtest/gtest.h>

#include <limits>
#include <random>

namespace gfx_tests::playback {

using namespace std::chrono_literals;
using support::violates;
using takt::sprite_playback;

std::string shown(std::string_view animation, int most = 99) {
    const takt::sprite_sheet sheet = numbered_sheet();
    sprite_playback playback = *sprite_playback::start(sheet, animation);
    std::string frames;
    for (int i = 0; i < most && playback.playing; ++i, playback.advance(sheet, 100ms))
        frames += (i == 0 ? "" : " ") + std::to_string(playback.frame);
    return frames;
}

TEST(sprite_playback, shows_the_frames_that_aseprite_shows) {
    EXPECT_EQ(shown("sway", 5), "1 2 3 2 1");
    EXPECT_EQ(shown("thrice"), "6 7 8 7 6 7 8");
    EXPECT_EQ(shown("dip"), "12 11 10 11 12");
    EXPECT_EQ(shown("back"), "5 4 3 5 4 3");
}

TEST(sprite_playback, ends_a_pingpong_of_one_or_two_frames) {
    EXPECT_EQ(shown("one"), "9 9");
    EXPECT_EQ(shown("two"), "4 5 4 5");
}

TEST(sprite_playback, changes_frame_exactly_when_its_own_duration_is_over) {
    const takt::sprite_sheet sheet = numbered_sheet(10);
    sprite_playback walk = *sprite_playback::start(sheet, "walk");
    EXPECT_FALSE(walk.advance(sheet, 100ms - 1ns).frame_changed);
    EXPECT_TRUE(walk.advance(sheet, 1ns).frame_changed);
    EXPECT_FALSE(walk.advance(sheet, 110ms - 1ns).frame_changed);
    EXPECT_EQ(walk.advance(sheet, 120ms).loops, 0U);
    EXPECT_EQ(walk.frame, 2U);
    EXPECT_EQ(walk.advance(sheet, 1ns).loops, 1U);
    EXPECT_EQ(walk.frame, 0U);
}

TEST(sprite_playback, is_the_same_however_time_is_cut) {
    const takt::sprite_sheet sheet = numbered_sheet(7);
    std::mt19937 random{1};
    for (std::uint32_t animation = 0; animation < sheet.animations().size(); ++animation) {
        sprite_playback stepped = sprite_playback::start(sheet, animation);
        std::chrono::nanoseconds total{};
        std::uint64_t loops = 0;
        int finishes = 0;
        for (int i = 0; i < 200; ++i) {
            const std::chrono::nanoseconds step{random() % 150'000'000};
            const takt::sprite_progress progress = stepped.advance(sheet, step);
            loops += progress.loops;
            finishes += progress.finished ? 1 : 0;
            sprite_playback leapt = sprite_playback::start(sheet, animation);
            ASSERT_EQ(leapt.advance(sheet, total += step).loops, loops);
            ASSERT_TRUE(leapt == stepped);
        }
        EXPECT_EQ(finishes, stepped.repeat == 0 ? 0 : 1);
        EXPECT_TRUE(stepped.repeat == 0 || loops == stepped.repeat - 1);
    }
}

TEST(sprite_playback, follows_its_speed_and_holds_at_zero_or_less) {
    const takt::sprite_sheet sheet = numbered_sheet();
    sprite_playback walk = *sprite_playback::start(sheet, "walk");
    walk.speed = 2.5f;
    walk.advance(sheet, 80ms);
    EXPECT_EQ(walk.frame, 2U);
    for (const float speed : {0.0f, -1.0f, std::numeric_limits<float>::quiet_NaN()}) {
        walk.speed = speed;
        walk.advance(sheet, 1s);
        EXPECT_EQ(walk.elapsed, 200ms);
    }
}

TEST(sprite_playback, finishes_the_repeat_under_way_when_repeat_is_lowered) {
    const takt::sprite_sheet sheet = numbered_sheet();
    sprite_playback walk = *sprite_playback::start(sheet, "walk");
    walk.advance(sheet, 1s);
    walk.repeat = 1;
    EXPECT_TRUE(walk.advance(sheet, 1h).finished);
    EXPECT_EQ(walk.elapsed, 1200ms);
    EXPECT_EQ(walk.frame, 2U);
}

TEST(sprite_playback, survives_any_time_and_any_edit) {
    const takt::sprite_sheet sheet = numbered_sheet();
    constexpr auto most = std::chrono::nanoseconds::max();
    for (const auto elapsed : {0ns, most, std::chrono::nanoseconds::min()}) {
        sprite_playback walk = *sprite_playback::start(sheet, "walk");
        walk.elapsed = elapsed;
        for (const float speed : {1.0f, std::numeric_limits<float>::infinity(), 1.0f}) {
            walk.speed = speed;
            walk.advance(sheet, most);
            EXPECT_LT(walk.frame, 3U);
        }
    }
    sprite_playback idle;
    EXPECT_FALSE(idle.advance(sheet, 1s).finished);
    EXPECT_TRUE(idle == sprite_playback{});
}

TEST(sprite_playback, refuses_negative_time_and_another_sheets_animation) {
    const takt::sprite_sheet sheet = numbered_sheet();
    sprite_playback walk = *sprite_playback::start(sheet, "walk");
    EXPECT_TRUE(violates("negative time", [&] { walk.advance(sheet, -1ns); }));
    EXPECT_TRUE(violates("index", [&] { walk.advance(takt::sprite_sheet{}, 1s); }));
}

TEST(sprite_sheet, lists_the_known_names_for_an_unknown_one) {
    const takt::sprite_sheet sheet = numbered_sheet();
    EXPECT_EQ(*sheet.find_frame("10"), 10U);
    EXPECT_EQ(sprite_playback::start(sheet, "run").error().message(),
              R"(numbers.json: no animation is named "run"; the sheet has "walk", "sway", "thrice", "dip", "back", )"
              R"("one", "two", "once")");
}

TEST(sprite_sheet, refuses_parts_that_do_not_fit) {
    const auto make = [](const takt::sprite_sheet_parts& parts) {
        return [=] { const takt::sprite_sheet sheet{parts}; };
    };
    EXPECT_TRUE(violates("image", make({.frames = {{"a"}}})));
    EXPECT_TRUE(violates("last", make({.images = {{"i"}}, .frames = {{.duration = 0ns}}})));
    EXPECT_TRUE(violates("frames of its sheet", make({.animations = {{"a", {0}}}})));
    EXPECT_TRUE(violates("from 1 to", make({.animations = {{"a"}}})));
    EXPECT_TRUE(violates("different names", make({.animations = {{"a"}, {"a"}}})));
}

} // namespace gfx_tests::playback
