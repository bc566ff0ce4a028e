#pragma once

#include <takt/ecs/world.hpp>

#include <string>
#include <vector>

// The relations with many targets that the tests share.
namespace trading {

using takt::entity;
using entity_list = std::vector<entity>;

struct sees {};
TAKT_DESCRIBE(sees);
TAKT_TRAITS(sees, takt::trait::many_targets);

struct stock {
    int count = 0;
    std::string note = {};
    entity keeper = {};
    friend bool operator==(const stock&, const stock&) = default;
};
TAKT_DESCRIBE(stock, count, note, keeper);
TAKT_TRAITS(stock, takt::trait::many_targets);

inline entity_list listed(takt::link_range range) { return {range.begin(), range.end()}; }

inline entity_list spawn_some(takt::world& world, std::size_t count) {
    entity_list made(count);
    world.spawn_many(made);
    return made;
}

} // namespace trading
