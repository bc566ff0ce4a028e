#include "ext/sdl2/scene.hpp"
#include "support/scratch_folder.hpp"
#include "support/violation.hpp"

#include <takt/assets/read_sprite_sheet.hpp>
#include <takt/ext/sdl2/window.hpp>

#include <SDL_render.h>
#include <gtest/gtest.h>

#include <optional>
#include <thread>

namespace sdl2_tests::pixels {

using takt::detail::sprite_command;
using takt::math::pi;

enum class target : std::uint8_t { offscreen, software_window, driver_window };

/// Every way of drawing must give the same pixels.
struct sdl2_pixels : testing::TestWithParam<target> {
    void SetUp() override {
        if (GetParam() == target::offscreen) {
            memory.emplace(*takt::sdl2::renderer::offscreen({256, 128}));
        } else {
            auto opened = takt::sdl2::window::open(
                {.size = {256, 128}, .vsync = false, .software = GetParam() == target::software_window});
            if (!opened) GTEST_SKIP() << opened.error().message();
            window.emplace(std::move(*opened));
        }
        out().failed.connect([](const takt::error& failure) { ADD_FAILURE() << failure.message(); });
    }

    takt::sdl2::renderer& out() { return window ? window->renderer() : *memory; }

    art drawn(const takt::texture_region& region, takt::sprite_options how) {
        how.on_screen = true;
        return art_of(show(out(), {sprite_command(region, how)}), 6, 4);
    }

    std::optional<takt::sdl2::renderer> memory;
    std::optional<takt::sdl2::window> window;
};

INSTANTIATE_TEST_SUITE_P(each, sdl2_pixels,
                         testing::Values(target::offscreen, target::software_window, target::driver_window));

TEST_P(sdl2_pixels, trimmed_and_rotated_frames_land_where_the_untrimmed_art_would) {
    // The art is RGB over YCW. The second copy is turned clockwise.
    const takt::texture image = texture_of(out(), {"WWWWWYR", "WRGBWCG", "WYCWWWB"});
    const takt::sprite_frame upright{.area = {1, 1, 3, 2}, .offset = {1, 0}, .source_size = {6, 4}};
    const takt::sprite_frame turned{.area = {5, 0, 3, 2}, .rotated = true, .offset = {1, 0}, .source_size = {6, 4}};
    for (const takt::sprite_frame& frame : {upright, turned}) {
        SCOPED_TRACE(frame.rotated ? "rotated" : "upright");
        const takt::texture_region region{image, frame};
        EXPECT_EQ(drawn(region, {.position = {3, 2}}), (art{".RGB..", ".YCW..", "......", "......"}));
        EXPECT_EQ(drawn(region, {.position = {3, 2}, .flip_x = true}), (art{"..BGR.", "..WCY.", "......", "......"}));
        EXPECT_EQ(drawn(region, {.position = {3, 2}, .flip_y = true}), (art{"......", "......", ".YCW..", ".RGB.."}));
        EXPECT_EQ(drawn(region, {.position = {3, 2}, .rotation = pi}), (art{"......", "......", "..WCY.", "..BGR."}));
        EXPECT_EQ(drawn(region, {.position = {3, 2}, .rotation = pi / 2}),
                  (art{"...YR.", "...CG.", "...WB.", "......"}));
        EXPECT_EQ(drawn(region, {.position = {4, 4}, .scale = {2, 2}}), (art{"RRGGBB", "RRGGBB", "YYCCWW", "YYCCWW"}));
        EXPECT_EQ(drawn(region, {.position = {1, 1}}), (art{"CW....", "......", "......", "......"}));
    }
}

TEST_P(sdl2_pixels, tint_transparency_and_additive_blending_work) {
    const takt::texture image = texture_of(out(), {"W ", "YB"});
    out().background = palette.at('G');
    EXPECT_EQ(drawn(image, {.position = {1, 1}, .tint = palette.at('R')}),
              (art{"RGGGGG", "R.GGGG", "GGGGGG", "GGGGGG"}));
    EXPECT_EQ(drawn(image, {.position = {1, 1}, .blend = takt::blend_mode::additive}),
              (art{"WGGGGG", "YCGGGG", "GGGGGG", "GGGGGG"}));
    for (const float rotation : {0.0f, 0.3f}) {
        const takt::sprite_options faint{
            .position = {20, 20}, .rotation = rotation, .scale = {20, 20}, .tint = {255, 0, 0, 128}, .on_screen = true};
        const takt::color mixed = show(out(), {sprite_command(image, faint)}).pixels[10 * 256 + 10];
        EXPECT_NEAR(mixed.r, 128, 2);
        EXPECT_NEAR(mixed.g, 127, 2);
    }
}

TEST_P(sdl2_pixels, upright_and_slanted_quads_keep_their_order) {
    const takt::texture image = texture_of(out(), {"WWWW", "WWWW", "WWWW", "WWWW"});
    const auto square = [&](float rotation, float scale, char tint) {
        return sprite_command(
            image, {.rotation = rotation, .scale = {scale, scale}, .tint = palette.at(tint), .on_screen = true});
    };
    EXPECT_EQ(art_of(show(out(), {square(0, 9, 'R'), square(0.5f, 5, 'G'), square(0, 1, 'B')}), 4, 3),
              (art{"BBGG", "BBGG", "GGGG"}));
}

TEST_P(sdl2_pixels, quads_far_larger_than_the_screen_are_drawn) {
    const takt::texture image = texture_of(out(), {"RRGG", "RRGG"});
    EXPECT_EQ(drawn(image, {.position = {-1e6f, 0}, .scale = {1e6f, 1e6f}})[0], "GGGGGG");
    const takt::quad slanted{{-1e6f, -1e6f}, {2e6f, 2e6f}, {-1e5f, 1e5f}, {}, palette.at('Y')};
    const art half = art_of(show(out(), {{slanted, 0, 0, takt::blend_mode::alpha, true}}), 100, 100);
    EXPECT_EQ(half[53][50], 'Y');
    EXPECT_EQ(half[50][53], '.');
}

TEST_P(sdl2_pixels, a_destroyed_texture_draws_nothing) {
    const takt::texture image = texture_of(out(), {"WW", "WW"});
    out().destroy_texture(image);
    out().destroy_texture(image);
    EXPECT_NE(texture_of(out(), {"R"}).id, image.id);
    EXPECT_EQ(out().native(image), nullptr);
    EXPECT_EQ(drawn(image, {})[0], "......");
}

TEST_P(sdl2_pixels, a_png_holds_the_picture_and_what_was_drawn_over_it) {
    const support::scratch_folder folder;
    EXPECT_FALSE(out().save_png(folder.path("early.png")));
    out().before_present.connect([](SDL_Renderer* native) {
        SDL_SetRenderDrawColor(native, 0, 0, 255, 255);
        const SDL_Rect dot{1, 0, 1, 1};
        SDL_RenderFillRect(native, &dot);
    });
    const art first = drawn(texture_of(out(), {"RG", "YC"}), {.position = {1, 1}});
    EXPECT_EQ(first[0], "RB....");
    ASSERT_TRUE(out().save_png(folder.path("bild ä.png")));
    EXPECT_FALSE(out().save_png(folder.path("absent/x.png")));
    out().before_present.disconnect_all();
    EXPECT_EQ(drawn(*out().load_texture(folder.path("bild ä.png")), {.position = {128, 64}}), first);
}

TEST_P(sdl2_pixels, public_frames_look_alike_whether_or_not_they_are_stored_rotated) {
    const char* data = SDL_getenv("TAKT_TEST_DATA");
    if (data == nullptr || *data == '\0') GTEST_SKIP() << "TAKT_TEST_DATA is not set";
    const auto atlas = [&](const char* name) {
        return *takt::sprite_atlas::load(out(),
                                         *takt::read_sprite_sheet(std::string{data} + "/sprites/flixel/" + name));
    };
    const takt::sprite_atlas plain = atlas("test-trim.json");
    const takt::sprite_atlas rotated = atlas("test-trim-rotation.json");
    for (const std::uint32_t frame : {0U, 1U, 3U}) {
        const takt::sprite_options how{.position = {0, frame == 0 ? 0.5f : 0}};
        const auto expected = show(out(), {sprite_command(plain[frame], how)}).pixels;
        EXPECT_GT(std::ssize(expected) - std::ranges::count(expected, palette.at('.')), 500) << "the frame is blank";
        EXPECT_TRUE(show(out(), {sprite_command(rotated[frame], how)}).pixels == expected) << frame;
    }
}

TEST(sdl2_renderer, draws_alike_whatever_state_an_overlay_left_behind) {
    takt::sdl2::renderer out = *takt::sdl2::renderer::offscreen({8, 8});
    out.before_present.connect([](SDL_Renderer* native) {
        const SDL_Rect corner{4, 4, 2, 2};
        SDL_RenderSetViewport(native, &corner);
        SDL_RenderSetScale(native, 2, 2);
    });
    const takt::quad dot[] = {{{1, 0}, {1, 0}, {0, 1}}};
    const takt::draw_batch batches[] = {{0, takt::blend_mode::alpha, dot}};
    for (int frame = 0; frame != 2; ++frame) {
        out.show({{0, 0, 0, 255}, batches});
        const std::vector<takt::color> pixels = out.read_pixels()->pixels;
        EXPECT_EQ(pixels[1], takt::color{});
        EXPECT_EQ(std::ranges::count(pixels, takt::color{}), 1);
    }
}

TEST(sdl2_renderer, names_an_image_that_it_cannot_load) {
    const support::scratch_folder folder;
    takt::sdl2::renderer out = *takt::sdl2::renderer::offscreen({8, 8});
    EXPECT_EQ(out.load_texture(folder.path("no.png")).error().message(),
              folder.path("no.png") + ": cannot be opened: No such file or directory");
    EXPECT_TRUE(out.load_texture(folder.write("text.png", "words")).error().cause.starts_with("cannot be decoded"));
    EXPECT_EQ(out.load_texture(folder.write("empty.png", "")).error().cause, "is not an image");
    EXPECT_FALSE(takt::sdl2::renderer::offscreen({0, 8}));
}

TEST(sdl2_renderer, saves_a_picture_that_does_not_compress) {
    const support::scratch_folder folder;
    takt::sdl2::renderer out = *takt::sdl2::renderer::offscreen({200, 200});
    std::mt19937 random{3};
    std::vector<takt::color> noise(40000);
    const auto byte = [&] { return static_cast<std::uint8_t>(random()); };
    for (takt::color& pixel : noise) pixel = {byte(), byte(), byte(), 255};
    show(out, {sprite_command(*out.create_texture({200, 200}, noise), {})});
    ASSERT_TRUE(out.save_png(folder.path("noise.png")));
    EXPECT_TRUE(show(out, {sprite_command(*out.load_texture(folder.path("noise.png")), {})}).pixels == noise);
}

TEST(sdl2_renderer, refuses_another_thread_and_use_after_a_move) {
    takt::sdl2::renderer first = *takt::sdl2::renderer::offscreen({8, 8});
    std::thread{[&] { EXPECT_TRUE(support::violates("thread", [&] { first.show({}); })); }}.join();
    const auto show_first = [&] { first.show({}); };
    const takt::sdl2::renderer second = std::move(first);
    EXPECT_TRUE(support::violates("moved", show_first));
    EXPECT_EQ(second.size(), (takt::pixel_size{8, 8}));
}

} // namespace sdl2_tests::pixels
