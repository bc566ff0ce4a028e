#include "devices.hpp"

#include <algorithm>

namespace takt::sdl2::detail {

bool devices::can_be_kept(const SDL_Event& event) noexcept {
    return event.type == SDL_KEYDOWN || event.type == SDL_TEXTINPUT || event.type == SDL_MOUSEMOTION ||
           event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEWHEEL || event.type == SDL_CONTROLLERBUTTONDOWN;
}

void devices::handle(const SDL_Event& event) {
    switch (event.type) {
    case SDL_KEYDOWN:
        if (event.key.repeat == 0 && input.keys.set(event.key.keysym.scancode, true))
            on.key_pressed(event.key.keysym.scancode);
        break;
    case SDL_KEYUP:
        if (input.keys.set(event.key.keysym.scancode, false)) on.key_released(event.key.keysym.scancode);
        break;
    case SDL_TEXTINPUT: on.text_entered(event.text.text); break;
    case SDL_MOUSEMOTION:
        input.mouse = point(event.motion.x, event.motion.y);
        input.mouse_motion += point(event.motion.xrel, event.motion.yrel);
        on.mouse_moved(input.mouse);
        break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP: handle_mouse_button(event.button); break;
    case SDL_MOUSEWHEEL:
        input.wheel += vec2{event.wheel.preciseX, event.wheel.preciseY};
        on.wheel_turned({event.wheel.preciseX, event.wheel.preciseY});
        break;
    case SDL_CONTROLLERDEVICEADDED: connect_gamepad(event.cdevice.which); break;
    case SDL_CONTROLLERDEVICEREMOVED:
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
    case SDL_CONTROLLERAXISMOTION: handle_gamepad(event); break;
    default: break;
    }
}

void devices::handle_mouse_button(const SDL_MouseButtonEvent& event) {
    const bool down = event.state == SDL_PRESSED;
    if (!input.mouse_buttons.set(event.button, down)) return;
    input.mouse = point(event.x, event.y);
    (down ? on.mouse_pressed : on.mouse_released)(event.button, input.mouse);
}

void devices::handle_gamepad(const SDL_Event& event) {
    const int place = place_of(event.cdevice.which); // These events all start alike.
    if (place < 0) return;
    gamepad_state& gamepad = input.gamepads[place];
    if (event.type == SDL_CONTROLLERAXISMOTION) {
        if (event.caxis.axis >= std::size(gamepad.axes)) return;
        const float value = std::max(static_cast<float>(event.caxis.value) / SDL_JOYSTICK_AXIS_MAX, -1.0f);
        gamepad.axes[event.caxis.axis] = value;
        on.gamepad_moved(place, static_cast<SDL_GameControllerAxis>(event.caxis.axis), value);
    } else if (event.type == SDL_CONTROLLERDEVICEREMOVED) {
        gamepads_[static_cast<std::size_t>(place)].reset();
        gamepad.connected = false;
        std::ranges::fill(gamepad.axes, 0.0f);
        for (int button = 0; button < SDL_CONTROLLER_BUTTON_MAX; ++button) set_gamepad_button(place, button, false);
        on.gamepad_disconnected(place);
        connect_gamepads(); // One may be waiting.
    } else {
        set_gamepad_button(place, event.cbutton.button, event.cbutton.state == SDL_PRESSED);
    }
}

void devices::set_gamepad_button(int place, int button, bool down) {
    if (button < SDL_CONTROLLER_BUTTON_MAX && input.gamepads[place].buttons.set(button, down))
        (down ? on.gamepad_pressed : on.gamepad_released)(place, static_cast<SDL_GameControllerButton>(button));
}

void devices::connect_gamepads() {
    for (int device = 0; device < SDL_NumJoysticks(); ++device) connect_gamepad(device);
}

void devices::connect_gamepad(int device) {
    const auto place =
        static_cast<std::size_t>(std::find(gamepads_.begin(), gamepads_.end(), nullptr) - gamepads_.begin());
    if (place == gamepads_.size() || SDL_IsGameController(device) == SDL_FALSE ||
        place_of(SDL_JoystickGetDeviceInstanceID(device)) >= 0)
        return;
    gamepads_[place].reset(SDL_GameControllerOpen(device));
    if (!gamepads_[place]) return;
    input.gamepads[place].connected = true;
    on.gamepad_connected(static_cast<int>(place));
}

int devices::place_of(SDL_JoystickID id) const noexcept {
    for (std::size_t i = 0; i < gamepads_.size(); ++i)
        if (gamepads_[i] && SDL_JoystickInstanceID(SDL_GameControllerGetJoystick(gamepads_[i].get())) == id)
            return static_cast<int>(i);
    return -1;
}

void devices::next_tick() noexcept {
    input.keys.next_tick();
    input.mouse_buttons.next_tick();
    input.mouse_motion = input.wheel = {};
    for (gamepad_state& gamepad : input.gamepads) gamepad.buttons.next_tick();
}

} // namespace takt::sdl2::detail
