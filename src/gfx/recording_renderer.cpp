#include <takt/base/detail/file.hpp>
#include <takt/gfx/recording_renderer.hpp>

#include <algorithm>

namespace takt {
namespace {

std::int32_t big_endian(std::string_view bytes) noexcept {
    std::uint32_t value = 0;
    for (const char byte : bytes) value = (value << 8U) | static_cast<unsigned char>(byte);
    return static_cast<std::int32_t>(value);
}

} // namespace

texture recording_renderer::add(pixel_size size) {
    alive_.push_back(true);
    return {static_cast<std::uint32_t>(alive_.size()), static_cast<std::uint16_t>(size.w),
            static_cast<std::uint16_t>(size.h)};
}

result<texture> recording_renderer::load_texture(std::string_view path) {
    const result<std::string> file = detail::read_file(path, detail::largest_image_file);
    if (!file) return file.error();
    const std::string_view bytes = *file;
    if (bytes.size() < 24 || !bytes.starts_with("\x89PNG\r\n\x1A\n")) {
        if (bytes.empty() || path.ends_with(".png")) return error{std::string{path}, {}, "is not an image"};
        return add({});
    }
    const pixel_size size{big_endian(bytes.substr(16, 4)), big_endian(bytes.substr(20, 4))};
    if (const result<> fits =
            detail::check_texture_size(size, static_cast<std::size_t>(size.w) * static_cast<std::size_t>(size.h));
        !fits)
        return error{std::string{path}, {}, fits.error().cause};
    return add(size);
}

result<texture> recording_renderer::create_texture(pixel_size size, std::span<const color> pixels) {
    if (const result<> fits = detail::check_texture_size(size, pixels.size()); !fits) return fits.error();
    return add(size);
}

void recording_renderer::destroy_texture(texture unused) {
    if (unused && unused.id <= alive_.size()) alive_[unused.id - 1] = false;
}

void recording_renderer::show(const picture& frame) {
    quads_.clear();
    batches_ = 0;
    for (const draw_batch& each : frame.batches) {
        if (each.texture_id != 0 && (each.texture_id > alive_.size() || !alive_[each.texture_id - 1])) continue;
        ++batches_;
        for (const quad& shape : each.quads) quads_.push_back({shape, each.texture_id, each.blend});
    }
    ++pictures_;
}

std::size_t recording_renderer::texture_count() const noexcept {
    return static_cast<std::size_t>(std::count(alive_.begin(), alive_.end(), true));
}

} // namespace takt
