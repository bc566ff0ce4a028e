#pragma once

#include "handles.hpp"

#include <takt/ext/sdl2/window.hpp>

#include <array>

namespace takt::sdl2::detail {

/// Turns the events of keyboard, mouse and gamepads into signals and state.
class devices {
public:
    window_signals on;
    input_state input;
    vec2 pixel_scale{1, 1};

    /// Whether a slot of `raw_event` may keep this event back.
    [[nodiscard]] static bool can_be_kept(const SDL_Event& event) noexcept;
    void handle(const SDL_Event& event);
    /// Opens those that are plugged in, as far as there are places.
    void connect_gamepads();
    void next_tick() noexcept;

private:
    [[nodiscard]] vec2 point(Sint32 x, Sint32 y) const noexcept {
        return {static_cast<float>(x) * pixel_scale.x, static_cast<float>(y) * pixel_scale.y};
    }
    void handle_mouse_button(const SDL_MouseButtonEvent& event);
    void handle_gamepad(const SDL_Event& event);
    void set_gamepad_button(int place, int button, bool down);
    void connect_gamepad(int device);
    /// -1 if it has none.
    [[nodiscard]] int place_of(SDL_JoystickID id) const noexcept;

    std::array<owned<SDL_GameController>, std::extent_v<decltype(input_state::gamepads)>> gamepads_;
};

} // namespace takt::sdl2::detail
