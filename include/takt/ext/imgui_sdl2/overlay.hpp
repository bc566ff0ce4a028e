#pragma once

#include <takt/ext/imgui/inspector.hpp>
#include <takt/ext/sdl2/window.hpp>

#include <memory>

namespace takt::imgui {

/// The inspector over a game that draws with `takt::sdl2`. It owns an ImGui context, feeds it the window's events and
/// draws it on top of each picture. Presses that ImGui uses do not reach the game.
///
///     takt::imgui::overlay inspector{*window, app};   // F1 opens it
///
/// Make it after the window and the app, which must outlive it, and on their thread.
class overlay {
public:
    overlay(sdl2::window& window, app_ref app);
    /// Without input, for a picture that is drawn offscreen. The renderer must not move while this lives.
    overlay(sdl2::renderer& renderer, app_ref app);
    overlay(const overlay&) = delete;
    overlay& operator=(const overlay&) = delete;
    ~overlay();

    bool open = false;
    SDL_Scancode key = SDL_SCANCODE_F1; ///< Opens and closes it.
    inspector_options options;
    /// Called in each frame while it is open, with its context current: the place for ImGui windows of your own.
    signal<void()> drawing;

private:
    class state;
    std::unique_ptr<state> state_;
};

} // namespace takt::imgui
