#pragma once

#include <takt/events/signal.hpp>
#include <takt/ext/web/input_state.hpp>
#include <takt/gfx/renderer.hpp>

#include <memory>
#include <string>

namespace takt::web {

struct canvas_options {
    std::string selector = "canvas"; ///< In CSS's syntax. The page's style gives the element its size.
    bool smooth = false;             ///< Filter textures linearly. Without it texels stay square, as pixel art wants.
};

/// Called from the browser's event loop. A slot may destroy the canvas.
struct canvas_signals {
    signal<void()> repaint;        ///< Before each picture of the display: the moment for `app.pump()`.
    signal<void(int)> key_pressed; ///< By `key`. Once, however long it is held.
};

/// A canvas element as a renderer, through WebGL 2, with its keyboard and pointer. It needs Emscripten.
///
/// Use it on the browser's main thread. Its pixels are those of CSS, and it draws at the display's full resolution.
/// When the browser takes the graphics context away and gives it back, textures return by themselves.
class canvas final : public renderer {
public:
    /// An error if nothing matches the selector, or the browser has no WebGL 2.
    static result<canvas> open(const canvas_options& options = {});

    canvas(canvas&&) noexcept = default;
    canvas& operator=(canvas&&) noexcept = default;
    ~canvas() override = default;

    /// `canvas.on().repaint.connect(...)`
    [[nodiscard]] canvas_signals& on() const;
    /// What has happened since the last call. Call it once for each tick, so that a tap reaches exactly one.
    [[nodiscard]] input_state take_input();

    /// A PNG or JPEG file in Emscripten's file system.
    result<texture> load_texture(std::string_view path) override;
    result<texture> create_texture(pixel_size size, std::span<const color> pixels) override;
    void destroy_texture(texture unused) override;
    [[nodiscard]] pixel_size size() const override;
    void show(const picture& frame) override;

private:
    struct state;
    explicit canvas(std::shared_ptr<state> made) noexcept : state_(std::move(made)) {}
    [[nodiscard]] state& own() const;

    std::shared_ptr<state> state_;
};

} // namespace takt::web
