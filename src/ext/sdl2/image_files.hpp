#pragma once

#include "handles.hpp"

#include <takt/gfx/geometry.hpp>

#include <span>
#include <string_view>

// Makes SDL surfaces from image files and from pixels.
// The renderer makes its textures of them.
namespace takt::sdl2::detail {

/// Both give ARGB8888, the format that SDL's software renderer is quickest with.
result<owned<SDL_Surface>> read_image(std::string_view path);
result<owned<SDL_Surface>> copy_image(pixel_size size, std::span<const color> pixels);

result<> write_png(std::string_view path, pixel_size size, std::span<const color> pixels);

} // namespace takt::sdl2::detail
