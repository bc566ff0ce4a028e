#pragma once

// The state of the game, and its rules. Nothing here knows of a window. Lengths are in pixels, times in seconds.

#include "vector.hpp"

#include <takt/app/app_ref.hpp>

#include <cstdint>

namespace swarm {

/// What the player does in one tick: all that a replay has to store.
struct controls {
    std::int8_t move_x = 0, move_y = 0;
    std::int8_t aim_x = 0, aim_y = 0; ///< Zero keeps the aim.
    bool fire = false;
    bool nova = false;

    /// From directions of any length.
    static controls make(vec2 move, vec2 aim, bool fire, bool nova);
};
TAKT_DESCRIBE(controls, move_x, move_y, aim_x, aim_y, fire, nova);

// Components

struct position : vec2 {};
struct velocity : vec2 {};
TAKT_DESCRIBE(position, x, y);
TAKT_DESCRIBE(velocity, x, y);

struct health {
    float points = 1; ///< Of 1.
};
TAKT_DESCRIBE(health, points);

/// One of the swarm. Each brood bites the next.
struct agent {
    std::uint8_t brood = 0;
};
TAKT_DESCRIBE(agent, brood);
inline constexpr unsigned broods = 3;

struct ship {
    vec2 aim{0, -1};
    float charge = 1;     ///< A nova takes 1.
    bool engaged = false; ///< It takes no damage until the player first flies or fires.
};
TAKT_DESCRIBE(ship, aim, charge, engaged);

/// Whose ship or wreck it is. Those of seat 0 have none, so one player's game is the same in a match and alone.
struct pilot {
    std::uint8_t seat = 0;
};
TAKT_DESCRIBE(pilot, seat);
inline unsigned seat_of(const pilot* owner) { return owner != nullptr ? owner->seat : 0; }

/// Circles its parent.
struct drone {
    float angle = 0;
};
TAKT_DESCRIBE(drone, angle);

/// Kills the agents within its radius.
struct hazard {
    float radius = 0;
};
TAKT_DESCRIBE(hazard, radius);

struct shot {};
struct nova {};
struct gem {};
struct wreck {};
TAKT_DESCRIBE(shot);
TAKT_DESCRIBE(nova);
TAKT_DESCRIBE(gem);
TAKT_DESCRIBE(wreck);
inline constexpr float nova_radius = 340;

// Resources

struct arena {
    std::uint32_t agents = 0;
    float radius = 0;
};
TAKT_DESCRIBE(arena, agents, radius);

struct score {
    std::uint64_t points = 0, best = 0;
};
TAKT_DESCRIBE(score, points, best);

// Events

struct agent_killed {
    vec2 at;
    std::uint8_t brood = 0;
};
struct gem_taken {
    vec2 at;
};
struct ship_hit {
    vec2 at;
    bool fatal = false;
};
TAKT_DESCRIBE(agent_killed, at, brood);
TAKT_DESCRIBE(gem_taken, at);
TAKT_DESCRIBE(ship_hit, at, fatal);

// Rules

/// The swarm, in an arena that fits it.
void add_swarm(takt::app_ref app, std::uint32_t agents);
/// A ship for each player, their weapons and the score that they share.
void add_player(takt::app_ref app);
/// The whole game, ready for its first tick.
void add_game(takt::app_ref app, std::uint32_t agents);

/// The scripted player.
controls autopilot(std::uint64_t tick);

} // namespace swarm
