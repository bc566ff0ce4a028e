#pragma once

#include <takt/gfx/picture.hpp>

namespace takt {

/// How a line or rectangle is drawn.
struct shape_options {
    color tint{};
    int layer = 0; ///< Higher is in front. From -32768 to 32767; others count as the nearest of those.
    blend_mode blend = blend_mode::alpha;
    bool on_screen = false; ///< Places and sizes are screen pixels, and the camera has no effect.
};

/// Where and how a sprite or a text is drawn. It is flipped, scaled and then turned, all about its pivot.
struct sprite_options {
    vec2 position{};    ///< Of the pivot. That of a text is its top left corner.
    float rotation = 0; ///< Radians, clockwise.
    vec2 scale{1, 1};
    bool flip_x = false;
    bool flip_y = false;
    color tint{}; ///< Multiplies the texels.
    int layer = 0;
    blend_mode blend = blend_mode::alpha;
    bool on_screen = false;
};

} // namespace takt
