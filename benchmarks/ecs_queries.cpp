#include "ecs_queries.hpp"

#include <takt/app/app.hpp>

namespace bench::queries {
namespace {

void strike(takt::query<const attack<takt::entity>> attackers, takt::commands commands) {
    attackers.par_each([commands](const attack<takt::entity>& a) {
        commands.edit<vitality>(a.victim, [hit = a.hit](vitality& v) { v.points -= hit; });
    });
}

template <unsigned Threads>
void edit_with_takt(trial& trial) {
    takt::app app{takt::options{.threads = Threads}};
    std::vector<takt::entity> made(trial.size());
    app.world().spawn_many(made, vitality{1000}, attack<takt::entity>{});
    for (std::size_t i = 0; i != made.size(); ++i)
        *app.world().get<attack<takt::entity>>(made[i]) = {made[victim_of(i, made.size())], hit_of(i)};
    app.on_tick("strike", strike);
    for (int tick = 0; tick != edit_ticks; ++tick) trial.time(trial.size(), [&] { app.step(); });
    for (const takt::entity e : made) trial.checksum(app.world().get<const vitality>(e)->points);
}

void sorted_with_takt(trial& trial) {
    takt::world world;
    for (std::size_t i = 0; i != trial.size(); ++i) world.spawn(depth_of(i, trial.size()), ecs::position_of(i));
    const auto visit = [&] {
        visitor seen;
        world.query<const depth, const ecs::position>().each_sorted([](const depth& d) { return d.value; }, seen);
        return seen;
    };
    visit();
    time_sorted(trial, [&] { world.query<depth>().each([](depth& d) { d.value += d.drift; }); }, visit);
}

side sorted_side(const char* name, [[maybe_unused]] entt_sort how) {
    return {name, BENCH_IF(ENTT, [how](trial& trial) { sorted_with_entt(trial, how); })};
}

const add edit_row{{.name = "ecs.edit",
                    .target = 1.5,
                    .statistic = statistic::median,
                    .sizes = ecs::usual_sizes,
                    .takt = edit_with_takt<2>,
                    .baselines = {{"EnTT", BENCH_IF(ENTT, edit_with_entt)}},
                    .others = {{"Takt, 1 thread", edit_with_takt<1>}}}};

const add sorted_row{{.name = "ecs.sorted",
                      .target = 0.6,
                      .sizes = ecs::usual_sizes,
                      .takt = sorted_with_takt,
                      .baselines = {sorted_side("EnTT, insertion sort", entt_sort::insertion),
                                    sorted_side("EnTT, std::sort", entt_sort::standard),
                                    sorted_side("EnTT, radix sort", entt_sort::radix)}}};

} // namespace
} // namespace bench::queries
