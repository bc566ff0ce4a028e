#pragma once

#include <takt/base/describe.hpp>

#include <cstdint>

// In everything that is drawn, x grows to the right, y grows downwards, and a positive angle turns clockwise.
namespace takt {

/// A place or a size to draw with. It has no arithmetic: bring your own vectors for that.
struct vec2 {
    float x = 0, y = 0;
    friend constexpr bool operator==(const vec2&, const vec2&) = default;
};
TAKT_DESCRIBE_AS(vec2, "takt.vec2", x, y);

/// The top left corner, and the size.
struct rect {
    float x = 0, y = 0, w = 0, h = 0;
    friend constexpr bool operator==(const rect&, const rect&) = default;
};
TAKT_DESCRIBE_AS(rect, "takt.rect", x, y, w, h);

/// Alpha is straight, not premultiplied. The default is opaque white, which as a tint changes nothing.
struct color {
    std::uint8_t r = 255, g = 255, b = 255, a = 255;
    friend constexpr bool operator==(const color&, const color&) = default;
};
TAKT_DESCRIBE_AS(color, "takt.color", r, g, b, a);

struct pixel_point {
    std::int32_t x = 0, y = 0;
    friend constexpr bool operator==(const pixel_point&, const pixel_point&) = default;
};

struct pixel_size {
    std::int32_t w = 0, h = 0;
    friend constexpr bool operator==(const pixel_size&, const pixel_size&) = default;
};

struct pixel_rect {
    std::int32_t x = 0, y = 0, w = 0, h = 0;
    friend constexpr bool operator==(const pixel_rect&, const pixel_rect&) = default;
};

} // namespace takt
