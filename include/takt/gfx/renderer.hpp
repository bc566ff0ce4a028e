#pragma once

#include <takt/base/result.hpp>
#include <takt/gfx/camera.hpp>
#include <takt/gfx/picture.hpp>

#include <span>
#include <string_view>

namespace takt {

/// The graphics service: it holds textures and shows pictures. Systems draw through `takt::draw_list`, and the
/// app shows the result here at the end of each frame. A back end implements the five functions.
///
/// Call them on the thread that made the renderer. Any frame system that has the service may set the two fields.
class renderer {
public:
    takt::camera camera;
    color background{0, 0, 0, 255};

    virtual ~renderer() = default;

    /// From an image file, whose path is UTF-8. The renderer owns it until `destroy_texture` or its own end.
    virtual result<texture> load_texture(std::string_view path) = 0;
    /// From `size.w * size.h` pixels, row by row from the top. Any other number of them is a broken precondition.
    virtual result<texture> create_texture(pixel_size size, std::span<const color> pixels) = 0;
    /// A null or stale texture has no effect.
    virtual void destroy_texture(texture unused) = 0;

    /// Of the screen, in pixels. This one may be called on any thread during a frame.
    [[nodiscard]] virtual pixel_size size() const = 0;
    /// Replaces what is on the screen. `frame` is valid only during the call.
    virtual void show(const picture& frame) = 0;

protected:
    renderer() = default;
    renderer(const renderer&) = default;
    renderer& operator=(const renderer&) = default;
};

namespace detail {

/// The checks of `create_texture` that every back end shares.
result<> check_texture_size(pixel_size size, std::size_t pixels);

inline constexpr std::size_t largest_image_file = std::size_t{1} << 30U;

} // namespace detail
} // namespace takt
