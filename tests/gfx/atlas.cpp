#include "support/scratch_folder.hpp"
#include "support/violation.hpp"

#include <takt/gfx/recording_renderer.hpp>
#include <takt/gfx/sprite_font.hpp>

#include <gtest/gtest.h>

namespace gfx_tests::atlas {

using support::violates;

/// The start of a PNG of 300 by 8 pixels, which is all that the recording renderer reads.
constexpr std::string_view png_header{"\x89PNG\r\n\x1A\n\0\0\0\rIHDR\0\0\1\x2C\0\0\0\x08", 24};

TEST(sprite_atlas, loads_every_image_of_a_sheet_or_none) {
    const support::scratch_folder folder;
    const takt::sprite_sheet sheet{{.images = {{folder.write("a.png", png_header)}, {folder.path("b.png")}},
                                    .frames = {{.name = "f", .image = 1, .area = {290, 0, 8, 10}, .rotated = true}},
                                    .file = "s.json"}};
    takt::recording_renderer out;
    EXPECT_EQ(takt::sprite_atlas::load(out, sheet).error().message(),
              "s.json: its image " + folder.path("b.png") + " cannot be opened: No such file or directory");
    folder.write("b.png", "version https://git-lfs");
    EXPECT_TRUE(takt::sprite_atlas::load(out, sheet).error().cause.ends_with("b.png is not an image"));
    EXPECT_EQ(out.texture_count(), 0U);

    folder.write("b.png", png_header);
    const takt::sprite_atlas atlas = *takt::sprite_atlas::load(out, sheet);
    EXPECT_EQ(out.texture_count(), 2U);
    EXPECT_EQ(atlas[0].texture_id, atlas.textures()[1].id);
    EXPECT_EQ(atlas[0].source, (takt::texel_rect{290, 0, 10, 8}));
    EXPECT_TRUE(violates("index", [&] { static_cast<void>(atlas[1]); }));
}

TEST(sprite_atlas, names_a_frame_that_its_image_is_too_small_for) {
    const support::scratch_folder folder;
    const std::string image = folder.write("a.png", png_header);
    const takt::sprite_sheet sheet{{.images = {{image}}, .frames = {{.name = "f", .area = {0, 0, 8, 9}}}}};
    takt::recording_renderer out;
    EXPECT_EQ(takt::sprite_atlas::load(out, sheet).error().message(),
              "frame \"f\": lies outside its image " + image + ", which is 300 by 8 pixels");
    EXPECT_EQ(out.texture_count(), 0U);
}

TEST(renderer, refuses_a_texture_without_its_pixels) {
    takt::recording_renderer out;
    EXPECT_FALSE(out.create_texture({0, 4}, {}));
    EXPECT_TRUE(violates("as many pixels", [&] { static_cast<void>(out.create_texture({2, 2}, {})); }));
}

TEST(sprite_font, measures_lines_and_needs_letters) {
    const takt::sprite_sheet sheet{{.images = {{"i"}},
                                    .frames = {{.name = "f_A", .area = {0, 0, 5, 7}},
                                               {.name = "f_é", .area = {0, 0, 3, 7}},
                                               {.name = "f_?", .area = {0, 0, 4, 7}},
                                               {.name = "f_long", .area = {0, 0, 9, 9}}}}};
    const takt::texture textures[] = {{1, 9, 9}};
    const takt::sprite_atlas atlas{sheet, textures};
    const takt::sprite_font font = *takt::sprite_font::make(sheet, atlas, "f_");
    EXPECT_EQ(font.measure("aé\nA €\xFF"), (takt::vec2{5 + 5 + 4 + 4, 14}));
    EXPECT_EQ(font.measure("aé"), (takt::vec2{8, 7}));
    EXPECT_EQ(takt::sprite_font::make(sheet, atlas, "g_").error().cause, R"(no frame is named "g_" and one character)");
}

TEST(camera, maps_the_world_to_the_screen_and_back) {
    const takt::camera camera{.center = {10, 20}, .zoom = 2, .rotation = 1.5707964f};
    const takt::vec2 pixel = camera.to_screen({13, 20}, {200, 100});
    EXPECT_NEAR(pixel.x, 100, 1e-4);
    EXPECT_NEAR(pixel.y, 44, 1e-4);
    EXPECT_NEAR(camera.to_world(pixel, {200, 100}).x, 13, 1e-4);
    EXPECT_NEAR(camera.to_world(pixel, {200, 100}).y, 20, 1e-4);
}

} // namespace gfx_tests::atlas
