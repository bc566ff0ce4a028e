#include "support/violation.hpp"

#include <takt/app/app.hpp>
#include <takt/gfx/draw_list.hpp>
#include <takt/gfx/recording_renderer.hpp>
#include <takt/gfx/sprite_font.hpp>
#include <takt/time/interpolate.hpp>

#include <gtest/gtest.h>

#include <algorithm>
#include <limits>
#include <random>
#include <thread>

namespace gfx_tests::drawing {

using takt::draw_list;
using takt::vec2;

TEST(vectors, do_arithmetic_on_both_parts) {
    constexpr vec2 a{6, -8}, b{1, 2};
    EXPECT_EQ(-a, (vec2{-6, 8}));
    EXPECT_EQ(a + b, (vec2{7, -6}));
    EXPECT_EQ(a - b, (vec2{5, -10}));
    EXPECT_EQ(a * 3, (vec2{18, -24}));
    EXPECT_EQ(3 * a, (vec2{18, -24}));
    EXPECT_EQ(a / 2, (vec2{3, -4}));
    vec2 c = a;
    EXPECT_EQ(c += b, (vec2{7, -6}));
    EXPECT_EQ(c *= 4, (vec2{28, -24}));
    EXPECT_EQ(c -= a, (vec2{22, -16}));
    EXPECT_EQ(c /= 2, (vec2{11, -8}));
}

struct pose : vec2 {
    float angle = 0;
};
TAKT_DESCRIBE(pose, x, y, angle);

TEST(vectors, leave_the_fields_of_a_derived_type_to_be_interpolated) {
    const pose half = takt::interpolate(pose{{0, 0}, 10}, pose{{2, 4}, 20}, 0.5F);
    EXPECT_EQ(half, (vec2{1, 2}));
    EXPECT_EQ(half.angle, 15);
}

struct draw_lists : testing::Test {
    /// The red part of each quad's tint, back to front.
    [[nodiscard]] std::vector<int> order() const {
        std::vector<int> reds;
        for (const auto& quad : out.quads()) reds.push_back(quad.tint.r);
        return reds;
    }
    static void mark(draw_list draw, std::uint8_t red, int layer = 0) {
        draw.fill({0, 0, 1, 1}, {.tint = {red}, .layer = layer});
    }

    takt::texture make_texture() { return *out.create_texture({4, 2}, std::vector<takt::color>(8)); }

    takt::recording_renderer out{{200, 100}};
    takt::app<takt::recording_renderer&> app{{.threads = 2}, out};
};

TEST_F(draw_lists, merge_by_layer_and_then_in_the_order_of_the_schedule) {
    app.on_frame("a", [](draw_list draw) { mark(draw, 6, 99'999), mark(draw, 3), mark(draw, 4); });
    app.on_frame("b", [](draw_list draw) { mark(draw, 2), mark(draw, 1, -99'999); }).before("a");
    app.end_stage(takt::phase::frame);
    takt::app_ref{app}.on_frame("c", [](draw_list draw) { mark(draw, 7, 32'767), mark(draw, 5); });
    app.frame({});
    app.frame({});
    EXPECT_EQ(order(), (std::vector{1, 2, 3, 4, 5, 6, 7}));
    app.set_enabled("a", false);
    app.frame({});
    EXPECT_EQ(order(), (std::vector{1, 2, 5, 7}));
    EXPECT_EQ(out.picture_count(), 3U);
}

TEST_F(draw_lists, batch_neighbours_that_share_texture_and_blending) {
    const takt::texture a = make_texture();
    const takt::texture b = make_texture();
    app.on_frame("draw", [=](draw_list draw) {
        draw.sprite(a, {.layer = 0});
        draw.sprite(b, {.layer = 2});
        draw.sprite(b, {.position = {1e6f, 0}, .layer = 0});
        draw.sprite(a, {.layer = 1});
        draw.sprite(b, {.layer = 2, .blend = takt::blend_mode::additive});
        draw.sprite(takt::texture{});
    });
    app.frame({});
    EXPECT_EQ(out.quads().size(), 4U);
    EXPECT_EQ(out.batch_count(), 3U);
    out.destroy_texture(b);
    app.frame({});
    EXPECT_EQ(out.quads().size(), 2U);
}

TEST_F(draw_lists, go_through_the_camera_unless_they_are_on_screen) {
    const takt::texture image = make_texture();
    app.on_frame("draw", [=](draw_list draw) {
        draw.sprite(image, {.position = {11, 20}, .flip_x = true});
        draw.sprite(image, {.position = {static_cast<float>(draw.screen_size().w), 0}, .on_screen = true});
    });
    app.on_frame("look",
                 [](takt::service<takt::renderer> renderer) { renderer->camera = {.center = {10, 20}, .zoom = 3}; });
    app.frame({});
    ASSERT_EQ(out.quads().size(), 2U);
    EXPECT_EQ(takt::quad{out.quads()[0]}, (takt::quad{{109, 47}, {-12, 0}, {0, 6}, {0, 0, 4, 2}}));
    EXPECT_EQ(takt::quad{out.quads()[1]}, (takt::quad{{198, -1}, {4, 0}, {0, 2}, {0, 0, 4, 2}}));
}

TEST_F(draw_lists, turn_with_the_camera) {
    out.camera = {.zoom = 2, .rotation = 1.57079633f};
    app.on_frame("draw", [](draw_list draw) {
        draw.fill({0, 40, 3, 1});
        draw.fill({40, 0, 3, 1}); // On the screen only before the turn.
    });
    app.frame({});
    ASSERT_EQ(out.quads().size(), 1U);
    EXPECT_NEAR(out.quads()[0].origin.x, 180, 1e-3);
    EXPECT_NEAR(out.quads()[0].origin.y, 50, 1e-3);
    EXPECT_NEAR(out.quads()[0].across.y, -6, 1e-3);
    EXPECT_NEAR(out.quads()[0].down.x, 2, 1e-3);
}

TEST_F(draw_lists, make_lines_and_borders_from_quads) {
    app.on_frame("draw", [](draw_list draw) {
        draw.line({10, 10}, {13, 14}, 10, {.on_screen = true});
        draw.line({1, 1}, {1, 1}, 1);
        draw.outline({30, 20, -20, -10}, 2, {.on_screen = true});
        draw.outline({0, 0, 3, 9}, 2, {.on_screen = true});
    });
    app.frame({});
    ASSERT_EQ(out.quads().size(), 6U);
    EXPECT_EQ(takt::quad{out.quads()[0]}, (takt::quad{{14, 7}, {3, 4}, {-8, 6}}));
    float border = 0;
    for (const auto& side : out.quads().subspan(1, 4)) border += side.across.x * side.down.y;
    EXPECT_EQ(border, 20 * 10 - 16 * 6);
    EXPECT_EQ(out.quads()[1].origin, (vec2{10, 10}));
    EXPECT_EQ(takt::quad{out.quads()[5]}, (takt::quad{{0, 0}, {3, 0}, {0, 9}}));
}

TEST_F(draw_lists, set_text_from_the_frames_of_a_sheet) {
    const takt::sprite_sheet sheet{
        {.images = {{"i"}}, .frames = {{.name = "A", .area = {0, 0, 2, 2}}, {.name = "é", .area = {2, 0, 1, 2}}}}};
    const takt::texture textures[] = {make_texture()};
    const takt::sprite_font font = *takt::sprite_font::make(sheet, {sheet, textures}, "");
    app.on_frame("draw", [&](draw_list draw) {
        draw.text(font, "éa é\nA", {.position = {5, 5}, .scale = {10, 10}, .on_screen = true});
    });
    app.frame({});
    std::vector<vec2> corners;
    for (const auto& letter : out.quads()) corners.push_back(letter.origin);
    EXPECT_EQ(corners, (std::vector<vec2>{{5, 5}, {15, 5}, {55, 5}, {5, 25}}));
}

TEST_F(draw_lists, drop_what_is_off_the_screen_or_not_finite) {
    app.on_frame("draw", [](draw_list draw) {
        constexpr float endless = std::numeric_limits<float>::infinity();
        for (const float x : {-110.0f, 100.0f, endless, std::numeric_limits<float>::quiet_NaN()})
            draw.fill({x, 0, 10, 10});
        draw.fill({0, 0, endless, 1});
        draw.fill({-109, 49, 10, 10}, {.tint = {1}});
        draw.fill({-1e6f, -1e6f, 2e6f, 2e6f}, {.tint = {2}});
    });
    app.frame({});
    EXPECT_EQ(order(), (std::vector{1, 2}));
}

TEST_F(draw_lists, show_nothing_of_a_frame_that_throws) {
    app.on_frame("draw", [](draw_list draw) { mark(draw, 1); });
    app.on_frame("fail", [](draw_list draw) {
        mark(draw, 2);
        throw std::runtime_error{"system"};
    });
    EXPECT_THROW(app.frame({}), std::runtime_error);
    EXPECT_EQ(out.picture_count(), 0U);
    app.set_enabled("fail", false);
    app.frame({});
    EXPECT_EQ(order(), std::vector{1});
}

TEST_F(draw_lists, refuse_a_thread_of_the_users_own_and_an_app_without_a_renderer) {
    app.on_frame("draw", [](draw_list draw) {
        std::thread{[&] { EXPECT_TRUE(support::violates("record only while", [&] { mark(draw, 1); })); }}.join();
    });
    EXPECT_TRUE(support::violates("does not have",
                                  [&] { takt::app_ref{app}.on_frame("x", [](draw_list, takt::service<vec2>) {}); }));
    app.frame({});
    EXPECT_EQ(out.picture_count(), 1U);
    takt::app<> blind{{.threads = 1}};
    EXPECT_TRUE(support::violates("takt::renderer", [&] { takt::app_ref{blind}.on_frame("x", [](draw_list) {}); }));
}

struct speck {
    vec2 at;
    int layer;
};

TEST(picture, is_that_of_a_stable_sort_at_any_thread_count) {
    std::mt19937 random{7};
    std::vector<speck> specks(20'000);
    for (std::size_t i = 0; i < specks.size(); ++i)
        specks[i] = {{static_cast<float>(i), static_cast<float>(random() % 12)},
                     static_cast<int>(random() % 300) - 150};
    std::vector<speck> model = specks;
    std::erase_if(model, [](const speck& s) { return s.at.y >= 10; });
    std::ranges::sort(model, {}, [](const speck& s) { return std::pair{s.layer, s.at.x}; });

    for (const unsigned threads : {1U, 2U, 5U}) {
        takt::recording_renderer out{{20'000, 10}};
        takt::app app{takt::options{.threads = threads}, out};
        for (const speck& each : specks) app.world().spawn(each);
        app.on_frame("draw", [](takt::query<const speck> all, draw_list draw) {
            all.par_each(
                [&](const speck& s) { draw.fill({s.at.x, s.at.y, 1, 1}, {.layer = s.layer, .on_screen = true}); });
        });
        for (int frame = 0; frame < 2; ++frame) {
            app.frame({});
            EXPECT_TRUE(std::ranges::equal(out.quads(), model, {}, &takt::quad::origin, &speck::at)) << threads;
            EXPECT_EQ(out.batch_count(), 1U);
        }
    }
}

TEST(picture, starts_a_batch_wherever_the_blending_changes_at_any_thread_count) {
    for (const unsigned threads : {1U, 3U}) {
        takt::recording_renderer out{{100, 10}};
        takt::app app{takt::options{.threads = threads}, out};
        app.on_frame("draw", [](draw_list draw) {
            for (int i = 0; i != 16'000; ++i) {
                const auto blend = i / 80 % 2 == 0 ? takt::blend_mode::additive : takt::blend_mode{};
                draw.fill({1, i % 5 == 0 ? 50.F : 1.F, 1, 1}, {.blend = blend, .on_screen = true});
            }
        });
        app.frame({});
        EXPECT_EQ(out.quads().size(), 12'800U);
        EXPECT_EQ(out.batch_count(), 200U);
    }
}

} // namespace gfx_tests::drawing
