#pragma once

#include <takt/gfx/button_set.hpp>
#include <takt/gfx/geometry.hpp>

#include <SDL_gamecontroller.h>
#include <SDL_mouse.h>
#include <SDL_scancode.h>

namespace takt::sdl2 {

using takt::button_set;

struct gamepad_state {
    bool connected = false;
    button_set<64> buttons{}; ///< By `SDL_GameControllerButton`.
    float axes[6]{};          ///< By `SDL_GameControllerAxis`: sticks from -1 to 1, triggers from 0 to 1. No dead zone.

    friend constexpr bool operator==(const gamepad_state&, const gamepad_state&) = default;
};
TAKT_DESCRIBE_AS(gamepad_state, "takt.sdl2.gamepad_state", connected, buttons, axes);

/// The devices over one tick. It is plain data; a game that goes over a network maps it to something smaller.
struct input_state {
    button_set<512> keys{};         ///< By `SDL_Scancode`, which is the key's place, whatever the layout.
    button_set<64> mouse_buttons{}; ///< By `SDL_BUTTON_LEFT` and its kin.
    vec2 mouse{};                   ///< In screen pixels.
    vec2 mouse_motion{};            ///< Since the last tick.
    vec2 wheel{};                   ///< Since the last tick. Up is positive, by the system's setting.
    gamepad_state gamepads[4]{};    ///< Each keeps its place for as long as it is connected.

    friend constexpr bool operator==(const input_state&, const input_state&) = default;
};
TAKT_DESCRIBE_AS(input_state, "takt.sdl2.input_state", keys, mouse_buttons, mouse, mouse_motion, wheel, gamepads);

} // namespace takt::sdl2
