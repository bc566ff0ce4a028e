#pragma once

#include <takt/gfx/geometry.hpp>
#include <takt/math/functions.hpp>

#include <cmath>

namespace swarm {

using takt::vec2;

/// A quarter turn clockwise.
constexpr vec2 across(vec2 a) { return {-a.y, a.x}; }
constexpr float squared(vec2 a) { return a.x * a.x + a.y * a.y; }
inline float length(vec2 a) { return takt::math::sqrt(squared(a)); }
/// Zero stays zero.
inline vec2 unit(vec2 a) { return a * (1 / (length(a) + 1e-12f)); }

// Takt's functions give the same bits on every platform. Those of <cmath> do not.
inline constexpr float full_turn = 2 * takt::math::pi;
inline vec2 direction(float angle) { return {takt::math::cos(angle), takt::math::sin(angle)}; }
inline float angle_of(vec2 a) { return takt::math::atan2(a.y, a.x); }

} // namespace swarm
