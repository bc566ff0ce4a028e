#pragma once

#include <takt/ext/sdl2/renderer.hpp>

#include <imgui.h>

#include <map>

// Keeps ImGui's glyphs in the renderer's textures, for the overlay. Before 1.92 ImGui has one texture that never
// changes. Since then it asks for textures while it draws, as glyphs are first used.
namespace takt::detail::inspector {

// An id is a pointer or an integer, depending on the version and on imconfig.h.
inline ImTextureID id_of(SDL_Texture* texture) noexcept {
    return (ImTextureID) reinterpret_cast<std::uintptr_t>(texture); // NOLINT
}
inline SDL_Texture* texture_of(ImTextureID id) noexcept {
    return reinterpret_cast<SDL_Texture*>((std::uintptr_t)id); // NOLINT
}

/// Each function needs the overlay's context to be current.
class font_textures {
public:
    explicit font_textures(sdl2::renderer& renderer) noexcept : renderer_(renderer) {}

    result<> before_frame();
    result<> before_drawing();
    /// Only while the renderer lives.
    void release();

private:
    /// Replaces the texture that `owner` has.
    result<> upload(const void* owner, pixel_size size, const void* pixels);

    sdl2::renderer& renderer_;
    std::map<const void*, texture> textures_;
};

} // namespace takt::detail::inspector
