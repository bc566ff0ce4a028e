#if BENCH_HAS_ENTT

#include "ecs_queries.hpp"

#include <entt/entity/registry.hpp>

namespace bench::queries {

void edit_with_entt(trial& trial) {
    entt::registry world;
    std::vector<entt::entity> made(trial.size());
    world.create(made.begin(), made.end());
    for (std::size_t i = 0; i != made.size(); ++i) {
        world.emplace<vitality>(made[i], 1000);
        world.emplace<attack<entt::entity>>(made[i], made[victim_of(i, made.size())], hit_of(i));
    }
    const auto attackers = world.view<const attack<entt::entity>>();
    const auto victims = world.view<vitality>();
    for (int tick = 0; tick != edit_ticks; ++tick)
        trial.time(trial.size(), [&] {
            attackers.each([&](const attack<entt::entity>& a) { victims.get<vitality>(a.victim).points -= a.hit; });
        });
    for (const entt::entity e : made) trial.checksum(world.get<vitality>(e).points);
}

void sorted_with_entt(trial& trial, entt_sort how) {
    entt::registry world;
    for (std::size_t i = 0; i != trial.size(); ++i) {
        const entt::entity e = world.create();
        world.emplace<depth>(e, depth_of(i, trial.size()));
        world.emplace<ecs::position>(e, ecs::position_of(i));
    }
    const auto nearer = [](const depth& a, const depth& b) { return a.value < b.value; };
    const auto bits = [&depths = world.storage<depth>()](entt::entity e) {
        return std::bit_cast<std::uint32_t>(depths.get(e).value); // the keys are positive
    };
    auto view = world.view<const depth, const ecs::position>();
    view.use<const depth>();
    world.sort<depth>(nearer);
    time_sorted(
        trial, [&] { world.view<depth>().each([](depth& d) { d.value += d.drift; }); },
        [&] {
            switch (how) {
            case entt_sort::insertion: world.sort<depth>(nearer, entt::insertion_sort{}); break;
            case entt_sort::standard: world.sort<depth>(nearer); break;
            case entt_sort::radix: world.storage<depth>().sort(bits, entt::radix_sort<8, 32>{}); break;
            }
            visitor seen;
            view.each([&](const depth& d, const ecs::position& p) { seen(d, p); });
            return seen;
        });
}

} // namespace bench::queries

#endif
