#pragma once

#include <takt/ecs/world.hpp>

#include <gtest/gtest.h>

#include <array>
#include <stdexcept>
#include <string>
#include <vector>

namespace ecs_support {

struct number {
    int value;
};
struct other {
    int value;
};
struct flag {};
struct text {
    std::string value;
};
struct large {
    std::string value;
    std::array<char, 200> filler{};
};
TAKT_TRAITS(large, takt::trait::boxed);

/// Counts its living instances, and can be told to throw from a later copy or move.
struct fragile {
    static inline int living = 0;
    static inline int throw_after = -1;

    explicit fragile(int initial) : value(initial) { ++living; }
    fragile(const fragile& from) : value(from.value) {
        if (std::exchange(throw_after, std::max(throw_after - 1, -1)) == 0) throw std::runtime_error("fragile");
        ++living;
    }
    fragile& operator=(const fragile&) = default;
    ~fragile() { --living; }

    int value;
};

/// Long enough to live on the heap, where the sanitizer watches it.
inline std::string long_text(int n) { return "a text that does not fit into the string itself " + std::to_string(n); }

inline std::vector<takt::entity> spawn_numbers(takt::world& world, int count) {
    std::vector<takt::entity> made;
    made.reserve(static_cast<std::size_t>(count));
    for (int i = 0; i != count; ++i) made.push_back(world.spawn(number{i}));
    return made;
}

inline std::vector<int> numbers_in(const takt::world& world) {
    std::vector<int> found;
    world.query<const number>().each([&](const number& n) { found.push_back(n.value); });
    return found;
}

/// Every entity's id and components, in order.
inline std::string contents(const takt::world& world) {
    std::string all = std::to_string(world.size()) + " entities";
    world.query<>().each([&](takt::entity e) {
        all += "\n" + std::to_string(e.index()) + "." + std::to_string(e.generation());
        if (const auto* c = world.get<number>(e)) all += " number " + std::to_string(c->value);
        if (const auto* c = world.get<other>(e)) all += " other " + std::to_string(c->value);
        if (const auto* c = world.get<fragile>(e)) all += " fragile " + std::to_string(c->value);
        if (const auto* c = world.get<text>(e)) all += " text " + c->value;
        if (const auto* c = world.get<large>(e)) all += " large " + c->value;
        if (world.has<flag>(e)) all += " flag";
    });
    return all;
}

} // namespace ecs_support
