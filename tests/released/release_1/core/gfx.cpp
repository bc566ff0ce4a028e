#include "../check.hpp"

#include <takt/takt.hpp>

#include <chrono>
#include <span>
#include <utility>

namespace gfx_names {

using namespace std::chrono_literals;
using takt::vec2;

static_assert(int(takt::blend_mode::alpha) == 0 && int(takt::blend_mode::additive) == 1);
static_assert(int(takt::sprite_direction::forward) == 0 && int(takt::sprite_direction::reverse) == 1);
static_assert(int(takt::sprite_direction::pingpong) == 2 && int(takt::sprite_direction::pingpong_reverse) == 3);

CASE(plain_shapes_keep_their_fields_in_order) {
    vec2 v{1, 2};
    CHECK(v.x == 1 && v.y == 2 && -v + v * 4 - 2 * v == v && v / 2 == vec2{0.5F, 1});
    v += {3, 4};
    v -= {1, 1};
    v *= 4;
    v /= 2;
    CHECK(v == vec2{6, 10});
    const takt::rect area{1, 2, 3, 4};
    const takt::pixel_rect pixels{1, 2, 3, 4};
    const takt::texel_rect texels{1, 2, 3, 4};
    const takt::color tint{1, 2, 3, 4};
    const takt::pixel_point point{1, 2};
    const takt::pixel_size size{1, 2};
    const takt::texture image{1, 2, 3};
    CHECK(area.x == 1 && area.y == 2 && area.w == 3 && area.h == 4 && area != takt::rect{});
    CHECK(pixels.x == 1 && pixels.y == 2 && pixels.w == 3 && pixels.h == 4 && pixels != takt::pixel_rect{});
    CHECK(texels.x == 1 && texels.y == 2 && texels.w == 3 && texels.h == 4 && texels != takt::texel_rect{});
    CHECK(tint.r == 1 && tint.g == 2 && tint.b == 3 && tint.a == 4 && takt::color{} == takt::color{255, 255, 255, 255});
    CHECK(point.x == 1 && point.y == 2 && point != takt::pixel_point{} && size.w == 1 && size.h == 2 &&
          size != takt::pixel_size{});
    CHECK(image && image.id == 1 && image.w == 2 && image.h == 3 && image != takt::texture{});
    const takt::quad shape{{1, 0}, {2, 0}, {3, 0}, texels, tint};
    CHECK(shape.origin.x == 1 && shape.across.x == 2 && shape.down.x == 3 && shape.source == texels &&
          shape.tint == tint && shape != takt::quad{});
    const takt::shape_options line{tint, 2, takt::blend_mode::additive, true};
    CHECK(line.tint == tint && line.layer == 2 && line.blend == takt::blend_mode::additive && line.on_screen);
    const takt::sprite_options how{{1, 2}, 3, {4, 5}, true, false, tint, 6, takt::blend_mode::additive, true};
    CHECK(how.position.y == 2 && how.rotation == 3 && how.scale.x == 4 && how.flip_x && !how.flip_y);
    CHECK(how.tint == tint && how.layer == 6 && how.blend == takt::blend_mode::additive && how.on_screen);
    const takt::camera view{{10, 10}, 2, 0};
    CHECK(view.center.x == 10 && view.zoom == 2 && view.rotation == 0);
    CHECK(view.to_screen({11, 10}, {100, 50}) == vec2{52, 25} && view.to_world({52, 25}, {100, 50}) == vec2{11, 10});
}

takt::sprite_sheet make_sheet(const std::string& image) {
    const takt::sprite_slice::key key{1, {1, 2, 3, 4}, takt::pixel_rect{1, 1, 1, 1}, takt::pixel_point{2, 3}};
    takt::sprite_sheet_parts parts{{takt::sprite_image{image, {16, 8}, 0.5F}},
                                   {takt::sprite_frame{"font_A", 0, {0, 0, 4, 2}, true, {1, 2}, {6, 8}, {0, 1}, 50ms},
                                    {"b", 0, {4, 0, 4, 4}},
                                    {"c", 0, {8, 0, 4, 4}}},
                                   {takt::sprite_animation{"swing", {0, 1, 2}, takt::sprite_direction::pingpong, 2}},
                                   {takt::sprite_slice{"hit", {key}}},
                                   "made.json",
                                   {{"", "", "odd"}}};
    CHECK(parts.images.size() == 1 && parts.frames.size() == 3 && parts.animations.size() == 1);
    CHECK(parts.slices.size() == 1 && parts.file == "made.json" && parts.warnings.size() == 1);
    return takt::sprite_sheet(std::move(parts));
}

CASE(a_sheet_holds_its_parts) {
    const takt::sprite_sheet sheet = make_sheet("a.png");
    const takt::sprite_image& image = sheet.images()[0];
    const takt::sprite_frame& frame = sheet.frames()[0];
    const takt::sprite_animation& swing = sheet.animations()[0];
    const takt::sprite_slice::key& key = sheet.slices()[0].keys[0];
    CHECK(image.path == "a.png" && image.size.w == 16 && image.scale == 0.5F);
    CHECK(frame.name == "font_A" && frame.image == 0 && frame.area.w == 4 && frame.rotated && frame.offset.y == 2);
    CHECK(frame.source_size.h == 8 && frame.pivot.y == 1 && frame.duration == 50ms);
    CHECK(swing.name == "swing" && swing.frames.size() == 3 && swing.direction == takt::sprite_direction::pingpong &&
          swing.repeat == 2);
    CHECK(sheet.slices()[0].name == "hit" && key.frame == 1 && key.bounds.h == 4 && key.center->w == 1 &&
          key.pivot->y == 3);
    CHECK(sheet.file() == "made.json" && sheet.warnings()[0].cause == "odd" && takt::sprite_sheet().frames().empty());
    CHECK(*sheet.find_frame("c") == 2 && *sheet.find_animation("swing") == 0 && !sheet.find_frame("d"));
    CHECK(sheet.cycle(0).size() == 4 && sheet.cycle(0)[3] == 1);
}

CASE(sprites_play) {
    const takt::sprite_sheet sheet = make_sheet("a.png");
    takt::sprite_playback swing = *takt::sprite_playback::start(sheet, "swing");
    CHECK(swing == takt::sprite_playback::start(sheet, 0U) &&
          swing == takt::sprite_playback{1, 2, 0, 0, 0ms, 50ms, true});
    const takt::sprite_progress progress = swing.advance(sheet, 60ms), made{true, false, 3};
    CHECK(progress.frame_changed && !progress.finished && progress.loops == 0 && made.frame_changed && made.loops == 3);
    CHECK(swing.speed == 1 && swing.repeat == 2 && swing.animation == 0 && swing.frame == 1);
    CHECK(swing.elapsed == 60ms && swing.frame_end == 150ms && swing.playing);

    takt::sprite_player first(sheet), player(sheet);
    std::string heard;
    first.frame_changed.connect([&](takt::sprite_player& p) { heard += p.frame().name.back(); });
    first.looped.connect([&] { heard += '~'; });
    first.finished.connect([&] { heard += '.'; });
    takt::sprite_player second = std::move(first);
    player = std::move(second);
    CHECK(player.play("swing") && player.animation() == "swing" && &player.sheet() == &sheet);
    player.pause();
    CHECK(!player.playing());
    player.resume();
    player.set_speed(2);
    player.advance(1s);
    CHECK(heard.size() == 7 && heard.starts_with("Abc") && heard.ends_with("A.") && check::contains(heard, "~"));
    player.restart();
    CHECK(player.playing() && player.play("swing", 5) && player.playback().repeat == 5);

    takt::app app{takt::options{.threads = 1, .tick_rate = 10}, sheet};
    app.on_tick("sprites", takt::play_sprites<>);
    const takt::entity e = app.world().spawn(takt::sprite_playback::start(sheet, 0U));
    int changes = 0, loops = 0, ends = 0;
    app.on_tick("listen", [&](takt::event_reader<takt::sprite_frame_changed> changed,
                              takt::event_reader<takt::sprite_looped> looped,
                              takt::event_reader<takt::sprite_finished> finished) {
        for (const auto& event : changed) changes += event.entity == e && event.frame < 3;
        for (const auto& event : looped) loops += event.entity == e && event.animation == 0 && event.times == 1;
        for (const auto& event : finished) ends += event.entity == e && event.animation == 0;
    });
    app.step(10);
    CHECK(changes == 4 && loops == 1 && ends == 1);
    CHECK(takt::sprite_frame_changed{e, 2}.frame == 2 && takt::sprite_looped{e, 2, 3}.times == 3 &&
          takt::sprite_finished{e, 2}.animation == 2);
}

struct own_renderer final : takt::renderer {
    takt::result<takt::texture> load_texture(std::string_view) override { return takt::texture{1, 16, 8}; }
    takt::result<takt::texture> create_texture(takt::pixel_size, std::span<const takt::color>) override {
        return takt::texture{2};
    }
    void destroy_texture(takt::texture unused) override { destroyed = unused.id; }
    takt::pixel_size size() const override { return {64, 64}; }
    void show(const takt::picture& frame) override {
        for (const takt::draw_batch& batch : frame.batches)
            if (batch.texture_id == 0 && batch.blend == takt::blend_mode::alpha && frame.background.r == 9)
                quads += batch.quads.size();
    }
    std::uint32_t destroyed = 0;
    std::size_t quads = 0;
};

CASE(a_back_end_of_ones_own_is_shown_pictures) {
    own_renderer own, copy = own;
    takt::renderer& out = own;
    out.background = {9, 0, 0, 255};
    out.camera.zoom = 2;
    takt::app app{takt::options{.threads = 1}, own};
    app.on_frame("draw", [](takt::draw_list draw) { draw.fill({0, 0, 4, 4}); });
    app.frame(1ms);
    const takt::quad shapes[2]{};
    const takt::draw_batch batches[] = {{0, takt::blend_mode::alpha, shapes}};
    out.show(takt::picture{out.background, batches});
    out.destroy_texture(*out.create_texture(out.size(), {}));
    copy = own;
    CHECK(copy.quads == 3 && own.destroyed == 2 && out.load_texture("any")->w == 16);
}

CASE(a_draw_list_becomes_quads) {
    takt::recording_renderer out({200, 100});
    const takt::sprite_sheet sheet = make_sheet(check::kept("sheet.png"));
    const takt::sprite_atlas atlas = *check::ok(takt::sprite_atlas::load(out, sheet));
    const takt::sprite_font font = *check::ok(takt::sprite_font::make(sheet, atlas, "font_"));
    CHECK(atlas.size() == 3 && takt::sprite_atlas().size() == 0 &&
          takt::sprite_atlas(sheet, atlas.textures()).size() == 3);
    CHECK(font.measure("AA") == vec2{12, 8} && takt::sprite_font().measure("A").x == 0);
    const takt::texture_region region(atlas.textures()[0], sheet.frames()[1]);
    CHECK(region.texture_id == atlas[1].texture_id && region.source.x == 4 && takt::texture_region().texture_id == 0);
    CHECK(region.origin == vec2{-2, -2} && region.across == vec2{4, 0} && region.down == vec2{0, 4});
    const takt::color pixels[1]{};
    const takt::texture dot = *out.create_texture({1, 1}, pixels);
    CHECK(out.load_texture(check::kept("sheet.png"))->h == 8 && out.texture_count() == 3);

    takt::app app{takt::options{.threads = 1}, out};
    app.on_frame("draw", [&](takt::draw_list draw) {
        CHECK(draw.screen_size() == out.size());
        draw.sprite(takt::texture_region(dot), {.layer = 1, .blend = takt::blend_mode::additive});
        draw.text(font, "AA");
        draw.line({0, 0}, {9, 0}, 2);
        draw.outline({0, 0, 9, 9}, 1);
    });
    app.frame(1ms);
    const takt::recording_renderer::drawn_quad top = out.quads().back();
    CHECK(out.quads().size() == 8 && out.batch_count() == 3 && out.picture_count() == 1 && top != out.quads().front());
    CHECK(top.texture_id == dot.id && top.blend == takt::blend_mode::additive && top.origin == vec2{99.5F, 49.5F});
    out.destroy_texture(dot);
    out.show({});
    CHECK(out.texture_count() == 2 && out.quads().empty());
}

} // namespace gfx_names
