#include <takt/base/detail/scope_guard.hpp>
#include <takt/base/detail/text.hpp>
#include <takt/gfx/sprite_atlas.hpp>

namespace takt {
namespace {

pixel_rect stored_area(const sprite_frame& frame) noexcept {
    const pixel_rect& area = frame.area;
    return frame.rotated ? pixel_rect{area.x, area.y, area.h, area.w} : area;
}

bool lies_in(texture image, const sprite_frame& frame) noexcept {
    const pixel_rect area = stored_area(frame);
    const pixel_size size = image.w == 0 ? pixel_size{UINT16_MAX, UINT16_MAX} : pixel_size{image.w, image.h};
    return area.x >= 0 && area.y >= 0 && area.w >= 0 && area.h >= 0 && area.w <= size.w - area.x &&
           area.h <= size.h - area.y;
}

} // namespace

texture_region::texture_region(texture whole) noexcept
    : texture_id(whole.id), source{0, 0, whole.w, whole.h},
      origin{static_cast<float>(whole.w) / -2, static_cast<float>(whole.h) / -2},
      across{static_cast<float>(whole.w), 0}, down{0, static_cast<float>(whole.h)} {}

texture_region::texture_region(texture from, const sprite_frame& frame) : texture_id(from.id) {
    detail::require(lies_in(from, frame), "a frame must lie inside its texture");
    const pixel_rect area = stored_area(frame);
    source = {static_cast<std::uint16_t>(area.x), static_cast<std::uint16_t>(area.y),
              static_cast<std::uint16_t>(area.w), static_cast<std::uint16_t>(area.h)};

    const pixel_size untrimmed =
        frame.source_size == pixel_size{} ? pixel_size{frame.area.w, frame.area.h} : frame.source_size;
    const float left = static_cast<float>(frame.offset.x) - frame.pivot.x * static_cast<float>(untrimmed.w);
    const float top = static_cast<float>(frame.offset.y) - frame.pivot.y * static_cast<float>(untrimmed.h);
    const auto w = static_cast<float>(frame.area.w);
    const auto h = static_cast<float>(frame.area.h);
    // Turning a frame clockwise brought its bottom left corner to the top left, and its left edge to the top.
    origin = frame.rotated ? vec2{left, top + h} : vec2{left, top};
    across = frame.rotated ? vec2{0, -h} : vec2{w, 0};
    down = frame.rotated ? vec2{w, 0} : vec2{0, h};
}

sprite_atlas::sprite_atlas(const sprite_sheet& sheet, std::span<const texture> textures)
    : textures_(textures.begin(), textures.end()) {
    detail::require(textures.size() == sheet.images().size(), "an atlas needs one texture for each image of its sheet");
    for (const sprite_frame& frame : sheet.frames()) regions_.emplace_back(textures[frame.image], frame);
}

result<sprite_atlas> sprite_atlas::load(renderer& into, const sprite_sheet& sheet) {
    std::vector<texture> textures;
    detail::scope_guard unload{[&] {
        for (const texture each : textures) into.destroy_texture(each);
    }};
    for (const sprite_image& image : sheet.images()) {
        const result<texture> loaded = into.load_texture(image.path);
        if (!loaded) return error{sheet.file(), {}, "its image " + image.path + " " + loaded.error().cause};
        textures.push_back(*loaded);
    }
    for (const sprite_frame& frame : sheet.frames()) {
        const texture image = textures[frame.image];
        if (!lies_in(image, frame))
            return error{sheet.file(), "frame " + detail::in_quotes(frame.name),
                         "lies outside its image " + sheet.images()[frame.image].path + ", which is " +
                             std::to_string(image.w) + " by " + std::to_string(image.h) + " pixels"};
    }
    sprite_atlas atlas{sheet, textures};
    unload.dismiss();
    return atlas;
}

} // namespace takt
