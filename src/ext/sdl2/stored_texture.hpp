#pragma once

#include "handles.hpp"

#include <takt/gfx/picture.hpp>

#include <array>

// A texture, with the turned and mirrored copies that SDL's software renderer needs.
// The renderer owns them, and the painter draws them.
namespace takt::sdl2::detail {

/// One of the eight ways to lay an image on the pixel grid: swap its axes, then mirror it.
struct orientation {
    bool swapped = false;
    bool mirror_x = false;
    bool mirror_y = false;
};

/// An image, and the SDL textures made from it. Keeping the pixels lets it outlive a reset of the graphics device.
class stored_texture {
public:
    /// `pixels` is ARGB8888.
    stored_texture(owned<SDL_Surface> pixels, bool smooth) noexcept : pixels_(std::move(pixels)), smooth_(smooth) {}

    /// Made on first use. Null on failure, with SDL's error set.
    [[nodiscard]] SDL_Texture* get(SDL_Renderer* renderer, orientation turn = {});
    /// Where `source` lies in the texture for `turn`.
    [[nodiscard]] SDL_Rect locate(texel_rect source, orientation turn) const noexcept;
    [[nodiscard]] pixel_size size() const noexcept { return {pixels_->w, pixels_->h}; }
    void forget_textures() noexcept { textures_ = {}; }

private:
    owned<SDL_Surface> pixels_;
    std::array<owned<SDL_Texture>, 8> textures_;
    bool smooth_;
};

} // namespace takt::sdl2::detail
