#pragma once

#include "colony.hpp"

#include <takt/state/diff.hpp>
#include <takt/state/hash.hpp>

#include <gtest/gtest.h>

namespace save_support {

/// The message, or nothing after success.
template <class T>
std::string failure(const takt::result<T>& outcome) {
    return outcome ? "" : outcome.error().message();
}

inline std::string lines(const std::vector<takt::difference>& differences) {
    std::string text;
    for (const takt::difference& each : differences) text += each.message() + "\n";
    return text;
}

inline const std::string& colony_bytes() {
    static const std::string bytes = [] {
        colony::game app;
        app.populate();
        return *takt::save_bytes(app);
    }();
    return bytes;
}

/// The first entity that a world spawns.
inline const takt::entity first = takt::entity::from_bits(1);

template <class... C>
std::string save_of(C... components) {
    takt::world world;
    world.spawn(std::move(components)...);
    return *takt::save_bytes(world);
}

} // namespace save_support
