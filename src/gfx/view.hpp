#pragma once

#include <takt/gfx/camera.hpp>
#include <takt/math/functions.hpp>

// Maps between the world and the screen.
// The camera's own functions and the picture builder share it, so that they agree.
namespace takt::detail {

/// A camera with its trigonometry done.
struct view {
    view(const camera& from, pixel_size screen) noexcept
        : center(from.center), middle{static_cast<float>(screen.w) / 2, static_cast<float>(screen.h) / 2},
          cos(math::cos(from.rotation) * from.zoom), sin(math::sin(from.rotation) * from.zoom) {}

    [[nodiscard]] vec2 direction(vec2 d) const noexcept { return {d.x * cos + d.y * sin, d.y * cos - d.x * sin}; }

    [[nodiscard]] vec2 place(vec2 world) const noexcept {
        // Subtracting first keeps the precision of things near a camera that is far from the origin.
        return direction(world - center) + middle;
    }

    vec2 center;
    vec2 middle;
    float cos;
    float sin;
};

/// The same results in half the arithmetic, for a camera that is not turned.
struct upright_view {
    explicit upright_view(const view& from) noexcept : center(from.center), middle(from.middle), zoom(from.cos) {}

    [[nodiscard]] vec2 direction(vec2 d) const noexcept { return d * zoom; }
    [[nodiscard]] vec2 place(vec2 world) const noexcept { return direction(world - center) + middle; }

    vec2 center;
    vec2 middle;
    float zoom;
};

} // namespace takt::detail
