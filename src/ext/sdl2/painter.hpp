#pragma once

#include "stored_texture.hpp"

#include <optional>
#include <vector>

namespace takt::sdl2::detail {

/// Turns batches into calls of SDL: one `SDL_RenderGeometry` for each.
///
/// SDL's software renderer is the exception. Its triangles are several times slower than its copies, and miss texels
/// of a mirrored or quarter-turned image. There, a quad whose edges follow the pixel grid is copied from a texture
/// that already lies the right way.
class painter {
public:
    explicit painter(SDL_Renderer* renderer) noexcept;

    /// Undoes what others may have set on the native renderer: it would move what is drawn, and what is read back.
    void reset_state();
    void begin(color background, pixel_size screen);
    /// `image` is null for plain colour.
    void draw(const draw_batch& quads, stored_texture* image);
    /// The first failure since `begin`.
    [[nodiscard]] const std::optional<error>& failure() const noexcept { return failure_; }

private:
    bool copy_if_upright(const quad& shape);
    void add_triangles(const quad& shape);
    void flush_triangles();
    SDL_Texture* prepare(orientation turn, color tint);
    void check(bool succeeded);

    SDL_Renderer* renderer_;
    bool software_;
    SDL_FRect guard_band_{}; ///< Quads are clipped to it, as SDL's integers overflow far outside the screen.
    stored_texture* image_ = nullptr;
    SDL_BlendMode blend_ = SDL_BLENDMODE_BLEND;
    std::vector<SDL_Vertex> vertices_;
    std::vector<int> indices_;
    std::optional<error> failure_;
};

} // namespace takt::sdl2::detail
