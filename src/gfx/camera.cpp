#include "view.hpp"

namespace takt {

vec2 camera::to_screen(vec2 world, pixel_size screen) const noexcept {
    return detail::view{*this, screen}.place(world);
}

vec2 camera::to_world(vec2 pixel, pixel_size screen) const noexcept {
    const detail::view back{{.zoom = 1 / zoom, .rotation = -rotation}, screen};
    const vec2 d = back.direction({pixel.x - back.middle.x, pixel.y - back.middle.y});
    return {center.x + d.x, center.y + d.y};
}

} // namespace takt
