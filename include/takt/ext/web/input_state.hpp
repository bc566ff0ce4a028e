#pragma once

#include <takt/gfx/button_set.hpp>
#include <takt/gfx/geometry.hpp>

#include <string_view>

namespace takt::web {

/// \cond
namespace detail {

/// A key's number is its place in this list, and replays store it. So names are only ever appended.
inline constexpr std::string_view key_codes =
    " KeyA KeyB KeyC KeyD KeyE KeyF KeyG KeyH KeyI KeyJ KeyK KeyL KeyM KeyN KeyO KeyP KeyQ KeyR KeyS KeyT KeyU KeyV"
    " KeyW KeyX KeyY KeyZ Digit0 Digit1 Digit2 Digit3 Digit4 Digit5 Digit6 Digit7 Digit8 Digit9 Enter Escape Backspace"
    " Tab Space Minus Equal BracketLeft BracketRight Backslash IntlBackslash Semicolon Quote Backquote Comma Period"
    " Slash CapsLock F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12 Insert Delete Home End PageUp PageDown ArrowLeft ArrowRight"
    " ArrowUp ArrowDown ShiftLeft ShiftRight ControlLeft ControlRight AltLeft AltRight MetaLeft MetaRight Numpad0"
    " Numpad1 Numpad2 Numpad3 Numpad4 Numpad5 Numpad6 Numpad7 Numpad8 Numpad9 NumpadAdd NumpadSubtract NumpadMultiply"
    " NumpadDivide NumpadDecimal NumpadEnter";

/// -1 for a code that is not listed.
constexpr int key_number(std::string_view code) noexcept {
    int number = 0;
    for (std::string_view rest = key_codes; !rest.empty(); ++number) {
        const std::string_view name = rest.substr(1, rest.find(' ', 1) - 1);
        if (name == code) return number;
        rest.remove_prefix(name.size() + 1);
    }
    return -1;
}

void no_key_has_this_code();

} // namespace detail
/// \endcond

/// The number of a key, from the browser's `KeyboardEvent.code`: "KeyW", "Space", "ArrowUp". A code names the key's
/// place, whatever the layout. One that Takt does not know does not compile.
consteval int key(std::string_view code) {
    if (detail::key_number(code) < 0) detail::no_key_has_this_code();
    return detail::key_number(code);
}

/// The keyboard and the pointer over one tick. It is plain data.
struct input_state {
    button_set<128> keys{};  ///< By `key`.
    button_set<8> buttons{}; ///< As the browser counts: 0 is the left button or a finger, 1 the middle and 2 the right.
    vec2 pointer{};          ///< In the canvas's pixels.
    vec2 wheel{};            ///< Since the last tick, in steps. Up is positive.

    friend constexpr bool operator==(const input_state&, const input_state&) = default;
};
TAKT_DESCRIBE_AS(input_state, "takt.web.input_state", keys, buttons, pointer, wheel);

} // namespace takt::web
