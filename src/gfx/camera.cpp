#include "view.hpp"

namespace takt {

vec2 camera::to_screen(vec2 world, pixel_size screen) const noexcept {
    return detail::view{*this, screen}.place(world);
}

vec2 camera::to_world(vec2 pixel, pixel_size screen) const noexcept {
    const detail::view back{{.zoom = 1 / zoom, .rotation = -rotation}, screen};
    return center + back.direction(pixel - back.middle);
}

} // namespace takt
