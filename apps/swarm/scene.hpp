#pragma once

// What is drawn. Frame systems can only read the game's state; what they keep lives in the cosmetic world.

#include "art.hpp"
#include "game.hpp"
#include "match.hpp"

#include <takt/app/cosmetic.hpp>
#include <takt/app/service.hpp>
#include <takt/gfx/draw_list.hpp>

#include <chrono>
#include <string>

namespace swarm {

class session;

namespace layer {
enum : std::int16_t { nebula, stars, agents, gems, sparks, light, ship, panel, hud };
}

inline constexpr takt::color gold{255, 196, 84}, mint{110, 255, 170}, ice{170, 215, 255};
inline constexpr takt::color brood_colors[broods] = {{30, 205, 255}, {255, 60, 150}, {135, 100, 255}};

inline takt::color seat_color(unsigned seat) {
    constexpr takt::color all[] = {gold, mint, {255, 130, 110}, ice, {255, 255, 130}, {235, 160, 255}};
    return all[seat % std::size(all)];
}

/// `opacity` is cut to [0, 1].
inline takt::color faded(takt::color tint, float opacity) {
    tint.a = static_cast<std::uint8_t>(opacity > 0 ? std::fmin(opacity, 1.f) * 255 : 0);
    return tint;
}

/// Cosmetic resource: the part of the world that is on the screen.
struct view {
    vec2 center;
    vec2 size;
    vec2 ship_on_screen;
    float shake = 0;
    float lag = 0; ///< How far the picture is behind the last tick, in seconds.

    /// Where to draw a body: between its places in the last two ticks.
    [[nodiscard]] vec2 place(vec2 at, vec2 speed) const { return at - speed * lag; }
    [[nodiscard]] bool shows(vec2 at) const {
        return std::abs(at.x - center.x) < size.x / 2 + 30 && std::abs(at.y - center.y) < size.y / 2 + 30;
    }
};

/// Cosmetic resource: what the program tells the display.
struct status {
    std::chrono::nanoseconds tick_time{};
    unsigned threads = 1;
    std::string hash{};
    std::string notice{};
    float history = 0; ///< How full the memory for rewinding is, of 1.
    bool rewinding = false;
    std::uint64_t ticks_to_replay = 0; ///< Under a script's new rule.
    bool paused = false;
    bool in_browser = false;
    std::optional<takt::net::client_status> online{}; ///< In a match.
    std::optional<unsigned> seat = 0;                 ///< Nothing for a spectator.
    float alpha = 0;                                  ///< A match keeps its own time.
};

/// Brings the status line up to date, between ticks.
void report(takt::app_ref app, const session& game);

/// The app needs a `takt::renderer` and an `art` as services.
void add_scene(takt::app_ref app);
void add_particles(takt::app_ref app);
void add_hud(takt::app_ref app);

} // namespace swarm
