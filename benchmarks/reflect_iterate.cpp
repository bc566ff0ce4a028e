#include "ecs_common.hpp"

#include <takt/ecs/world.hpp>
#include <takt/ext/c/takt.h>

#include <memory>

namespace bench::ecs {
namespace {

void succeed(takt_status status) {
    if (status != TAKT_OK) throw std::runtime_error(takt_error_message());
}

/// The loop that docs/c.md teaches. Calls `visit(position&, const velocity&)`.
template <class Visit>
void each_through_c(takt_query* query, Visit visit) {
    takt_page page{};
    for (succeed(takt_query_next(query, &page)); page.size != 0; succeed(takt_query_next(query, &page))) {
        auto* __restrict places = static_cast<position*>(page.columns[0].data);
        const auto* __restrict speeds = static_cast<const velocity*>(page.columns[1].data);
        if (page.mask == UINT64_MAX) {
            for (std::size_t i = 0; i != page.size; ++i) visit(places[i], speeds[i]);
        } else {
            for (std::size_t i = 0; i != page.size; ++i)
                if (((page.mask >> i) & 1) != 0) visit(places[i], speeds[i]);
        }
    }
}

void iterate_through_c(trial& trial) {
    takt_world* world = nullptr;
    succeed(takt_world_create(&world));
    const std::unique_ptr<takt_world, decltype(&takt_world_destroy)> own_world(world, &takt_world_destroy);
    const takt_field fields[] = {{"x", "f32", nullptr}, {"y", "f32", nullptr}, {"z", "f32", nullptr}};
    const takt_type* types[2] = {};
    succeed(takt_define_type(world, "position", fields, 3, 0, &types[0]));
    succeed(takt_define_type(world, "velocity", fields, 3, 0, &types[1]));
    for (std::size_t i = 0; i != trial.size(); ++i) {
        const position place = position_of(i);
        const velocity speed = velocity_of(i);
        const takt_value values[] = {{types[0], &place, nullptr}, {types[1], &speed, nullptr}};
        succeed(takt_spawn(world, values, 2, nullptr));
    }
    takt_query* query = nullptr;
    succeed(takt_query_create(world, "position, const velocity", &query));
    const std::unique_ptr<takt_query, decltype(&takt_query_destroy)> own_query(query, &takt_query_destroy);

    repeat(trial, 5'000'000, [&] { each_through_c(query, [](position& p, const velocity& v) { advance(p, v); }); });
    std::uint64_t sum = 0;
    each_through_c(query, [&](const position& p, const velocity&) { sum += digest(p); });
    trial.checksum(sum);
}

void iterate_with_each(trial& trial) {
    takt::world world;
    for (std::size_t i = 0; i != trial.size(); ++i) world.spawn(position_of(i), velocity_of(i));
    repeat(trial, 5'000'000, [&] {
        world.query<position, const velocity>().each([](position& p, const velocity& v) { advance(p, v); });
    });
    std::uint64_t sum = 0;
    world.query<const position>().each([&](const position& p) { sum += digest(p); });
    trial.checksum(sum);
}

const add reflect_iterate_row{{.name = "reflect.iterate",
                               .target = 1.15,
                               .sizes = usual_sizes,
                               .takt = iterate_through_c,
                               .baselines = {{"each on C++ types", iterate_with_each}}}};

} // namespace
} // namespace bench::ecs
