#pragma once

#include <takt/ecs/world.hpp>

namespace state_scene {

struct position {
    float x, y, z;
};
TAKT_DESCRIBE(position, x, y, z);

struct velocity {
    float x, y, z;
};
TAKT_DESCRIBE(velocity, x, y, z);

inline position position_of(std::size_t i) { return {static_cast<float>(i), 1, 2}; }
inline velocity velocity_of(std::size_t i) { return {3, static_cast<float>(i % 7), 4}; }

inline void populate(takt::world& world, std::size_t count) {
    for (std::size_t i = 0; i != count; ++i) world.spawn(position_of(i), velocity_of(i));
}

/// Exact for these scenes, so the order of adding does not matter.
inline double weight(const position& p, const velocity& v) { return static_cast<double>(p.x) * v.y + p.z + v.z; }

} // namespace state_scene
