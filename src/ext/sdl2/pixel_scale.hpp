#pragma once

#include <takt/gfx/geometry.hpp>

#include <SDL_video.h>

// How a window's points relate to its renderer's pixels, for the window's mouse and the ImGui overlay.
namespace takt::sdl2::detail {

/// It goes by the sizes and not by the option, since the environment or a host can force a high density too.
inline vec2 pixel_scale(SDL_Window* window, pixel_size pixels) noexcept {
    pixel_size points;
    if (window != nullptr) SDL_GetWindowSize(window, &points.w, &points.h);
    if (points.w < 1 || points.h < 1 || pixels.w < 1 || pixels.h < 1) return {1, 1};
    return {static_cast<float>(pixels.w) / static_cast<float>(points.w),
            static_cast<float>(pixels.h) / static_cast<float>(points.h)};
}

} // namespace takt::sdl2::detail
