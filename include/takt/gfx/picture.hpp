#pragma once

#include <takt/gfx/geometry.hpp>

#include <cstdint>
#include <span>

// What a back end is given to draw. Sprites, text, lines and rectangles have all become quads by then.
namespace takt {

/// Names an image that a renderer holds. It is null when zero-initialised, and no id is used twice by one renderer.
struct texture {
    std::uint32_t id = 0;
    std::uint16_t w = 0, h = 0; ///< Zero if the renderer does not know.

    explicit constexpr operator bool() const noexcept { return id != 0; }
    friend constexpr bool operator==(const texture&, const texture&) = default;
};

struct texel_rect {
    std::uint16_t x = 0, y = 0, w = 0, h = 0;
    friend constexpr bool operator==(const texel_rect&, const texel_rect&) = default;
};

enum class blend_mode : std::uint8_t {
    alpha,    ///< Covers what is there, as far as it is opaque.
    additive, ///< Adds its colour times its alpha: for light and fire.
};

/// A parallelogram. The top left corner of `source` lands on `origin`, its top edge on `across`, its left on `down`.
struct quad {
    vec2 origin{};
    vec2 across{};
    vec2 down{};
    texel_rect source{};
    color tint{};
    friend constexpr bool operator==(const quad&, const quad&) = default;
};

/// Quads in screen pixels, to be drawn in order with one texture and one way of blending.
struct draw_batch {
    std::uint32_t texture_id = 0; ///< Zero fills the quads with their tint. A destroyed texture draws nothing.
    blend_mode blend = blend_mode::alpha;
    std::span<const quad> quads{};
};

/// One frame, back to front. Every quad is finite, and its bounding box touches the screen.
struct picture {
    color background{};
    std::span<const draw_batch> batches{};
};

} // namespace takt
