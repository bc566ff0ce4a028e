#include "event_feed.hpp"

#include <SDL_clipboard.h>
#include <imgui.h>

#include <algorithm>
#include <cfloat>
#include <string>

namespace takt::detail::inspector {
namespace {

struct key_pair {
    SDL_Keycode sdl;
    ImGuiKey imgui;
};

// By what is printed on the key, so that Ctrl+Z is where the layout has it.
constexpr key_pair editing_keys[] = {{SDLK_TAB, ImGuiKey_Tab},
                                     {SDLK_LEFT, ImGuiKey_LeftArrow},
                                     {SDLK_RIGHT, ImGuiKey_RightArrow},
                                     {SDLK_UP, ImGuiKey_UpArrow},
                                     {SDLK_DOWN, ImGuiKey_DownArrow},
                                     {SDLK_HOME, ImGuiKey_Home},
                                     {SDLK_END, ImGuiKey_End},
                                     {SDLK_DELETE, ImGuiKey_Delete},
                                     {SDLK_BACKSPACE, ImGuiKey_Backspace},
                                     {SDLK_RETURN, ImGuiKey_Enter},
                                     {SDLK_KP_ENTER, ImGuiKey_Enter},
                                     {SDLK_ESCAPE, ImGuiKey_Escape},
                                     {SDLK_PAGEUP, ImGuiKey_PageUp},
                                     {SDLK_SPACE, ImGuiKey_Space},
                                     {SDLK_PAGEDOWN, ImGuiKey_PageDown},
                                     {SDLK_a, ImGuiKey_A},
                                     {SDLK_c, ImGuiKey_C},
                                     {SDLK_v, ImGuiKey_V},
                                     {SDLK_x, ImGuiKey_X},
                                     {SDLK_y, ImGuiKey_Y},
                                     {SDLK_z, ImGuiKey_Z}};

// ImGui 1.87 replaced fields with a queue of events.
#if IMGUI_VERSION_NUM >= 18700
void set_key(ImGuiKey key, bool down) { ImGui::GetIO().AddKeyEvent(key, down); }
void set_button(int button, bool down) { ImGui::GetIO().AddMouseButtonEvent(button, down); }
void set_mouse(float x, float y) { ImGui::GetIO().AddMousePosEvent(x, y); }
void turn_wheel(float x, float y) { ImGui::GetIO().AddMouseWheelEvent(-x, y); }
void set_modifiers(unsigned held) {
#if IMGUI_VERSION_NUM >= 18900
    constexpr ImGuiKey keys[] = {ImGuiMod_Ctrl, ImGuiMod_Shift, ImGuiMod_Alt, ImGuiMod_Super};
#else
    constexpr ImGuiKey keys[] = {ImGuiKey_ModCtrl, ImGuiKey_ModShift, ImGuiKey_ModAlt, ImGuiKey_ModSuper};
#endif
    constexpr unsigned masks[] = {KMOD_CTRL, KMOD_SHIFT, KMOD_ALT, KMOD_GUI};
    for (std::size_t i = 0; i != std::size(keys); ++i) set_key(keys[i], (held & masks[i]) != 0);
}
#else
void set_key(ImGuiKey key, bool down) { ImGui::GetIO().KeysDown[key] = down; }
void set_button(int button, bool down) { ImGui::GetIO().MouseDown[button] = down; }
void set_mouse(float x, float y) { ImGui::GetIO().MousePos = {x, y}; }
void turn_wheel(float x, float y) {
    ImGui::GetIO().MouseWheelH -= x;
    ImGui::GetIO().MouseWheel += y;
}
void set_modifiers(unsigned held) {
    ImGuiIO& io = ImGui::GetIO();
    io.KeyCtrl = (held & KMOD_CTRL) != 0;
    io.KeyShift = (held & KMOD_SHIFT) != 0;
    io.KeyAlt = (held & KMOD_ALT) != 0;
    io.KeySuper = (held & KMOD_GUI) != 0;
}
#endif

/// ImGui uses the text until it next asks.
const char* clipboard_text() {
    thread_local std::string copy;
    char* text = SDL_GetClipboardText();
    copy = text != nullptr ? text : "";
    SDL_free(text);
    return copy.c_str();
}

/// True if ImGui has to see this before what follows.
bool give(const SDL_Event& event) {
    switch (event.type) {
    case SDL_MOUSEMOTION:
        set_mouse(static_cast<float>(event.motion.x), static_cast<float>(event.motion.y));
        return false;
    case SDL_MOUSEWHEEL: turn_wheel(event.wheel.preciseX, event.wheel.preciseY); return false;
    case SDL_TEXTINPUT: ImGui::GetIO().AddInputCharactersUTF8(event.text.text); return true;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        set_mouse(static_cast<float>(event.button.x), static_cast<float>(event.button.y));
        if (event.button.button == SDL_BUTTON_LEFT || event.button.button == SDL_BUTTON_RIGHT)
            set_button(event.button.button == SDL_BUTTON_LEFT ? 0 : 1, event.type == SDL_MOUSEBUTTONDOWN);
        return true;
    case SDL_KEYDOWN:
    case SDL_KEYUP: {
        set_modifiers(event.key.keysym.mod);
        const key_pair* known = std::ranges::find(editing_keys, event.key.keysym.sym, &key_pair::sdl);
        if (known != std::end(editing_keys)) set_key(known->imgui, event.type == SDL_KEYDOWN);
        return known != std::end(editing_keys);
    }
    default: // The pointer has left the window. A drag goes on.
        if (!ImGui::IsAnyMouseDown()) set_mouse(-FLT_MAX, -FLT_MAX);
        return false;
    }
}

} // namespace

void event_feed::set_up() {
#if IMGUI_VERSION_NUM < 18700
    for (const key_pair& each : editing_keys) ImGui::GetIO().KeyMap[each.imgui] = each.imgui;
#endif
    const auto get = [](auto*) { return clipboard_text(); };
    const auto set = [](auto*, const char* text) { SDL_SetClipboardText(text); };
#if IMGUI_VERSION_NUM >= 19110
    ImGui::GetPlatformIO().Platform_GetClipboardTextFn = get;
    ImGui::GetPlatformIO().Platform_SetClipboardTextFn = set;
#else
    ImGui::GetIO().GetClipboardTextFn = get;
    ImGui::GetIO().SetClipboardTextFn = set;
#endif
}

void event_feed::push(const SDL_Event& event) {
    switch (event.type) {
    case SDL_WINDOWEVENT:
        if (event.window.event == SDL_WINDOWEVENT_LEAVE) waiting_.push_back(event);
        break;
    case SDL_KEYDOWN:
        if (event.key.repeat == 0) waiting_.push_back(event); // ImGui repeats keys itself.
        break;
    case SDL_TEXTINPUT:
        // A key that is held to play repeats its text, which would pile up here in slow frames.
        if (ImGui::GetIO().WantCaptureKeyboard || ImGui::GetIO().WantCaptureMouse) waiting_.push_back(event);
        break;
    case SDL_KEYUP:
    case SDL_MOUSEMOTION:
    case SDL_MOUSEWHEEL:
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP: waiting_.push_back(event); break;
    default: break;
    }
}

void event_feed::feed() {
    for (bool seen_alone = false; !seen_alone && !waiting_.empty(); waiting_.pop_front())
        seen_alone = give(waiting_.front());
}

void event_feed::release_all() {
    waiting_.clear();
    for (const key_pair& each : editing_keys) set_key(each.imgui, false);
    set_modifiers(0);
    set_button(0, false);
    set_button(1, false);
}

} // namespace takt::detail::inspector
