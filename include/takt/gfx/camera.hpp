#pragma once

#include <takt/gfx/geometry.hpp>

namespace takt {

/// Maps the world to the screen, whose unit is a pixel and whose origin is its top left corner.
struct camera {
    vec2 center{};      ///< The place in the world that is in the middle of the screen.
    float zoom = 1;     ///< Pixels for one unit of the world.
    float rotation = 0; ///< Radians. Turning the camera clockwise turns the picture the other way.

    [[nodiscard]] vec2 to_screen(vec2 world, pixel_size screen) const noexcept;
    /// With a zoom of zero, the result is not finite.
    [[nodiscard]] vec2 to_world(vec2 pixel, pixel_size screen) const noexcept;
};
TAKT_DESCRIBE_AS(camera, "takt.camera", center, zoom, rotation);

} // namespace takt
