#pragma once

#include "scene.hpp"
#include "session.hpp"

#include <takt/app/snapshot_ring.hpp>

namespace swarm {

/// The game as a person plays it, in a window or a browser: it is drawn, and recent ticks are kept for rewinding.
class live_game {
public:
    /// The app has a `takt::renderer` and an `art` as services.
    live_game(takt::app_ref app, session& game) : app_(app), session_(game) {}

    /// After the session's start.
    void start();
    /// Runs a tick, or with `rewind` goes back. A replay only goes forwards.
    takt::result<> tick(controls input, bool rewind);
    /// After a load.
    void forget_history();
    void toggle_pause();
    /// Shows `text` for three seconds.
    void announce(std::string text);
    /// From the ship to a place on the screen.
    [[nodiscard]] vec2 aim_at(vec2 pointer);

private:
    [[nodiscard]] status& shown() { return *app_.cosmetic_world().resource<status>(); }

    takt::app_ref app_;
    session& session_;
    std::size_t history_size_ = 1;
    takt::snapshot_ring history_{history_size_};
    std::uint64_t notices_ = 0;
    std::uint64_t script_rewinds_ = 0;
};

/// What two opposite keys add up to.
inline float axis(bool less, bool more) { return static_cast<float>(more) - static_cast<float>(less); }

} // namespace swarm
