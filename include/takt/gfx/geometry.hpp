#pragma once

#include <takt/base/describe.hpp>

#include <cstdint>

// In everything that is drawn, x grows to the right, y grows downwards, and a positive angle turns clockwise.
namespace takt {

/// A place, a size or a direction. Vectors add and subtract, and are multiplied and divided by a number.
struct vec2 {
    float x = 0, y = 0;

    friend constexpr vec2 operator-(vec2 a) noexcept { return {-a.x, -a.y}; }
    friend constexpr vec2 operator+(vec2 a, vec2 b) noexcept { return {a.x + b.x, a.y + b.y}; }
    friend constexpr vec2 operator-(vec2 a, vec2 b) noexcept { return {a.x - b.x, a.y - b.y}; }
    friend constexpr vec2 operator*(vec2 a, float factor) noexcept { return {a.x * factor, a.y * factor}; }
    friend constexpr vec2 operator*(float factor, vec2 a) noexcept { return a * factor; }
    friend constexpr vec2 operator/(vec2 a, float divisor) noexcept { return {a.x / divisor, a.y / divisor}; }
    friend constexpr vec2& operator+=(vec2& a, vec2 b) noexcept { return a = a + b; }
    friend constexpr vec2& operator-=(vec2& a, vec2 b) noexcept { return a = a - b; }
    friend constexpr vec2& operator*=(vec2& a, float factor) noexcept { return a = a * factor; }
    friend constexpr vec2& operator/=(vec2& a, float divisor) noexcept { return a = a / divisor; }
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
