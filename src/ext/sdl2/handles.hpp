#pragma once

#include <takt/base/result.hpp>

#include <SDL_error.h>
#include <SDL_gamecontroller.h>
#include <SDL_render.h>

#include <memory>
#include <string>

// Owning pointers to SDL's objects.
// The window, the renderer and the devices keep theirs in these.
namespace takt::sdl2::detail {

using takt::detail::require;

struct release {
    void operator()(SDL_Surface* surface) const noexcept { SDL_FreeSurface(surface); }
    void operator()(SDL_Texture* texture) const noexcept { SDL_DestroyTexture(texture); }
    void operator()(SDL_Renderer* renderer) const noexcept { SDL_DestroyRenderer(renderer); }
    void operator()(SDL_GameController* gamepad) const noexcept { SDL_GameControllerClose(gamepad); }
    void operator()(SDL_RWops* stream) const noexcept { SDL_RWclose(stream); }
};

template <class T>
using owned = std::unique_ptr<T, release>;

/// Call it right after the failure: any later call of SDL may replace the message.
inline error last_error(const std::string& what) { return {{}, {}, what + ": " + SDL_GetError()}; }

} // namespace takt::sdl2::detail
