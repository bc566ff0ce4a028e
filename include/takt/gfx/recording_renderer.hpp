#pragma once

#include <takt/gfx/renderer.hpp>

#include <cstdint>
#include <span>
#include <vector>

namespace takt {

/// A renderer for tests and servers. It makes no pixels: it keeps the quads of the last picture, to be looked at.
class recording_renderer final : public renderer {
public:
    struct drawn_quad : quad {
        std::uint32_t texture_id = 0;
        blend_mode blend = blend_mode::alpha;
        friend bool operator==(const drawn_quad&, const drawn_quad&) = default;
    };

    explicit recording_renderer(pixel_size screen = {1280, 720}) noexcept : size_(screen) {}

    /// Checks that the file can be read. It takes the size from the header of a PNG, and leaves that of others zero.
    result<texture> load_texture(std::string_view path) override;
    result<texture> create_texture(pixel_size size, std::span<const color> pixels) override;
    void destroy_texture(texture unused) override;
    [[nodiscard]] pixel_size size() const override { return size_; }
    void show(const picture& frame) override;

    /// Of the last picture, back to front, in screen pixels. Those of destroyed textures are left out.
    [[nodiscard]] std::span<const drawn_quad> quads() const noexcept { return quads_; }
    [[nodiscard]] std::size_t batch_count() const noexcept { return batches_; }
    [[nodiscard]] std::uint64_t picture_count() const noexcept { return pictures_; }
    /// Those that have not been destroyed.
    [[nodiscard]] std::size_t texture_count() const noexcept;

private:
    texture add(pixel_size size);

    pixel_size size_;
    std::vector<bool> alive_; ///< By id less one.
    std::vector<drawn_quad> quads_;
    std::size_t batches_ = 0;
    std::uint64_t pictures_ = 0;
};

} // namespace takt
