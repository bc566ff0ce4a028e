#if BENCH_HAS_ENTT

#include "ecs_entt.hpp"

#include "ecs_common.hpp"
#include "ecs_frame.hpp"

#include <entt/entity/registry.hpp>

namespace bench::with_entt {
namespace {

using namespace ecs;

struct tag {};

std::vector<entt::entity> populate(entt::registry& world, std::size_t count) {
    std::vector<entt::entity> made(count);
    for (std::size_t i = 0; i != count; ++i) {
        made[i] = world.create();
        world.emplace<position>(made[i], position_of(i));
        world.emplace<velocity>(made[i], velocity_of(i));
    }
    return made;
}

void check_positions(trial& trial, entt::registry& world) {
    std::uint64_t sum = 0;
    for (const position& p : world.storage<position>()) sum += digest(p);
    trial.checksum(sum);
}

entt::entity spawn_unit(entt::registry& world, std::uint32_t id) {
    const unit made = unit_of(id);
    const entt::entity e = world.create();
    world.emplace<position>(e, made.place);
    world.emplace<health>(e, made.life);
    world.emplace<damage>(e, made.harm);
    world.emplace<owner>(e, made.side);
    world.emplace<sprite>(e, made.look);
    if (has_velocity(id)) world.emplace<velocity>(e, made.speed);
    if (has_data(id)) world.emplace<data>(e, made.block);
    return e;
}

void run_with_views(entt::registry& world) {
    world.view<position, const velocity>().each(move{});
    world.view<data>().each(update_data{});
    world.view<velocity, data>().each(pick_velocity{});
    world.view<health>().each(step_health{});
    world.view<health, const damage>().each(apply_damage{});
    world.view<sprite, const owner, const health>().each(choose_sprite{});
    world.view<sprite, const position>().each(place_sprite{});
}

void run_with_groups(entt::registry& world) {
    const auto units = world.group<sprite, owner, health, damage>();
    world.group<position, velocity>().each(move{});
    world.view<data>().each(update_data{});
    world.view<velocity, data>().each(pick_velocity{});
    world.view<health>().each(step_health{});
    units.each([](sprite&, owner&, health& h, damage& d) { apply_damage{}(h, d); });
    units.each([](sprite& s, owner& o, health& h, damage&) { choose_sprite{}(s, o, h); });
    world.view<sprite, const position>().each(place_sprite{});
}

// Destroying and spawning wait for the end of the loop. Changing another pool inside it is safe, and quicker.
void run_churn(entt::registry& world, std::uint64_t tick, std::vector<std::pair<entt::entity, std::uint32_t>>& dead) {
    auto& forces = world.storage<force>();
    world.view<const owner>().each([&](entt::entity e, const owner& o) {
        const fate next = fate_of(o, tick);
        if (next == fate::respawn) dead.emplace_back(e, o.id);
        if (next == fate::toggle && !forces.remove(e)) forces.emplace(e, force{1, 2, 3});
    });
    for (const auto& [e, id] : dead) {
        world.destroy(e);
        spawn_unit(world, id);
    }
    dead.clear();
}

} // namespace

void iterate(trial& trial, history before, bool group) {
    entt::registry world;
    const auto made = populate(world, trial.size());
    for (unsigned i = 0; before == history::tags && i != made.size(); ++i)
        for (unsigned bit = 0; bit != 10; ++bit)
            if (((i >> bit) & 1) != 0) world.storage<tag>(bit).emplace(made[i]);
    if (before == history::holes)
        for (const entt::entity e : in_random_order(made, 10)) world.destroy(e);
    if (before == history::rare) {
        world.clear<velocity>();
        for (const std::uint32_t i : shuffled(made.size(), 100)) world.emplace<velocity>(made[i], velocity_of(i));
    }
    if (group)
        repeat(trial, 5'000'000, [moving = world.group<position, velocity>()] { moving.each(move{}); });
    else
        repeat(trial, 5'000'000, [moving = world.view<position, const velocity>()] { moving.each(move{}); });
    check_positions(trial, world);
}

void frame(trial& trial, history before, bool churn, bool groups) {
    entt::registry world;
    if (groups) run_with_groups(world);
    std::vector<entt::entity> made(trial.size());
    for (std::uint32_t id = 0; id != made.size(); ++id) made[id] = spawn_unit(world, id);
    if (before == history::holes)
        for (const entt::entity e : in_random_order(made, 10)) world.destroy(e);
    std::vector<std::pair<entt::entity, std::uint32_t>> dead;
    std::uint64_t tick = 0;
    time_frames(trial, [&] {
        groups ? run_with_groups(world) : run_with_views(world);
        if (churn) run_churn(world, tick++, dead);
    });
    std::uint64_t sum = world.storage<force>().size();
    world.view<const position, const health, const sprite>().each(
        [&](const position& p, const health& h, const sprite& s) { sum += digest(p, h, s); });
    trial.checksum(sum);
}

void spawn(trial& trial) {
    entt::registry world;
    for (int round = 0; round != 3; ++round) {
        world.clear();
        trial.time(trial.size(), [&, count = trial.size()] {
            for (std::size_t i = 0; i != count; ++i) {
                const entt::entity e = world.create();
                world.emplace<position>(e, position_of(i));
                world.emplace<velocity>(e, velocity_of(i));
            }
        });
    }
    check_positions(trial, world);
}

void spawn_into_kept_storages(trial& trial) {
    entt::registry world;
    auto& places = world.storage<position>();
    auto& speeds = world.storage<velocity>();
    for (int round = 0; round != 3; ++round) {
        world.clear();
        trial.time(trial.size(), [&, count = trial.size()] {
            for (std::size_t i = 0; i != count; ++i) {
                const entt::entity e = world.create();
                places.emplace(e, position_of(i));
                speeds.emplace(e, velocity_of(i));
            }
        });
    }
    check_positions(trial, world);
}

void spawn_bulk(trial& trial) {
    entt::registry world;
    std::vector<entt::entity> made(trial.size());
    for (int round = 0; round != 3; ++round) {
        world.clear();
        trial.time(trial.size(), [&] {
            world.create(made.begin(), made.end());
            world.insert(made.begin(), made.end(), position_of(1));
            world.insert(made.begin(), made.end(), velocity_of(1));
        });
    }
    trial.checksum(world.valid(made.back()));
    check_positions(trial, world);
}

void destroy(trial& trial) {
    entt::registry world;
    const auto order = in_random_order(populate(world, trial.size()));
    trial.time(trial.size(), [&] {
        for (const entt::entity e : order) world.destroy(e);
    });
    trial.checksum(world.storage<position>().size());
}

void add_remove(trial& trial) {
    entt::registry world;
    const auto made = populate(world, trial.size());
    repeat(trial, 500'000, [&] {
        for (const entt::entity e : made) world.emplace<force>(e, force{1, 2, 3});
        trial.checksum(world.get<force>(made.back()).z);
        for (const entt::entity e : made) world.erase<force>(e);
    });
    trial.checksum(world.storage<force>().size());
}

void add_remove_in_kept_storage(trial& trial) {
    entt::registry world;
    const auto made = populate(world, trial.size());
    auto& forces = world.storage<force>();
    repeat(trial, 500'000, [&] {
        for (const entt::entity e : made) forces.emplace(e, force{1, 2, 3});
        trial.checksum(forces.get(made.back()).z);
        for (const entt::entity e : made) forces.erase(e);
    });
    trial.checksum(forces.size());
}

void add_remove_bulk(trial& trial) {
    entt::registry world;
    const auto made = populate(world, trial.size());
    repeat(trial, 500'000, [&] {
        const auto all = world.view<position>();
        world.insert(all.begin(), all.end(), force{1, 2, 3});
        trial.checksum(world.get<force>(made.back()).z);
        world.clear<force>();
    });
    trial.checksum(world.storage<force>().size());
}

void get(trial& trial) {
    entt::registry world;
    const auto order = in_random_order(populate(world, trial.size()));
    const auto positions = world.view<const position>();
    repeat(trial, 1'000'000, [&] {
        std::uint64_t sum = 0;
        for (const entt::entity e : order) sum += std::bit_cast<std::uint32_t>(positions.get<const position>(e).x);
        trial.checksum(sum);
    });
}

void memory(trial& trial) {
    const double before = heap_bytes();
    entt::registry world;
    populate(world, trial.size());
    trial.sample((heap_bytes() - before) / 1e6);
    check_positions(trial, world);
}

void memory_rare(trial& trial) {
    entt::registry world;
    const auto made = populate(world, trial.size());
    const double before = heap_bytes();
    // A named pool for each type: the same memory, without compiling the pool two hundred times.
    for (unsigned type = 0; type != rare_types; ++type)
        for (const std::uint32_t i : shuffled(made.size(), 1'000, type)) world.storage<rare>(type).emplace(made[i]);
    trial.sample((heap_bytes() - before) / 1e6);
    for (unsigned type = 0; type != rare_types; ++type) trial.checksum(world.storage<rare>(type).size());
}

} // namespace bench::with_entt

#endif
