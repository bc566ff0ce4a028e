#include <takt/gfx/renderer.hpp>

namespace takt::detail {

result<> check_texture_size(pixel_size size, std::size_t pixels) {
    if (size.w < 1 || size.h < 1 || size.w > UINT16_MAX || size.h > UINT16_MAX)
        return error{{},
                     {},
                     "a texture's sides must be from 1 to 65535 pixels, not " + std::to_string(size.w) + " by " +
                         std::to_string(size.h)};
    require(pixels == static_cast<std::size_t>(size.w) * static_cast<std::size_t>(size.h),
            "a texture needs as many pixels as its width times its height");
    return {};
}

} // namespace takt::detail
