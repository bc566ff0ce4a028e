#include "art.hpp"

#include <takt/assets/read_sprite_sheet.hpp>

namespace swarm {

takt::result<art> art::load(takt::renderer& into, const std::string& path) {
    const auto sheet = takt::read_sprite_sheet(path);
    if (!sheet) return sheet.error();
    const auto atlas = takt::sprite_atlas::load(into, *sheet);
    if (!atlas) return atlas.error();
    const auto small_font = takt::sprite_font::make(*sheet, *atlas, "small_");
    if (!small_font) return small_font.error();
    const auto large_font = takt::sprite_font::make(*sheet, *atlas, "large_");
    if (!large_font) return large_font.error();

    art made{*sheet, *atlas, *small_font, *large_font};
    const std::pair<const char*, std::uint32_t*> animations[] = {
        {"agent", &made.agent},     {"ember", &made.ember},    {"ship", &made.ship}, {"drone", &made.drone},
        {"shot", &made.shot},       {"gem", &made.gem},        {"glow", &made.glow}, {"burst0", &made.burst[0]},
        {"burst1", &made.burst[1]}, {"burst2", &made.burst[2]}};
    for (const auto& [name, index] : animations) {
        const auto found = sheet->find_animation(name);
        if (!found) return found.error();
        *index = *found;
    }
    return made;
}

} // namespace swarm
