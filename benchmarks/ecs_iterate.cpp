#include "ecs_common.hpp"
#include "ecs_entt.hpp"

#include <takt/ecs/world.hpp>

namespace bench::ecs {
namespace {

using with_entt::history;

template <unsigned Bit>
struct nth_tag {};

template <unsigned... Bit>
void add_tags(takt::world& world, takt::entity e, std::size_t bits, std::integer_sequence<unsigned, Bit...>) {
    ((((bits >> Bit) & 1) != 0 && world.add(e, nth_tag<Bit>{})), ...);
}

void iterate_with_takt(trial& trial, history before) {
    takt::world world;
    std::vector<takt::entity> made(trial.size());
    for (std::size_t i = 0; i != made.size(); ++i)
        made[i] = before == history::rare ? world.spawn(position_of(i)) : world.spawn(position_of(i), velocity_of(i));
    for (std::size_t i = 0; before == history::tags && i != made.size(); ++i)
        add_tags(world, made[i], i, std::make_integer_sequence<unsigned, 10>{});
    if (before == history::holes)
        for (const takt::entity e : in_random_order(made, 10)) world.destroy(e);
    if (before == history::rare)
        for (const std::uint32_t i : shuffled(made.size(), 100)) world.add(made[i], velocity_of(i));

    repeat(trial, 5'000'000, [&] {
        world.query<position, const velocity>().each([](position& p, const velocity& v) { advance(p, v); });
    });
    std::uint64_t sum = 0;
    world.query<const position>().each([&](const position& p) { sum += digest(p); });
    trial.checksum(sum);
}

// Clang vectorises the plain loop badly, and does well with four structs to a turn.
template <std::size_t PerTurn>
void advance_all(position* __restrict places, const velocity* __restrict speeds, std::size_t count) {
    std::size_t i = 0;
    for (; i != count / PerTurn * PerTurn; i += PerTurn)
        for (std::size_t step = 0; step != PerTurn; ++step) advance(places[i + step], speeds[i + step]);
    for (; i != count; ++i) advance(places[i], speeds[i]);
}

template <std::size_t PerTurn>
void iterate_with_arrays(trial& trial) {
    std::vector<position> places(trial.size());
    std::vector<velocity> speeds(trial.size());
    for (std::size_t i = 0; i != places.size(); ++i) {
        places[i] = position_of(i);
        speeds[i] = velocity_of(i);
    }
    repeat(trial, 5'000'000, [&] { advance_all<PerTurn>(places.data(), speeds.data(), places.size()); });
    std::uint64_t sum = 0;
    for (const position& p : places) sum += digest(p);
    trial.checksum(sum);
}

side entt_iteration([[maybe_unused]] history before, bool group) {
    return {group ? "EnTT group" : "EnTT view",
            BENCH_IF(ENTT, [=](trial& trial) { with_entt::iterate(trial, before, group); })};
}

row iteration(const char* name, double target, history before) {
    row made{.name = name, .target = target, .sizes = usual_sizes};
    made.takt = [=](trial& trial) { iterate_with_takt(trial, before); };
    (before == history::rare ? made.baselines : made.others).push_back(entt_iteration(before, false));
    (before == history::holes ? made.baselines : made.others).push_back(entt_iteration(before, true));
    if (made.baselines.empty())
        made.baselines = {{"raw arrays", iterate_with_arrays<1>}, {"raw arrays, by fours", iterate_with_arrays<4>}};
    return made;
}

const add fresh_row{iteration("ecs.iterate", 1.10, history::fresh)};
const add tags_row{iteration("ecs.iterate_tags", 1.15, history::tags)};
const add iterate_holes_row{iteration("ecs.iterate_holes", 0.60, history::holes)};
const add rare_row{iteration("ecs.iterate_rare", 0.80, history::rare)};

} // namespace
} // namespace bench::ecs
