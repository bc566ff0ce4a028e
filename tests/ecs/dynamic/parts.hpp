#pragma once

#include <takt/ecs/dynamic_query.hpp>
#include <takt/ecs/world.hpp>

#include <string>
#include <vector>

// The described components that the tests of run-time queries and systems share.
namespace parts {

struct position {
    float x, y;
};
TAKT_DESCRIBE(position, x, y);
struct velocity {
    float x, y;
};
TAKT_DESCRIBE(velocity, x, y);
struct health {
    std::int32_t points;
};
TAKT_DESCRIBE(health, points);
TAKT_TRAITS(health, takt::trait::tracked);
struct frozen {};
TAKT_DESCRIBE(frozen);
struct story {
    std::string text;
};
TAKT_DESCRIBE(story, text);
TAKT_TRAITS(story, takt::trait::boxed);
struct owes {
    std::int32_t coins;
};
TAKT_DESCRIBE(owes, coins);
TAKT_TRAITS(owes, takt::trait::many_targets);
template <class A, class B>
struct both {
    A first;
    B second;
};
template <class A, class B>
TAKT_DESCRIBE_AS((both<A, B>), "both<A,B>", first, second);

/// Makes the world meet each of them, and leaves it empty.
inline void introduce(takt::world& world) {
    world.destroy(world.spawn(position{}, velocity{}, health{}, frozen{}, story{}, both<float, bool>{}, takt::name{}));
}

/// Calls `visit(slot)` for each match.
template <class Visit>
void each_slot(const takt::dynamic_page& page, Visit visit) {
    for (std::size_t slot = 0; slot != page.size(); ++slot)
        if (((page.mask() >> (slot % 64)) & 1) != 0) visit(slot);
}

template <class T>
T* value(const takt::dynamic_page& page, std::size_t term, std::size_t slot) {
    return static_cast<T*>(page.columns()[term].at(slot));
}

} // namespace parts
