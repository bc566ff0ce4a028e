#include "sheet_text.hpp"
#include "support/scratch_folder.hpp"
#include "support/violation.hpp"

#include <gtest/gtest.h>

#include <random>

namespace sheet_tests::reading {

using namespace std::chrono_literals;
using takt::parse_sprite_sheet;
using takt::read_sprite_sheet;

constexpr std::string_view sample = R"({"meta": {"image": "hero.png", "size": {"w": 64, "h": 32}, "scale": "0.5",
  "frameTags": [{"name": "größe", "from": 0, "to": 2, "direction": "pingpong", "repeat": "3"}],
  "slices": [{"name": "hit", "keys": [{"frame": 1, "bounds": {"x": 1, "y": 2, "w": 3, "h": 4}, "pivot": {"x": 5, "y": 6}}]}]},
"frames": [
  {"filename": "0", "frame": {"x": 1e1, "y": 2.0, "w": 8, "h": 20}, "rotated": true, "duration": 16.5, "new": [],
   "spriteSourceSize": {"x": 3, "y": 4, "w": 8, "h": 20}, "sourceSize": {"w": 30, "h": 31}, "pivot": {"x": 0.25, "y": 1}},
  {"filename": "1", "frame": {"x": 0, "y": 0, "w": 10, "h": 12}, "spriteSourceSize": {"x": 5, "y": 5, "w": 6, "h": 8}},
  {"filename": "2", "frame": {"x": 0, "y": 0, "w": 2, "h": 3}}]})";

takt::result<takt::sprite_sheet> changed(std::string_view from, std::string_view to) {
    std::string text{sample};
    return parse_sprite_sheet(text.replace(text.find(from), from.size(), to), "f");
}

TEST(sheet_reading, gives_every_field) {
    const takt::sprite_sheet sheet = *parse_sprite_sheet(sample, "art/hero.json", {.frames_per_second = 25});
    const takt::sprite_frame& first = sheet.frames()[0];
    EXPECT_EQ(first.area, (takt::pixel_rect{10, 2, 8, 20}));
    EXPECT_TRUE(first.rotated);
    EXPECT_EQ(first.offset, (takt::pixel_point{3, 4}));
    EXPECT_EQ(first.source_size, (takt::pixel_size{30, 31}));
    EXPECT_EQ(first.pivot, (takt::vec2{0.25f, 1}));
    EXPECT_EQ(first.duration, 16500us);
    EXPECT_EQ(sheet.frames()[1].offset, (takt::pixel_point{3, 3})) << "inner padding of 2";
    EXPECT_EQ(sheet.frames()[2].source_size, (takt::pixel_size{2, 3}));
    EXPECT_EQ(sheet.frames()[2].duration, 40ms);
    EXPECT_EQ(sheet.images()[0].path, "art/hero.png");
    EXPECT_EQ(sheet.images()[0].scale, 0.5f);
    EXPECT_EQ(sheet.animations()[0].repeat, 3U);
    EXPECT_EQ(cycles_of(sheet), "größe=0,1,2,1");
    EXPECT_EQ(sheet.slices()[0].keys[0].bounds, (takt::pixel_rect{1, 2, 3, 4}));
    EXPECT_EQ(sheet.slices()[0].keys[0].pivot, (takt::pixel_point{5, 6}));
}

TEST(sheet_reading, takes_a_rotated_size_given_as_stored) {
    EXPECT_EQ(changed(R"("w": 8, "h": 20}, "rot)", R"("w": 20, "h": 8}, "rot)")->frames()[0].area,
              (takt::pixel_rect{10, 2, 8, 20}));
}

TEST(sheet_reading, keeps_the_order_of_keys_and_those_that_repeat) {
    const auto sheet = parse_sprite_sheet(sheet_of({"b 10", "b 9", "a", "b 9"}));
    EXPECT_EQ(cycles_of(sheet), "default=0,1,2,3");
    EXPECT_EQ(sheet->frames()[3].area.x, 3);
    EXPECT_EQ(*sheet->find_frame("b 9"), 1U);
}

TEST(sheet_reading, names_file_place_and_cause) {
    EXPECT_EQ(cycles_of(changed("16.5", "0")),
              "f: line 5, frames[0].duration: expected milliseconds from 0.001 to 3600000, found 0");
    EXPECT_EQ(cycles_of(changed(R"("w": 2, )", "")), "f: line 8, frames[2].frame.w: is missing");
    EXPECT_EQ(cycles_of(changed("1e1", "50")),
              "f: line 5, frames[0].frame: reaches to 70, 10 in an image of 64 by 32 pixels");
    EXPECT_EQ(changed("pingpong", "sideways").error().place, "line 2, meta.frameTags[0].direction");
    EXPECT_EQ(changed(R"("3")", R"("2.5")").error().place, "line 2, meta.frameTags[0].repeat");
    EXPECT_EQ(changed("0.5", "0,5").error().place, "line 1, meta.scale");
    EXPECT_EQ(changed(R"("scale")", R"("image": "other.png", "scale")").error().place, "line 1, meta.image");
    EXPECT_TRUE(parse_sprite_sheet("[]").error().cause.starts_with("not a sprite sheet"));
    EXPECT_EQ(parse_sprite_sheet(sheet_of({})).error().cause, "the sheet has no frames");
    EXPECT_FALSE(parse_sprite_sheet(sheet_of({std::string(1025, 'n')})));
    EXPECT_TRUE(support::violates("frames_per_second", [] { static_cast<void>(parse_sprite_sheet(sample, "", {0})); }));
}

TEST(sheet_reading, resolves_lists_of_frame_names) {
    const auto listing = [](const std::string& list) {
        return cycles_of(parse_sprite_sheet(sheet_of({"a", "b", "c", "c"}, R"("animations": {"x": )" + list + "}")));
    };
    EXPECT_EQ(listing(R"(["b", "a", "b"])"), "x=1,0,1");
    EXPECT_EQ(listing(R"(["a", "z"])"), R"(line 2, animations.x[1]: no frame is named "z")");
    EXPECT_EQ(listing(R"(["c"])"), R"(line 2, animations.x[0]: several different frames are named "c")");
    EXPECT_EQ(listing("[]"), "line 2, animations.x: the animation has no frames");
}

TEST(sheet_reading, joins_packs_that_name_each_other) {
    const support::scratch_folder folder;
    const std::string list = R"("animations": {"x": ["a", "b", "c"]}, )";
    const std::string first =
        sheet_of({"a", "c"}, list + R"("meta": {"related_multi_packs": ["./二.json", "1.json"]})");
    const std::string path = folder.write("1.json", first);
    EXPECT_NE(cycles_of(read_sprite_sheet(path)).find("needs another pack: " + folder.path("二.json")),
              std::string::npos);

    const std::string second = sheet_of({"b"}, list + R"("meta": {"related_multi_packs": ["1.json"]})");
    folder.write("二.json", second);
    const auto sheet = read_sprite_sheet(path);
    EXPECT_EQ(cycles_of(sheet), "x=0,2,1");
    EXPECT_EQ(sheet->frames()[2].image, 1U);
    EXPECT_FALSE(parse_sprite_sheet(first, path)) << "it must open no file";

    const auto archive = [&](std::string_view name) {
        return takt::result<std::string>{name == "zip/1.json" ? first : second};
    };
    EXPECT_EQ(cycles_of(read_sprite_sheet("zip/1.json", archive)), "x=0,2,1");
}

TEST(sheet_reading, counts_a_repeated_tag_towards_the_limit) {
    std::string tags;
    for (int i = 0; i <= 1000; ++i) tags.append(i == 0 ? "" : ",").append(R"({"name":"a","from":0,"to":999})");
    const std::string text = sheet_of(std::vector<std::string>(1000, "f"), R"("meta": {"frameTags": [)" + tags + "]}");
    EXPECT_EQ(parse_sprite_sheet(text).error().cause,
              "the sheet has more than the limit of 1000000 frames in all its animations");
}

TEST(sheet_reading, stops_an_endless_chain_of_packs) {
    int made = 0;
    const auto endless = [&](std::string_view /*path*/) -> takt::result<std::string> {
        return sheet_of({"a"}, R"("meta": {"related_multi_packs": [")" + std::to_string(++made) + "\"]}");
    };
    EXPECT_EQ(read_sprite_sheet("0", endless).error().cause, "the sheet has more than the limit of 1000 files");
}

TEST(sheet_reading, looks_for_the_image_beside_the_json) {
    const support::scratch_folder folder;
    const auto image_for = [&](const std::string& written) {
        const auto sheet =
            read_sprite_sheet(folder.write("a.ase.json", sheet_of({"f"}, R"("meta": {"image": )" + written + "}")));
        return sheet->images()[0].path.substr(folder.path().size()) + (sheet->warnings().empty() ? "" : " warned");
    };
    EXPECT_EQ(image_for(R"("b.png")"), "b.png warned");
    for (const char* name : {"a.png", "b.png", "sub/b.png"}) folder.write(name, "");
    EXPECT_EQ(image_for(R"("sub\\b.png")"), "sub/b.png");
    EXPECT_EQ(image_for(R"("elsewhere/b.png")"), "b.png");
    EXPECT_EQ(image_for(R"("G:\\art\\b.png")"), "b.png");
    EXPECT_EQ(image_for(R"("wrong.png")"), "a.png warned");
    EXPECT_EQ(image_for("null"), "a.png");
}

TEST(sheet_reading, gives_a_sheet_or_a_cause_for_any_damage) {
    std::mt19937 random{5};
    int accepted = 0;
    for (int round = 0; round < 600; ++round) {
        std::string text{sample};
        constexpr std::string_view bytes = "0123456789-e\"[]{}x\xFF";
        text[random() % text.size()] = bytes[random() % bytes.size()];
        const auto sheet = parse_sprite_sheet(text, "f");
        accepted += sheet ? 1 : 0;
        ASSERT_TRUE(sheet ? !sheet->animations().empty() : !sheet.error().cause.empty() && sheet.error().file == "f");
    }
    EXPECT_GT(accepted, 30);
}

} // namespace sheet_tests::reading
