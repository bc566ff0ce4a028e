#pragma once

#include <takt/events/signal.hpp>
#include <takt/ext/sdl2/input_state.hpp>
#include <takt/ext/sdl2/renderer.hpp>

#include <SDL_events.h>

#include <memory>
#include <string>
#include <string_view>

namespace takt::sdl2 {

struct window_options {
    std::string title = "Takt";
    pixel_size size{1280, 720};
    bool resizable = true;
    bool vsync = true;
    bool software = false; ///< Draw on the CPU even where there is a graphics driver.
    renderer_options drawing{};
    /// Draw at the full resolution of a dense display. `size` then counts points, which `pixel_scale` turns into
    /// pixels.
    bool high_dpi = false;
};

/// Called from `window::poll`. A gamepad is its index in `input_state::gamepads`.
struct window_signals {
    /// Every event, before the others. A slot that returns true keeps it from them and from `take_input`, as a user
    /// interface wants to. Only presses, motion, wheel and text can be kept back, so that nothing sticks down.
    signal<bool(const SDL_Event&)> raw_event;

    signal<void()> close_requested; ///< Also for SIGINT and SIGTERM, which SDL catches. The window stays open.
    signal<void(pixel_size)> resized;
    signal<void(bool)> focus_changed;

    signal<void(SDL_Scancode)> key_pressed; ///< Once, however long it is held.
    signal<void(SDL_Scancode)> key_released;
    signal<void(std::string_view)> text_entered; ///< UTF-8.

    signal<void(vec2)> mouse_moved;
    signal<void(int button, vec2 at)> mouse_pressed;
    signal<void(int button, vec2 at)> mouse_released;
    signal<void(vec2)> wheel_turned;

    signal<void(int gamepad)> gamepad_connected;
    signal<void(int gamepad)> gamepad_disconnected;
    signal<void(int gamepad, SDL_GameControllerButton)> gamepad_pressed;
    signal<void(int gamepad, SDL_GameControllerButton)> gamepad_released;
    signal<void(int gamepad, SDL_GameControllerAxis, float)> gamepad_moved;
};

/// A window with its renderer and its input. Open, use and destroy it on the program's main thread, as SDL demands.
/// Moving it keeps references to its renderer and signals valid. A slot may destroy it.
/// It starts and stops the parts of SDL that it needs. `SDL_Quit`, which would stop a host's too, is the program's to
/// call.
class window {
public:
    /// Without a display this is an error, unless the variable SDL_VIDEODRIVER asks for a driver that needs none.
    static result<window> open(const window_options& options = {});

    window(window&&) noexcept = default;
    window& operator=(window&&) noexcept = default;
    ~window() = default;

    [[nodiscard]] sdl2::renderer& renderer() const;
    /// `window.on().key_pressed.connect(...)`
    [[nodiscard]] window_signals& on() const;

    /// Handles the events that are waiting, without blocking. Call it once for each frame. SDL has one queue, so this
    /// serves the other windows too, and gamepads report to the window that polls.
    void poll();

    /// What has happened since the last call. Call it once for each tick: a tap then reaches exactly one tick, whether
    /// a frame has several ticks or none.
    [[nodiscard]] input_state take_input();
    /// What `take_input` would give, without taking it.
    [[nodiscard]] const input_state& input() const;

    /// How many pixels a point of the window is, across and down: 2 on many laptops with `high_dpi`. The renderer, the
    /// mouse and all signals count pixels, except `raw_event`.
    [[nodiscard]] vec2 pixel_scale() const;

    /// Owned by this.
    [[nodiscard]] SDL_Window* native() const;

private:
    struct state;
    explicit window(std::shared_ptr<state> made) noexcept : state_(std::move(made)) {}
    [[nodiscard]] state& own() const;

    std::shared_ptr<state> state_;
};

} // namespace takt::sdl2
