#pragma once

#include <takt/app/app.hpp>
#include <takt/state/hash.hpp>

#include <support/violation.hpp>

#include <string>
#include <utility>
#include <vector>

// What the tests of change detection, events and the schedule share.
namespace features {

using takt::child_of;
using takt::entity;
using entity_list = std::vector<entity>;

struct health {
    int points;
    entity last_spawn;
};
TAKT_DESCRIBE(health, points, last_spawn);
TAKT_TRAITS(health, takt::trait::tracked);

struct hit {
    std::uint64_t number;
    friend bool operator==(hit, hit) = default;
};
TAKT_DESCRIBE(hit, number);

/// A system that appends the entities that its filter matches to a list.
template <class Filter>
struct collect {
    entity_list* into;
    void update(takt::query<Filter> matches) const {
        matches.each([&](entity e) { into->push_back(e); });
    }
};

template <class T>
struct collect_removed {
    entity_list* into;
    void update(takt::removed<T> gone) const { into->insert(into->end(), gone.begin(), gone.end()); }
};

struct collect_hits {
    std::vector<hit>* into;
    void update(takt::event_reader<hit> hits) const { into->insert(into->end(), hits.begin(), hits.end()); }
};

template <class List>
List take(List& list) {
    return std::exchange(list, {});
}

} // namespace features
