#include "devices.hpp"

namespace takt::web::detail {
namespace {

/// Null takes a listener off.
template <class Event, bool (devices::*Handler)(int, const Event&)>
auto listener(bool on) noexcept {
    const auto forward = [](int type, const Event* event, void* to) {
        return (static_cast<devices*>(to)->*Handler)(type, *event);
    };
    return on ? +forward : nullptr;
}

/// Tab, Escape, the function keys and shortcuts stay the browser's, so that nobody is trapped in the canvas.
bool is_for_the_browser(int number, const EmscriptenKeyboardEvent& event) noexcept {
    return event.ctrlKey || event.metaKey || event.altKey || number < 0 || number == key("Tab") ||
           number == key("Escape") || (number >= key("F1") && number <= key("F12"));
}

} // namespace

devices::devices(std::string selector, std::function<void(int)> key_pressed)
    : selector_(std::move(selector)), key_pressed_(std::move(key_pressed)) {
    listen(true);
}

void devices::listen(bool on) {
    const char* element = selector_.c_str();
    const em_key_callback_func keys = listener<EmscriptenKeyboardEvent, &devices::on_key>(on);
    const em_mouse_callback_func mouse = listener<EmscriptenMouseEvent, &devices::on_mouse>(on);
    const em_touch_callback_func touch = listener<EmscriptenTouchEvent, &devices::on_touch>(on);
    const em_wheel_callback_func wheel = listener<EmscriptenWheelEvent, &devices::on_wheel>(on);
    const em_focus_callback_func blur = listener<EmscriptenFocusEvent, &devices::on_blur>(on);
    emscripten_set_keydown_callback(element, this, false, keys);
    emscripten_set_keyup_callback(element, this, false, keys);
    emscripten_set_mousedown_callback(element, this, false, mouse);
    emscripten_set_mouseup_callback(element, this, false, mouse);
    emscripten_set_mousemove_callback(element, this, false, mouse);
    emscripten_set_touchstart_callback(element, this, false, touch);
    emscripten_set_touchmove_callback(element, this, false, touch);
    emscripten_set_touchend_callback(element, this, false, touch);
    emscripten_set_touchcancel_callback(element, this, false, touch);
    emscripten_set_wheel_callback(element, this, false, wheel);
    emscripten_set_blur_callback(element, this, false, blur);
}

input_state devices::take() noexcept {
    const input_state taken = state_;
    state_.keys.next_tick();
    state_.buttons.next_tick();
    state_.wheel = {};
    return taken;
}

bool devices::on_key(int type, const EmscriptenKeyboardEvent& event) {
    const int number = key_number(event.code);
    const bool down = type == EMSCRIPTEN_EVENT_KEYDOWN;
    if (state_.keys.set(number, down) && down) std::function{key_pressed_}(number);
    return !is_for_the_browser(number, event);
}

bool devices::on_mouse(int type, const EmscriptenMouseEvent& event) {
    state_.pointer = {static_cast<float>(event.targetX), static_cast<float>(event.targetY)};
    if (type != EMSCRIPTEN_EVENT_MOUSEMOVE) state_.buttons.set(event.button, type == EMSCRIPTEN_EVENT_MOUSEDOWN);
    return false;
}

bool devices::on_wheel(int /*type*/, const EmscriptenWheelEvent& event) {
    const double step = event.deltaMode == DOM_DELTA_PIXEL ? 100 : event.deltaMode == DOM_DELTA_LINE ? 3 : 1;
    state_.wheel += {static_cast<float>(event.deltaX / step), static_cast<float>(-event.deltaY / step)};
    return !event.mouse.ctrlKey;
}

// The event also lists the fingers that have just been lifted.
bool devices::on_touch(int type, const EmscriptenTouchEvent& event) {
    const bool lifts = type == EMSCRIPTEN_EVENT_TOUCHEND || type == EMSCRIPTEN_EVENT_TOUCHCANCEL;
    bool down = false;
    for (int i = 0; i < event.numTouches && !down; ++i) {
        const EmscriptenTouchPoint& finger = event.touches[i];
        down = finger.onTarget && !(lifts && finger.isChanged);
        if (down) state_.pointer = {static_cast<float>(finger.targetX), static_cast<float>(finger.targetY)};
    }
    state_.buttons.set(0, down);
    return true;
}

// No release is reported to an element that has lost the focus.
bool devices::on_blur(int /*type*/, const EmscriptenFocusEvent& /*event*/) {
    for (int number = 0; number < 128; ++number) {
        state_.keys.set(number, false);
        state_.buttons.set(number, false);
    }
    return false;
}

} // namespace takt::web::detail
