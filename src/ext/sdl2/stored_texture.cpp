#include "stored_texture.hpp"

#include <utility>
#include <vector>

namespace takt::sdl2::detail {

SDL_Rect stored_texture::locate(texel_rect source, orientation turn) const noexcept {
    SDL_Rect area = turn.swapped ? SDL_Rect{source.y, source.x, source.h, source.w}
                                 : SDL_Rect{source.x, source.y, source.w, source.h};
    if (turn.mirror_x) area.x = (turn.swapped ? pixels_->h : pixels_->w) - area.x - area.w;
    if (turn.mirror_y) area.y = (turn.swapped ? pixels_->w : pixels_->h) - area.y - area.h;
    return area;
}

SDL_Texture* stored_texture::get(SDL_Renderer* renderer, orientation turn) {
    owned<SDL_Texture>& slot =
        textures_[(turn.swapped ? 4U : 0U) | (turn.mirror_x ? 2U : 0U) | (turn.mirror_y ? 1U : 0U)];
    if (slot) return slot.get();

    const int w = turn.swapped ? pixels_->h : pixels_->w;
    const int h = turn.swapped ? pixels_->w : pixels_->h;
    owned<SDL_Texture> made{SDL_CreateTexture(renderer, SDL_PIXELFORMAT_ARGB8888, SDL_TEXTUREACCESS_STATIC, w, h)};
    if (!made) return nullptr;

    const auto* original = static_cast<const Uint32*>(pixels_->pixels);
    const std::ptrdiff_t row = pixels_->pitch / 4;
    std::vector<Uint32> turned;
    turned.reserve(static_cast<std::size_t>(w) * static_cast<std::size_t>(h));
    for (int y = 0; y < h; ++y) {
        const int from_y = turn.mirror_y ? h - 1 - y : y;
        for (int x = 0; x < w; ++x) {
            const int from_x = turn.mirror_x ? w - 1 - x : x;
            turned.push_back(original[turn.swapped ? from_x * row + from_y : from_y * row + from_x]);
        }
    }
    if (SDL_UpdateTexture(made.get(), nullptr, turned.data(), w * 4) != 0 ||
        SDL_SetTextureBlendMode(made.get(), SDL_BLENDMODE_BLEND) != 0 ||
        SDL_SetTextureScaleMode(made.get(), smooth_ ? SDL_ScaleModeLinear : SDL_ScaleModeNearest) != 0)
        return nullptr;
    slot = std::move(made);
    return slot.get();
}

} // namespace takt::sdl2::detail
