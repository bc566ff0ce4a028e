#pragma once

#include <takt/events/signal.hpp>
#include <takt/gfx/renderer.hpp>

#include <memory>
#include <string_view>
#include <vector>

struct SDL_Renderer;
struct SDL_Texture;

namespace takt::sdl2 {

struct renderer_options {
    bool smooth = false; ///< Filter textures linearly. Without it texels stay square, as pixel art wants.
};

/// Draws with SDL: to a `window`, which makes its own, or to memory.
///
/// SDL allows only the thread that made it to draw and to change textures; any other is a broken precondition.
/// So is using one that has been moved from.
class renderer final : public takt::renderer {
public:
    /// Draws to memory, on the CPU. It needs no display.
    static result<renderer> offscreen(pixel_size size, const renderer_options& options = {});

    renderer(renderer&&) noexcept = default;
    renderer& operator=(renderer&&) noexcept = default;
    ~renderer() override = default;

    /// The picture has been drawn and is about to be shown: the moment to draw over it, as ImGui does.
    signal<void(SDL_Renderer*)> before_present;
    /// SDL refused to draw something. At most once for each picture; the rest of it is still drawn.
    signal<void(const error&)> failed;

    /// Any format that SDL_image reads.
    result<texture> load_texture(std::string_view path) override;
    result<texture> create_texture(pixel_size size, std::span<const color> pixels) override;
    void destroy_texture(texture unused) override;
    [[nodiscard]] pixel_size size() const override;
    void show(const picture& frame) override;

    struct screenshot {
        pixel_size size{};
        std::vector<color> pixels{}; ///< Row by row from the top.
    };

    /// A window's picture is gone once it is shown, so this asks to keep the next. Offscreen it is not needed.
    void keep_next_picture();
    /// The last picture, or for a window the last one kept, with what `before_present` drew. An error if there is none.
    [[nodiscard]] result<screenshot> read_pixels() const;
    /// Writes `read_pixels()`. A file that is there is replaced whole or not at all.
    [[nodiscard]] result<> save_png(std::string_view path) const;

    /// Owned by this.
    [[nodiscard]] SDL_Renderer* native() const;
    /// Null for a stale texture. Ask again each frame: it changes when the graphics device is reset.
    [[nodiscard]] SDL_Texture* native(texture of) const;

private:
    friend class window;
    struct state;

    /// Takes `native`, and keeps `target`, its window or surface, for as long as it lives.
    renderer(SDL_Renderer* native, std::shared_ptr<void> target, bool windowed, const renderer_options& options);
    [[nodiscard]] state& own() const;
    void refresh(bool device_was_reset);

    std::shared_ptr<state> state_;
};

} // namespace takt::sdl2
