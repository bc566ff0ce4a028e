#pragma once

#include <takt/ext/web/input_state.hpp>

#include <emscripten/html5.h>

#include <functional>
#include <string>

// Listens to the keyboard, the mouse and fingers on one element, and gathers what they do for the canvas.
namespace takt::web::detail {

class devices {
public:
    /// `key_pressed` may destroy this.
    devices(std::string selector, std::function<void(int)> key_pressed);
    devices(const devices&) = delete;
    devices& operator=(const devices&) = delete;
    ~devices() { listen(false); }

    [[nodiscard]] input_state take() noexcept;

private:
    void listen(bool on);
    /// These return whether the browser should leave the event alone.
    bool on_key(int type, const EmscriptenKeyboardEvent& event);
    bool on_mouse(int type, const EmscriptenMouseEvent& event);
    bool on_wheel(int type, const EmscriptenWheelEvent& event);
    bool on_touch(int type, const EmscriptenTouchEvent& event);
    bool on_blur(int type, const EmscriptenFocusEvent& event);

    std::string selector_;
    std::function<void(int)> key_pressed_;
    input_state state_;
};

} // namespace takt::web::detail
