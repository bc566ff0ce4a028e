#pragma once

// What the two sides of ecs.edit and ecs.sorted share.

#include "ecs_common.hpp"

namespace bench::queries {

struct vitality {
    int points;
};
template <class Handle>
struct attack {
    Handle victim;
    int hit;
};

/// Any entity but the attacker.
inline std::size_t victim_of(std::size_t attacker, std::size_t count) {
    return (attacker + 1 + takt::rng(attacker).below(static_cast<std::uint32_t>(count - 1))) % count;
}
inline int hit_of(std::size_t attacker) { return 1 + static_cast<int>(attacker % 3); }

/// The keys lie one apart on average, so in a tick an entity passes up to a few others.
struct depth {
    float value;
    float drift;
};

inline depth depth_of(std::size_t i, std::size_t count) {
    takt::rng random(i);
    const float value = random.between(1000.0F, 1000.0F + static_cast<float>(count));
    return {value, random.between(-2.0F, 2.0F)};
}

/// The work of a visit. It shows the order of the keys, but not that of ties, which EnTT leaves open.
struct visitor {
    void operator()(const depth& d, const ecs::position& p) {
        keys = keys * 3 + std::bit_cast<std::uint32_t>(d.value);
        places += std::bit_cast<std::uint32_t>(p.x);
    }

    std::uint64_t keys = 0;
    std::uint64_t places = 0;
};

/// `visit()` sorts and returns its `visitor`. The drift is not timed.
template <class Drift, class Visit>
void time_sorted(trial& trial, Drift drift, Visit visit) {
    for (int tick = 0; tick != 6; ++tick) {
        drift();
        visitor seen;
        trial.time(trial.size(), [&] { seen = visit(); });
        trial.checksum(seen.keys);
        trial.checksum(seen.places);
    }
}

inline constexpr int edit_ticks = 30;

enum class entt_sort : std::uint8_t { insertion, standard, radix };
void edit_with_entt(trial& trial);
void sorted_with_entt(trial& trial, entt_sort how);

} // namespace bench::queries
