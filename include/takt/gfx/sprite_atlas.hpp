#pragma once

#include <takt/gfx/renderer.hpp>
#include <takt/gfx/sprite_sheet.hpp>

#include <cstdint>
#include <span>
#include <vector>

namespace takt {

/// A part of a texture, ready to draw. At a scale of 1, a texel covers one unit.
struct texture_region {
    /// Draws nothing.
    texture_region() = default;
    /// All of a texture, with the pivot in its centre.
    texture_region(texture whole) noexcept;
    /// A frame of a sheet, whose image `from` is. A frame that leaves the texture is a broken precondition.
    texture_region(texture from, const sprite_frame& frame);

    std::uint32_t texture_id = 0;
    texel_rect source{}; ///< As it lies in the texture.
    // Where `source` lands, relative to the pivot: see `quad`.
    vec2 origin{};
    vec2 across{};
    vec2 down{};
};

/// The frames of a sheet with their textures. It never changes, so threads may share it, and it does not refer to
/// the sheet. The renderer owns the textures.
class sprite_atlas {
public:
    sprite_atlas() = default;

    /// Loads every image of the sheet. One that is missing, broken or too small for its frames is an error that names
    /// it, and then no texture stays loaded.
    static result<sprite_atlas> load(renderer& into, const sprite_sheet& sheet);

    /// For textures that you made or loaded yourself, one for each image of the sheet.
    sprite_atlas(const sprite_sheet& sheet, std::span<const texture> textures);

    /// By the index of a frame, such as `sprite_playback::frame`. One that the sheet lacks is a broken precondition.
    [[nodiscard]] const texture_region& operator[](std::uint32_t frame) const {
        detail::require(frame < regions_.size(), "a frame's index must be one of the atlas's sheet");
        return regions_[frame];
    }
    [[nodiscard]] std::size_t size() const noexcept { return regions_.size(); }
    [[nodiscard]] std::span<const texture> textures() const noexcept { return textures_; }

private:
    std::vector<texture> textures_;
    std::vector<texture_region> regions_;
};

} // namespace takt
