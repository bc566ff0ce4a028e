#pragma once

#include <takt/gfx/sprite_font.hpp>

#include <string>

namespace swarm {

/// The sprite sheet, which tools/swarm_art.py draws. It is a service of the app, and never changes.
struct art {
    /// An agent has frames for each brood, within that for each heading, and within that for each stroke.
    static constexpr unsigned headings = 24, strokes = 4;

    takt::sprite_sheet sheet;
    takt::sprite_atlas atlas;
    takt::sprite_font small_font, large_font;
    std::uint32_t agent = 0, ember = 0, ship = 0, drone = 0, shot = 0, gem = 0, glow = 0, burst[3]{}; ///< Animations.

    static takt::result<art> load(takt::renderer& into, const std::string& path);

    /// Steps past the end of the animation go round.
    [[nodiscard]] const takt::texture_region& frame(std::uint32_t animation, std::uint64_t step = 0) const {
        const auto frames = sheet.cycle(animation);
        return atlas[frames[step % frames.size()]];
    }
};

} // namespace swarm
