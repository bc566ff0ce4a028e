#pragma once

#include "live_game.hpp"

#include <takt/app/app.hpp>
#include <takt/ext/sdl2/window.hpp>
#ifdef SWARM_HAS_INSPECTOR
#include <takt/ext/imgui_sdl2/overlay.hpp>
#endif

namespace swarm {

/// The game in a window, where devices become controls.
class windowed_game {
public:
    windowed_game(takt::sdl2::window& window, const art& sprites, const flags& given);

    takt::result<> start();
    /// Handles events, runs the ticks and the frame that are due, and sleeps. False once the game is over.
    bool turn();
    takt::result<> finish();

    [[nodiscard]] takt::app_ref app() { return app_; }
#ifdef SWARM_HAS_INSPECTOR
    [[nodiscard]] takt::imgui::overlay& inspector() { return inspector_; }
#endif

private:
    void tick();
    [[nodiscard]] controls read(const takt::sdl2::input_state& devices);
    void press(SDL_Scancode key);

    takt::sdl2::window& window_;
    flags flags_;
    takt::app<takt::sdl2::renderer&, const art&, takt::stats> app_;
    session session_{app_, flags_};
    live_game live_{app_, session_};
    takt::result<> outcome_;
    takt::scoped_connection on_close_, on_key_, on_failure_;
#ifdef SWARM_HAS_INSPECTOR
    takt::imgui::overlay inspector_{window_, app_};
#endif
};

takt::result<takt::sdl2::window> open_window();
/// From the folder swarm-art beside the program.
takt::result<art> load_art(takt::renderer& into);

takt::result<> run_in_window(takt::sdl2::window& window, const flags& given);
/// `run_headless`, with its last second drawn to memory for the screenshot.
takt::result<> run_offscreen(const flags& given);

} // namespace swarm
