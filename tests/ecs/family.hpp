#pragma once

#include <takt/ecs/world.hpp>

#include <string>
#include <vector>

// What the tests of relations, prefabs and observers share.
namespace family {

using takt::child_of;
using takt::entity;
using entity_list = std::vector<entity>;

struct targets {};
TAKT_DESCRIBE(targets);

struct owned_by {};
TAKT_DESCRIBE(owned_by);
TAKT_TRAITS(owned_by, takt::trait::dies_with_target);

struct number {
    int value;
};
TAKT_DESCRIBE(number, value);

struct aim {
    entity at;
    std::vector<entity> others;
};
TAKT_DESCRIBE(aim, at, others);

template <class Relation = child_of>
entity_list sources(const takt::world& world, entity target) {
    entity_list all;
    for (const entity source : world.sources<Relation>(target)) all.push_back(source);
    return all;
}

inline entity spawn_child(takt::world& world, entity parent, int value = 0) {
    const entity child = world.spawn(number{value});
    world.link<child_of>(child, parent);
    return child;
}

} // namespace family
