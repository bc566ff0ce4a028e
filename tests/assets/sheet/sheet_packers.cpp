#include "sheet_text.hpp"

#include <gtest/gtest.h>

namespace sheet_tests::packers {

bool warns_of(const takt::result<takt::sprite_sheet>& sheet, std::string_view words) {
    return sheet && sheet->warnings().size() == 1 && sheet->warnings()[0].cause.find(words) != std::string::npos;
}

TEST(sheet_packers, monogame_has_its_own_keys_for_trimming_and_the_image) {
    const auto sheet = takt::parse_sprite_sheet(R"({"meta": {"dataformat": "monogame-extended"}, "textures": [
        {"filename": "props.png", "frames": {"keg": {"frame": {"x": 1, "y": 1, "w": 5, "h": 6}, "rotated": 90,
                                                    "offset": {"x": 2, "y": 7}, "size": {"w": 20, "h": 30}}}}]})");
    ASSERT_EQ(cycles_of(sheet), "default=0");
    EXPECT_EQ(sheet->images()[0].path, "props.png");
    EXPECT_TRUE(sheet->frames()[0].rotated);
    EXPECT_EQ(sheet->frames()[0].offset, (takt::pixel_point{2, 7}));
    EXPECT_EQ(sheet->frames()[0].source_size, (takt::pixel_size{20, 30}));
}

TEST(sheet_packers, polygons_and_embedded_images_give_a_warning) {
    EXPECT_TRUE(warns_of(takt::parse_sprite_sheet(R"({"meta": {"image": "a.png"}, "frames": {"keg":
        {"frame": {"x": 0, "y": 0, "w": 4, "h": 4}, "triangles": [[0, 1, 2]]}}})"),
                         "overlap as rectangles"));
    const std::string image = R"("meta": {"image": "data:image/png;base64,)" + std::string(5000, 'A') + "\"}";
    EXPECT_TRUE(warns_of(takt::parse_sprite_sheet(sheet_of({"keg"}, image), "keg.json"), "embedded"));
}

TEST(sheet_packers, a_note_may_hold_a_raw_line_break_but_no_other_string) {
    const auto with = [](const std::string& key) {
        return cycles_of(takt::parse_sprite_sheet(
            sheet_of({"keg"}, R"("meta": {"frameTags": [{"name": "roll", "from": 0, "to": 0, ")" + key +
                                  "\": \"one\r\n\ttwo\"}]}")));
    };
    EXPECT_EQ(with("data"), "roll=0");
    EXPECT_TRUE(with("color").starts_with("line 2: not valid JSON")) << with("color");
}

} // namespace sheet_tests::packers
