#pragma once

#include <takt/base/result.hpp>
#include <takt/gfx/geometry.hpp>

#include <string_view>
#include <vector>

// Decodes image files for the canvas's `load_texture`. The browser's own decoders answer only later, and it must answer
// at once.
namespace takt::web::detail {

struct image {
    pixel_size size{};
    std::vector<color> pixels{};
};

/// An image with a side above `longest_side` is refused before it is decoded.
result<image> read_image(std::string_view path, int longest_side);

} // namespace takt::web::detail
