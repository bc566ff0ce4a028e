#pragma once

#include <takt/gfx/sprite_sheet.hpp>

#include <numeric>

namespace gfx_tests {

inline takt::sprite_animation tag(std::string name, std::uint32_t from, std::uint32_t to,
                                  takt::sprite_direction direction, std::uint32_t repeat) {
    takt::sprite_animation animation{std::move(name), std::vector<std::uint32_t>(to - from + 1), direction, repeat};
    std::iota(animation.frames.begin(), animation.frames.end(), from);
    return animation;
}

/// Thirteen frames named "0" to "12". Frame n lasts 100 + n * `growth` milliseconds.
inline takt::sprite_sheet numbered_sheet(int growth = 0) {
    using enum takt::sprite_direction;
    takt::sprite_sheet_parts parts{.images = {{"numbers.png"}}, .file = "numbers.json"};
    for (int n = 0; n < 13; ++n)
        parts.frames.push_back({.name = std::to_string(n),
                                .area = {n * 8, 0, 8, 8},
                                .duration = std::chrono::milliseconds{100 + n * growth}});
    parts.animations = {tag("walk", 0, 2, forward, 0),    tag("sway", 1, 3, pingpong, 0),
                        tag("thrice", 6, 8, pingpong, 3), tag("dip", 10, 12, pingpong_reverse, 2),
                        tag("back", 3, 5, reverse, 2),    tag("one", 9, 9, pingpong_reverse, 2),
                        tag("two", 4, 5, pingpong, 3),    tag("once", 7, 8, forward, 1)};
    return takt::sprite_sheet{std::move(parts)};
}

} // namespace gfx_tests
