#include "ecs_common.hpp"
#include "ecs_entt.hpp"

#include <takt/ecs/world.hpp>

namespace bench::ecs {
namespace {

std::vector<takt::entity> populate(takt::world& world, std::size_t count) {
    std::vector<takt::entity> made(count);
    for (std::size_t i = 0; i != count; ++i) made[i] = world.spawn(position_of(i), velocity_of(i));
    return made;
}

void check_positions(trial& trial, const takt::world& world) {
    std::uint64_t sum = 0;
    world.query<const position>().each([&](const position& p) { sum += digest(p); });
    trial.checksum(sum);
}

// After the first round each side has its memory, so the best sample does not measure the kernel's page faults.
void spawn(trial& trial) {
    takt::world world;
    for (int round = 0; round != 3; ++round) {
        world.destroy(world.query<>());
        trial.time(trial.size(), [&, count = trial.size()] {
            for (std::size_t i = 0; i != count; ++i) world.spawn(position_of(i), velocity_of(i));
        });
    }
    check_positions(trial, world);
}

void spawn_bulk(trial& trial) {
    takt::world world;
    std::vector<takt::entity> made(trial.size());
    for (int round = 0; round != 3; ++round) {
        world.destroy(world.query<>());
        trial.time(trial.size(), [&] { world.spawn_many(made, position_of(1), velocity_of(1)); });
    }
    trial.checksum(world.alive(made.back()));
    check_positions(trial, world);
}

void destroy(trial& trial) {
    takt::world world;
    const auto order = in_random_order(populate(world, trial.size()));
    trial.time(trial.size(), [&] {
        for (const takt::entity e : order) world.destroy(e);
    });
    trial.checksum(world.query<const position>().count());
}

void add_remove(trial& trial) {
    takt::world world;
    const auto made = populate(world, trial.size());
    repeat(trial, 500'000, [&] {
        for (const takt::entity e : made) world.add(e, force{1, 2, 3});
        trial.checksum(world.get<const force>(made.back())->z);
        for (const takt::entity e : made) world.remove<force>(e);
    });
    trial.checksum(world.query<const force>().count());
}

void add_remove_bulk(trial& trial) {
    takt::world world;
    const auto made = populate(world, trial.size());
    repeat(trial, 500'000, [&] {
        const auto all = world.query<takt::with<position>>();
        world.add(all, force{1, 2, 3});
        trial.checksum(world.get<const force>(made.back())->z);
        world.remove<force>(all);
    });
    trial.checksum(world.query<const force>().count());
}

void deferred(trial& trial) {
    takt::world world;
    const auto made = populate(world, trial.size());
    repeat(trial, 500'000, [&] {
        world.defer([&](takt::commands commands) {
            for (const takt::entity e : made) commands.add(e, force{1, 2, 3});
        });
        trial.checksum(world.get<const force>(made.back())->z);
        world.defer([&](takt::commands commands) {
            for (const takt::entity e : made) commands.remove<force>(e);
        });
    });
    trial.checksum(world.query<const force>().count());
}

/// A type that was ever added to or removed from a living entity is found by a longer way.
template <bool Edited>
void get(trial& trial) {
    takt::world world;
    const auto order = in_random_order(populate(world, trial.size()));
    if (Edited) {
        const position kept = *world.get<const position>(order[0]);
        world.remove<position>(order[0]);
        world.add(order[0], kept);
    }
    repeat(trial, 1'000'000, [&] {
        std::uint64_t sum = 0;
        // Without the test for null, a compiler may drop the checks that lead to it.
        for (const takt::entity e : order)
            if (const auto* found = world.get<const position>(e)) sum += std::bit_cast<std::uint32_t>(found->x);
        trial.checksum(sum);
    });
}

void memory(trial& trial) {
    const double before = heap_bytes();
    takt::world world;
    populate(world, trial.size());
    trial.sample((heap_bytes() - before) / 1e6);
    check_positions(trial, world);
}

template <unsigned Type>
struct nth_rare : rare {};
template <unsigned Type>
TAKT_TRAITS(nth_rare<Type>, takt::trait::boxed);

struct rare_type {
    void (*add)(takt::world&, takt::entity);
    bool (*has)(const takt::world&, takt::entity);
};

template <unsigned... Type>
std::vector<rare_type> all_rare_types(std::integer_sequence<unsigned, Type...>) {
    return {{[](takt::world& world, takt::entity e) { world.add(e, nth_rare<Type>{}); },
             [](const takt::world& world, takt::entity e) { return world.has<nth_rare<Type>>(e); }}...};
}

void memory_rare(trial& trial) {
    takt::world world;
    const auto made = populate(world, trial.size());
    const auto types = all_rare_types(std::make_integer_sequence<unsigned, rare_types>{});
    const double before = heap_bytes();
    for (unsigned type = 0; type != rare_types; ++type) {
        std::size_t holders = 0;
        for (const std::uint32_t i : shuffled(made.size(), 1'000, type)) {
            types[type].add(world, made[i]);
            holders += types[type].has(world, made[i]) ? 1U : 0U;
        }
        trial.checksum(holders);
    }
    trial.sample((heap_bytes() - before) / 1e6);
}

using run = void (*)(trial&);

row against_entt(const char* name, double target, run takt, run entt) {
    return {.name = name, .target = target, .sizes = usual_sizes, .takt = takt, .baselines = {{"EnTT", entt}}};
}

row with_other(row made, side other) {
    made.others.push_back(std::move(other));
    return made;
}

/// Also prints EnTT without the registry's search for a storage in each call.
row with_kept_storage(row made, run entt) { return with_other(std::move(made), {"EnTT, kept storage", entt}); }

row in_megabytes(row made) {
    made.unit = "MB";
    made.sizes = {1'000'000};
    made.seconds = 0;
    made.turns = 1;
    return made;
}

const add edit_rows[] = {
    add(with_kept_storage(against_entt("ecs.spawn", 0.33, spawn, BENCH_IF(ENTT, with_entt::spawn)),
                          BENCH_IF(ENTT, with_entt::spawn_into_kept_storages))),
    add(against_entt("ecs.spawn_bulk", 0.10, spawn_bulk, BENCH_IF(ENTT, with_entt::spawn_bulk))),
    add(against_entt("ecs.destroy", 0.20, destroy, BENCH_IF(ENTT, with_entt::destroy))),
    add(with_kept_storage(against_entt("ecs.add_remove", 0.25, add_remove, BENCH_IF(ENTT, with_entt::add_remove)),
                          BENCH_IF(ENTT, with_entt::add_remove_in_kept_storage))),
    add(against_entt("ecs.add_remove_bulk", 0.12, add_remove_bulk, BENCH_IF(ENTT, with_entt::add_remove_bulk))),
    add(with_kept_storage(against_entt("ecs.commands", 0.80, deferred, BENCH_IF(ENTT, with_entt::add_remove)),
                          BENCH_IF(ENTT, with_entt::add_remove_in_kept_storage))),
    add(with_other(against_entt("ecs.get", 0.65, get<false>, BENCH_IF(ENTT, with_entt::get)),
                   {"Takt, after a remove and an add", get<true>})),
    add(in_megabytes(against_entt("ecs.memory", 0.65, memory, BENCH_IF(ENTT, with_entt::memory)))),
    add(in_megabytes(against_entt("ecs.memory_rare", 0.25, memory_rare, BENCH_IF(ENTT, with_entt::memory_rare)))),
};

} // namespace
} // namespace bench::ecs
