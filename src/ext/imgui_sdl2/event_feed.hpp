#pragma once

#include <SDL_events.h>

#include <deque>

namespace takt::detail::inspector {

/// Gives SDL's events to the current ImGui context.
///
/// ImGui's own back ends are not used: each version names them differently, and builds of it leave some out. Up to
/// 1.86 they also lose a key that goes down and up within one frame, so events wait here and are let in one change at
/// a time.
class event_feed {
public:
    /// Once, for a new context.
    static void set_up();

    void push(const SDL_Event& event);
    /// Before `ImGui::NewFrame`.
    void feed();
    /// Drops what is waiting, and lets go of every key and button.
    void release_all();

private:
    std::deque<SDL_Event> waiting_;
};

} // namespace takt::detail::inspector
