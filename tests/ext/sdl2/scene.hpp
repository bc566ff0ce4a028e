#pragma once

#include <takt/ext/sdl2/renderer.hpp>
#include <takt/gfx/detail/picture_builder.hpp>

#include <algorithm>
#include <map>
#include <string>
#include <vector>

namespace sdl2_tests {

/// Pictures as text: a letter for each pixel.
using art = std::vector<std::string>;

inline const std::map<char, takt::color> palette{
    {'.', {0, 0, 0, 255}},   {' ', {255, 0, 255, 0}},   {'R', {255, 0, 0, 255}},   {'G', {0, 255, 0, 255}},
    {'B', {0, 0, 255, 255}}, {'Y', {255, 255, 0, 255}}, {'C', {0, 255, 255, 255}}, {'W', {255, 255, 255, 255}}};

inline takt::texture texture_of(takt::renderer& renderer, const art& rows) {
    std::vector<takt::color> pixels;
    for (const std::string& row : rows)
        for (const char letter : row) pixels.push_back(palette.at(letter));
    return *renderer.create_texture({static_cast<int>(rows[0].size()), static_cast<int>(rows.size())}, pixels);
}

inline takt::sdl2::renderer::screenshot show(takt::sdl2::renderer& renderer,
                                             const std::vector<takt::detail::draw_command>& commands) {
    takt::detail::picture_builder builder;
    const std::span<const takt::detail::draw_command> runs[] = {commands};
    renderer.keep_next_picture();
    renderer.show({renderer.background, builder.build(runs, renderer.camera, renderer.size())});
    return *renderer.read_pixels();
}

/// The top left corner of a picture. A colour that the palette lacks is '?'.
inline art art_of(const takt::sdl2::renderer::screenshot& shot, std::size_t w, std::size_t h) {
    art rows(h, std::string(w, '?'));
    for (std::size_t y = 0; y < h; ++y)
        for (std::size_t x = 0; x < w; ++x)
            for (const auto& [letter, color] : palette)
                if (shot.pixels[y * static_cast<std::size_t>(shot.size.w) + x] == color) rows[y][x] = letter;
    return rows;
}

} // namespace sdl2_tests
