#include "sheet_text.hpp"

#include <takt/gfx/sprite_playback.hpp>

#include <gtest/gtest.h>

#include <cstdlib>

namespace sheet_tests::public_files {

using namespace std::chrono_literals;
using takt::pixel_point;
using takt::pixel_rect;
using takt::pixel_size;

struct public_sheets : testing::Test {
    void SetUp() override {
        const char* data = std::getenv("TAKT_TEST_DATA"); // NOLINT(concurrency-mt-unsafe): no other thread runs
        if (data == nullptr || *data == '\0') GTEST_SKIP() << "TAKT_TEST_DATA is not set";
        folder = std::string{data} + "/sprites/";
    }

    [[nodiscard]] takt::sprite_sheet read(const std::string& name) const {
        return *takt::read_sprite_sheet(folder + name + ".json");
    }

    std::string folder;
};

TEST_F(public_sheets, have_their_frames_and_find_their_images) {
    const struct {
        const char* name;
        std::size_t frames, animations;
        const char* image;
        std::size_t warnings;
    } cases[] = {{"flixel/player", 24, 18, "flixel/player.png", 1},
                 {"flixel/test-trim", 4, 1, "flixel/test-trim.png", 1},
                 {"flixel/test-trim-rotation", 4, 1, "flixel/test-trim-rotation.png", 1},
                 {"ggez/boonga", 2, 1, "ggez/boonga.png", 1},
                 {"kayahr/kayahr.aseprite", 1, 2, "kayahr/kayahr.png", 0},
                 {"melonjs/paladin", 270, 27, "melonjs/paladin.png", 1},
                 {"ourcade/fauna", 31, 1, "ourcade/fauna.png", 1},
                 {"peachy/countAndColours", 19, 4, "peachy/countAndColours.png", 0},
                 {"peachy/man", 12, 8, "peachy/man.png", 0},
                 {"peachy/sound", 16, 1, "peachy/sound.png", 0},
                 {"pixijs/0123456789", 10, 1, "pixijs/0123456789.png", 0},
                 {"pixijs/building1", 5, 1, "pixijs/building1.png", 0},
                 {"pixijs/multi-pack-0", 5, 1, "pixijs/multi-pack-0.png", 0},
                 {"pixijs/multi-pack-1", 5, 1, "pixijs/multi-pack-1.png", 0},
                 {"run_n_gun/frames", 25, 11, "run_n_gun/sprites.png", 0}};
    for (const auto& each : cases) {
        const takt::sprite_sheet sheet = read(each.name);
        EXPECT_EQ(sheet.frames().size(), each.frames) << each.name;
        EXPECT_EQ(sheet.animations().size(), each.animations) << each.name;
        EXPECT_EQ(sheet.images()[0].path, folder + each.image);
        EXPECT_EQ(sheet.warnings().size(), each.warnings) << each.name;
    }
}

TEST_F(public_sheets, keep_the_order_of_keys) {
    const takt::sprite_sheet man = read("peachy/man");
    for (std::size_t i = 0; i < 12; ++i) EXPECT_EQ(man.frames()[i].name, "man " + std::to_string(i) + ".aseprite");
    EXPECT_TRUE(cycles_of(man).ends_with("IdleLeft=9 WalkLeft=10,11"));
    EXPECT_EQ(cycles_of(read("pixijs/0123456789")), "default=0,1,2,3,4,5,6,7,8,9");
}

TEST_F(public_sheets, of_several_sources_resolve_their_tags) {
    EXPECT_EQ(cycles_of(read("run_n_gun/frames")),
              "Bird_Flying=0,1,2,3 BulletFrog_Idle=4 BulletFrog_Shoot=5 BulletFrog_Up=6 BulletFrog_Down=7 "
              "EnergyBar_Health=8,9 Player_Idle=16 Player_Air=17 Player_Run=18,19,20,21 WimdyBird_Idle=22 "
              "WimdyBird_Flap=23,24");
}

TEST_F(public_sheets, keep_tags_that_repeat_or_overlap) {
    const takt::sprite_sheet player = read("flixel/player");
    EXPECT_TRUE(cycles_of(player).starts_with("idle=0 jump=1 fall=2 duck=3 fall#2=4 climb=5,6 "));
    EXPECT_EQ(player.animations()[5].repeat, 2U);
    EXPECT_EQ(player.frames()[0].duration, 250ms);
    EXPECT_NE(cycles_of(read("melonjs/paladin")).find("Delay=25,26,27,28,29,30,31,32,33,34,35,36,37,38 release=31,32,"),
              std::string::npos);
}

TEST_F(public_sheets, play_in_their_directions) {
    EXPECT_EQ(cycles_of(read("peachy/countAndColours")),
              "Numbers=0,1,2,3 Colours=4,5,6,7,8,9,10 NumbersDown=14,13,12,11 PingPong=15,16,17,18,17,16");
    EXPECT_EQ(read("peachy/sound").cycle(0).size(), 30U);
    const takt::sprite_sheet single = read("kayahr/kayahr.aseprite");
    takt::sprite_playback playback = *takt::sprite_playback::start(single, "Tag2");
    EXPECT_FALSE(playback.advance(single, 199ms).finished);
    EXPECT_TRUE(playback.advance(single, 1ms).finished);
}

TEST_F(public_sheets, give_trimming_padding_rotation_and_scale) {
    const takt::sprite_frame padded = read("melonjs/paladin").frames()[0];
    EXPECT_EQ(padded.area, (pixel_rect{456, 302, 41, 36}));
    EXPECT_EQ(padded.offset, (pixel_point{21, 31}));
    const takt::sprite_frame turned = read("flixel/test-trim-rotation").frames()[0];
    EXPECT_TRUE(turned.rotated);
    EXPECT_EQ(turned.area, (pixel_rect{2, 2, 56, 101}));
    EXPECT_EQ(turned.offset, (pixel_point{102, 0}));
    EXPECT_EQ(turned.source_size, (pixel_size{200, 101}));
    const takt::sprite_frame phaser = read("ourcade/fauna").frames()[0];
    EXPECT_EQ(phaser.area, (pixel_rect{2, 2, 17, 22}));
    EXPECT_EQ(phaser.offset, (pixel_point{7, 6}));
    EXPECT_EQ(read("pixijs/building1").images()[0].scale, 0.5f);
    EXPECT_EQ(read("ggez/boonga").frames()[1].area, (pixel_rect{16, 0, 16, 16}));
}

TEST_F(public_sheets, of_a_set_of_packs_load_from_either_one) {
    EXPECT_EQ(cycles_of(read("pixijs/building1")), "star=1,2,3,4");
    EXPECT_EQ(cycles_of(read("pixijs/multi-pack-0")), "star=0,1,2,3");
    const takt::sprite_sheet second = read("pixijs/multi-pack-1");
    EXPECT_EQ(cycles_of(second), "star=1,2,3,4");
    EXPECT_EQ(second.images()[second.frames()[1].image].path, folder + "pixijs/multi-pack-0.png");
}

} // namespace sheet_tests::public_files
