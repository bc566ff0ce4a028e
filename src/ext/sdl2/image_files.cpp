#include "image_files.hpp"

#include <takt/base/detail/file.hpp>
#include <takt/gfx/renderer.hpp>

#include <SDL_image.h>

namespace takt::sdl2::detail {
namespace {

/// SDL_image would start a codec at its first use, but not safely on two threads. One that is missing fails later, with
/// the file's name.
void start_codecs() {
    [[maybe_unused]] static const int started = IMG_Init(IMG_INIT_PNG | IMG_INIT_JPG | IMG_INIT_TIF | IMG_INIT_WEBP);
}

/// Shares the pixels, which SDL only reads here.
owned<SDL_Surface> view_of(pixel_size size, std::span<const color> pixels) {
    return owned<SDL_Surface>{SDL_CreateRGBSurfaceWithFormatFrom(const_cast<color*>(pixels.data()), size.w, size.h, 32,
                                                                 size.w * 4, SDL_PIXELFORMAT_RGBA32)};
}

result<owned<SDL_Surface>> converted(const owned<SDL_Surface>& from) {
    owned<SDL_Surface> to{from ? SDL_ConvertSurfaceFormat(from.get(), SDL_PIXELFORMAT_ARGB8888, 0) : nullptr};
    if (!to) return last_error("cannot be decoded");
    return to;
}

} // namespace

result<owned<SDL_Surface>> read_image(std::string_view path) {
    const result<std::string> bytes = takt::detail::read_file(path, takt::detail::largest_image_file);
    if (!bytes) return bytes.error();
    if (bytes->empty()) return error{{}, {}, "is not an image"};
    start_codecs();
    // The extension is a hint, which only formats without a signature need.
    const std::string extension{path.substr(path.rfind('.') + 1)};
    const owned<SDL_RWops> stream{SDL_RWFromConstMem(bytes->data(), static_cast<int>(bytes->size()))};
    return converted(owned<SDL_Surface>{IMG_LoadTyped_RW(stream.get(), 0, extension.c_str())});
}

result<owned<SDL_Surface>> copy_image(pixel_size size, std::span<const color> pixels) {
    return converted(view_of(size, pixels));
}

result<> write_png(std::string_view path, pixel_size size, std::span<const color> pixels) {
    start_codecs();
    // Room for the worst case, in which nothing compresses: the pixels, a byte for each row, and the framing.
    std::string bytes(pixels.size_bytes() + pixels.size_bytes() / 64 + static_cast<std::size_t>(size.h) + 4096, '\0');
    const owned<SDL_Surface> surface = view_of(size, pixels);
    const owned<SDL_RWops> stream{SDL_RWFromMem(bytes.data(), static_cast<int>(bytes.size()))};
    if (!surface || !stream || IMG_SavePNG_RW(surface.get(), stream.get(), 0) != 0)
        return error{std::string{path}, {}, last_error("cannot be encoded").cause};
    bytes.resize(static_cast<std::size_t>(SDL_RWtell(stream.get())));
    return takt::detail::replace_file(path, bytes);
}

} // namespace takt::sdl2::detail
