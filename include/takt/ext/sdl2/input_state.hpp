#pragma once

#include <takt/gfx/geometry.hpp>

#include <SDL_gamecontroller.h>
#include <SDL_mouse.h>
#include <SDL_scancode.h>

#include <cstddef>
#include <cstdint>

namespace takt::sdl2 {

/// What `Count` keys or buttons did between two ticks. A number out of range is a button that is never touched.
template <std::size_t Count>
class button_set {
public:
    /// It was down at some moment since the last tick, so a tap shorter than a tick counts.
    [[nodiscard]] constexpr bool held(int button) const noexcept { return test(down_, button) || pressed(button); }
    /// It went down since the last tick.
    [[nodiscard]] constexpr bool pressed(int button) const noexcept { return test(pressed_, button); }
    /// It came up since the last tick.
    [[nodiscard]] constexpr bool released(int button) const noexcept { return test(released_, button); }

    /// Records a change, and returns whether it is one. For the window, and for scripted input.
    constexpr bool set(int button, bool down) noexcept {
        const auto index = static_cast<std::size_t>(button);
        if (index >= Count || test(down_, button) == down) return false;
        const std::uint64_t bit = std::uint64_t{1} << (index % 64);
        down_[index / 64] ^= bit;
        (down ? pressed_ : released_)[index / 64] |= bit;
        return true;
    }

    /// Forgets what went down and came up, and keeps what is down.
    constexpr void next_tick() noexcept {
        for (std::size_t i = 0; i < words; ++i) pressed_[i] = released_[i] = 0;
    }

    friend constexpr bool operator==(const button_set&, const button_set&) = default;
    friend TAKT_DESCRIBE_AS(button_set, "takt.sdl2.button_set<Count>", down_, pressed_, released_);

private:
    static constexpr std::size_t words = (Count + 63) / 64;

    static constexpr bool test(const std::uint64_t (&bits)[words], int button) noexcept {
        const auto index = static_cast<std::size_t>(button);
        return index < Count && ((bits[index / 64] >> (index % 64)) & 1U) != 0;
    }

    std::uint64_t down_[words]{};
    std::uint64_t pressed_[words]{};
    std::uint64_t released_[words]{};
};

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
