#include "fuzz.hpp"

#include <takt/assets/read_sprite_sheet.hpp>
#include <takt/gfx/sprite_playback.hpp>

#include <algorithm>

namespace fuzz_sprite_sheet {

/// A form feed, which JSON never holds, ends one pack and starts the next.
void read(std::string_view bytes) {
    const auto next_pack = [&](std::string_view) -> takt::result<std::string> {
        const std::string_view pack = bytes.substr(0, bytes.find('\f'));
        bytes.remove_prefix(std::min(bytes.size(), pack.size() + 1));
        return std::string(pack);
    };
    const takt::result<takt::sprite_sheet> sheet = takt::read_sprite_sheet("art/sheet.json", next_pack);
    if (!sheet) return fuzz::expect_clear(sheet.error());
    for (const takt::error& warning : sheet->warnings()) fuzz::expect_clear(warning);
    for (const takt::sprite_animation& animation : sheet->animations()) {
        takt::sprite_playback playback = *takt::sprite_playback::start(*sheet, animation.name);
        for (const std::chrono::seconds step : {std::chrono::seconds{1}, std::chrono::seconds{1'000'000'000}}) {
            playback.advance(*sheet, step);
            fuzz::expect(std::ranges::count(animation.frames, playback.frame) > 0, "it shows one of its frames");
        }
    }
}

std::vector<std::string> seeds() {
    const std::string area = R"("frame":{"x":0,"y":0,"w":2,"h":3})";
    const auto frames = [&](std::initializer_list<const char*> names) {
        std::string text;
        for (const char* name : names)
            text.append(text.empty() ? "\"" : ",\"").append(name).append("\":{" + area + "}");
        return R"({"frames":{)" + text + "},";
    };
    const std::string tags = R"("meta":{"frameTags":[{"name":"a","from":0,"to":1,"direction":"pingpong","repeat":"2"},)"
                             R"({"name":"b","from":0,"to":0}]}})";
    return {frames({"x 0.ase", "x 1.ase", "y 0.ase"}) + tags, frames({"x_a:0", "x_a:1", "y_b:0"}) + tags,
            frames({"x (p) 0", "x (p) 1", "x (q) 0", "x (q) 1"}) + tags,
            frames({"a"}) + R"("animations":{"go":["a","b"]},"meta":{"related_multi_packs":["2.json"]}})" + "\f" +
                R"({"textures":[{"image":"C:\\b.png","scale":"0.5","frames":[{"filename":"b","rotated":true,)" + area +
                R"(,"spriteSourceSize":{"x":1,"y":1,"w":3,"h":2},"anchor":{"x":0,"y":1}}]}]})"};
}

const fuzz::target sheets{"sprite_sheet", read, seeds};

} // namespace fuzz_sprite_sheet
