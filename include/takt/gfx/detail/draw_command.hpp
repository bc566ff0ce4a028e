#pragma once

#include <takt/gfx/draw_options.hpp>
#include <takt/gfx/sprite_atlas.hpp>
#include <takt/math/functions.hpp>

#include <cstdint>

// What a draw list records for each thing drawn.
// `draw_list` writes these, and the picture builder sorts them into batches.
namespace takt::detail {

/// A quad before the camera is applied. The recording thread does the geometry, which leaves little to do serially.
struct draw_command {
    quad shape;
    std::uint32_t texture_id;
    std::uint16_t rank; ///< The layer, counted from the lowest possible.
    blend_mode blend;
    bool on_screen;
};

TAKT_DETAIL_INLINE std::uint16_t rank_of(int layer) noexcept {
    const int above_lowest = layer < INT16_MIN ? INT16_MIN : layer;
    return static_cast<std::uint16_t>((above_lowest > INT16_MAX ? INT16_MAX : above_lowest) - INT16_MIN);
}

TAKT_DETAIL_INLINE draw_command sprite_command(const texture_region& region, const sprite_options& how) noexcept {
    const float scale_x = how.flip_x ? -how.scale.x : how.scale.x;
    const float scale_y = how.flip_y ? -how.scale.y : how.scale.y;
    vec2 origin{region.origin.x * scale_x, region.origin.y * scale_y};
    vec2 across{region.across.x * scale_x, region.across.y * scale_y};
    vec2 down{region.down.x * scale_x, region.down.y * scale_y};
    if (how.rotation != 0) {
        const auto turn = [cos = math::cos(how.rotation), sin = math::sin(how.rotation)](vec2 v) {
            return vec2{v.x * cos - v.y * sin, v.x * sin + v.y * cos};
        };
        origin = turn(origin);
        across = turn(across);
        down = turn(down);
    }
    return {{{origin.x + how.position.x, origin.y + how.position.y}, across, down, region.source, how.tint},
            region.texture_id,
            rank_of(how.layer),
            how.blend,
            how.on_screen};
}

} // namespace takt::detail
