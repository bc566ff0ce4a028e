#include "ecs_common.hpp"
#include "ecs_entt.hpp"

#include <takt/ecs/world.hpp>
#include <takt/math/functions.hpp>

namespace bench::ecs {
namespace {

using with_entt::history;

template <unsigned Bit>
struct nth_tag {};

template <unsigned... Bit>
void add_tags(takt::world& world, takt::entity e, std::size_t bits, std::integer_sequence<unsigned, Bit...>) {
    ((((bits >> Bit) & 1) != 0 && world.add(e, nth_tag<Bit>{})), ...);
}

struct chosen {};

constexpr auto step = [](position& p, const velocity& v) { advance(p, v); };

/// Turns towards a point, and moves.
constexpr auto seek = [](position& p, velocity& v) {
    const position to{50'000 - p.x, 200 - p.y, 100 - p.z};
    const float scale = 5 / takt::math::sqrt(to.x * to.x + to.y * to.y + to.z * to.z);
    v = {v.x + (to.x * scale - v.x) * dt, v.y + (to.y * scale - v.y) * dt, v.z + (to.z * scale - v.z) * dt};
    advance(p, v);
};

template <way How, class... Terms, class Body>
void time_loop(trial& trial, takt::world& world, Body body) {
    if (How == way::compacted) world.compact();
    repeat(trial, 5'000'000, [&] {
        if constexpr (How == way::simd)
            world.query<Terms...>().each_simd(body);
        else
            world.query<Terms...>().each(body);
    });
}

template <class... Filters>
void check_places(trial& trial, const takt::world& world) {
    std::uint64_t sum = 0;
    world.query<const position, Filters...>().each([&](const position& p) { sum += digest(p); });
    trial.checksum(sum);
}

std::vector<takt::entity> spawn_movers(takt::world& world, std::size_t count, history before) {
    std::vector<takt::entity> made(count);
    for (std::size_t i = 0; i != made.size(); ++i)
        made[i] = before == history::rare ? world.spawn(position_of(i)) : world.spawn(position_of(i), velocity_of(i));
    for (std::size_t i = 0; before == history::tags && i != made.size(); ++i)
        add_tags(world, made[i], i, std::make_integer_sequence<unsigned, 10>{});
    if (before == history::holes)
        for (const takt::entity e : in_random_order(made, 10)) world.destroy(e);
    if (before == history::rare)
        for (const std::uint32_t i : shuffled(made.size(), 100)) world.add(made[i], velocity_of(i));
    return made;
}

template <way How>
void iterate_with_takt(trial& trial, history before) {
    takt::world world;
    spawn_movers(world, trial.size(), before);
    time_loop<How, position, const velocity>(trial, world, step);
    check_places(trial, world);
}

template <way How>
void tagged_with_takt(trial& trial) {
    takt::world world;
    for (const takt::entity e : in_random_order(spawn_movers(world, trial.size(), history::fresh), 2))
        world.add(e, chosen{});
    time_loop<How, position, const velocity, takt::with<chosen>>(trial, world, step);
    check_places<takt::with<chosen>>(trial, world);
}

template <way How>
void seek_with_takt(trial& trial) {
    takt::world world;
    spawn_movers(world, trial.size(), history::holes);
    time_loop<How, position, velocity>(trial, world, seek);
    check_places(trial, world);
}

// Clang vectorises the plain loop badly, and does well with four structs to a turn.
template <std::size_t PerTurn, class Body>
void run_all(position* __restrict places, velocity* __restrict speeds, std::size_t count, Body body) {
    std::size_t i = 0;
    for (; i != count / PerTurn * PerTurn; i += PerTurn)
        for (std::size_t turn = 0; turn != PerTurn; ++turn) body(places[i + turn], speeds[i + turn]);
    for (; i != count; ++i) body(places[i], speeds[i]);
}

/// A random `1 / share` of the entities are picked. The arrays hold those if `kept`, and otherwise the rest.
template <std::size_t PerTurn, class Body>
void with_arrays(trial& trial, Body body, std::size_t share, bool kept) {
    std::vector<bool> picked(trial.size());
    for (const std::uint32_t i : shuffled(trial.size(), share)) picked[i] = true;
    std::vector<position> places;
    std::vector<velocity> speeds;
    for (std::size_t i = 0; i != picked.size(); ++i) {
        if (picked[i] != kept) continue;
        places.push_back(position_of(i));
        speeds.push_back(velocity_of(i));
    }
    repeat(trial, 5'000'000, [&] { run_all<PerTurn>(places.data(), speeds.data(), places.size(), body); });
    std::uint64_t sum = 0;
    for (const position& p : places) sum += digest(p);
    trial.checksum(sum);
}

template <class Body>
std::vector<side> array_sides(const std::string& name, Body body, std::size_t share, bool kept) {
    return {{name, [=](trial& trial) { with_arrays<1>(trial, body, share, kept); }},
            {name + ", by fours", [=](trial& trial) { with_arrays<4>(trial, body, share, kept); }}};
}

side entt_iteration([[maybe_unused]] history before, bool group) {
    return {group ? "EnTT group" : "EnTT view",
            BENCH_IF(ENTT, [=](trial& trial) { with_entt::iterate(trial, before, group); })};
}

row iteration(const char* name, double target, history before) {
    row made{.name = name, .target = target, .sizes = usual_sizes};
    made.takt = [=](trial& trial) { iterate_with_takt<way::each>(trial, before); };
    if (before == history::holes)
        made.beside = {
            {"each", std::exchange(made.takt, [=](trial& trial) { iterate_with_takt<way::simd>(trial, before); })}};
    (before == history::rare ? made.baselines : made.others).push_back(entt_iteration(before, false));
    (before == history::holes ? made.baselines : made.others).push_back(entt_iteration(before, true));
    if (made.baselines.empty()) made.baselines = array_sides("raw arrays", step, 1, true);
    return made;
}

const add fresh_row{iteration("ecs.iterate", 1.10, history::fresh)};
const add tags_row{iteration("ecs.iterate_tags", 1.15, history::tags)};
const add iterate_holes_row{iteration("ecs.iterate_holes", 0.60, history::holes)};
const add rare_row{iteration("ecs.iterate_rare", 0.80, history::rare)};

const add tagged_row{{.name = "ecs.iterate_tagged",
                      .target = 1.50,
                      .sizes = usual_sizes,
                      .takt = tagged_with_takt<way::compacted>,
                      .baselines = array_sides("packed arrays", step, 2, true),
                      .beside = {{"each_simd, not compacted", tagged_with_takt<way::simd>},
                                 {"each, not compacted", tagged_with_takt<way::each>}}}};

const add seek_row{{.name = "ecs.seek_holes",
                    .target = 1.25,
                    .sizes = usual_sizes,
                    .takt = seek_with_takt<way::simd>,
                    .baselines = array_sides("packed arrays", seek, 10, false),
                    .beside = {{"each", seek_with_takt<way::each>}}}};

} // namespace
} // namespace bench::ecs
