// Work that must follow the size of a change, and not that of the world around it. Each line stays level, except that a
// snapshot, restore or hash takes a step for each group of 4,096 ids, and that the largest size leaves the cache.

#include "../ecs_common.hpp"
#include "timing.hpp"

#include <takt/app/app.hpp>
#include <takt/base/paged_vector.hpp>
#include <takt/state/diff.hpp>
#include <takt/state/hash.hpp>

#include <cstdio>
#include <string>

namespace growth {
namespace {

using takt::entity;

struct spark {
    int source = 0;
    int offset = 0;
};
struct hull {
    int points = 0;
};
struct heights {
    std::vector<spark> cells;
};
TAKT_DESCRIBE(spark, source, offset);
TAKT_DESCRIBE(hull, points);
TAKT_DESCRIBE(heights, cells);
TAKT_TRAITS(hull, takt::trait::tracked);

double match_changed_effects(std::size_t count) {
    takt::app app({.threads = 1});
    int offset = 0;
    app.on_tick("sparks", [&](takt::effects<spark> out) {
        for (std::size_t i = 0; i != count; ++i) out.send({static_cast<int>(i), offset});
    });
    app.on_effect<spark>([] {});
    const takt::snapshot start = app.snapshot();
    return median(9, [&] { ++offset, app.restore(start), app.step(); }) / static_cast<double>(count);
}

/// Every entity has a name, a parent and a tracked component, which a tick system and a frame system follow.
struct town : takt::app<> {
    explicit town(std::size_t count) : app({.threads = 1}), root(world().spawn()) {
        on_tick("repair", [](takt::query<const hull, takt::changed<hull>> hit) { static_cast<void>(hit.count()); });
        on_frame("show", [](takt::query<takt::changed<hull>>, takt::removed<hull>) {});
        for (std::size_t i = 0; i != count; ++i) last = build("house " + std::to_string(i));
        step();
        frame({});
    }
    entity build(std::string name) {
        const entity made = world().spawn(hull{}, takt::name{std::move(name)});
        world().link<takt::child_of>(made, root);
        return made;
    }

    entity root;
    entity last;
};

double undo_a_spawn(std::size_t count) {
    town app(count);
    const takt::snapshot before = app.snapshot();
    return median(99, [&] { app.build("new"), app.restore(before); });
}

double snapshot_and_hash_a_write(std::size_t count) {
    town app(count);
    takt::snapshot kept;
    return median(99, [&] {
        ++app.world().get<hull>(app.last)->points;
        app.step();
        kept = app.snapshot();
        static_cast<void>(takt::hash(app));
    });
}

double hash_an_unwritten_resource(std::size_t count) {
    takt::world world;
    world.set_resource(heights{std::vector<spark>(count)});
    return median(99, [&] { static_cast<void>(takt::hash(world)); });
}

double destroy_beside_names_links_and_observers(std::size_t count) {
    town app(count);
    app.world().on_remove<hull>([] {});
    std::vector<entity> plain(10'000);
    app.world().spawn_many(plain, spark{});
    const double taken = time_of([&] {
        for (const entity e : plain) app.world().destroy(e);
    });
    return taken / static_cast<double>(plain.size());
}

template <class Cell>
double hash_a_written_list(std::size_t count) {
    takt::world world;
    world.set_resource(std::vector<Cell>(count));
    const double taken = median(9, [&] {
        (void)world.resource<std::vector<Cell>>();
        (void)takt::hash(world);
    });
    return taken / static_cast<double>(count) * 1'000;
}

struct tile_map {
    takt::paged_vector<std::uint32_t> tiles;
};
TAKT_DESCRIBE(tile_map, tiles);

void keep_a_tile_map(std::uint32_t side) {
    takt::world world;
    const double empty = bench::ecs::heap_bytes();
    world.set_resource(tile_map{takt::paged_vector<std::uint32_t>(std::size_t{side} * side)});
    const double map = bench::ecs::heap_bytes() - empty;
    std::vector<takt::snapshot> kept(60);
    takt::rng random;
    std::size_t tick = 0;
    const double taken = median(600, [&] {
        for (int i = 0; i != 5; ++i) ++world.resource<tile_map>()->tiles.edit(random.below(side * side));
        kept[tick++ % kept.size()] = world.snapshot();
        static_cast<void>(takt::hash(world));
    });
    const double more = bench::ecs::heap_bytes() - empty - map;
    const double diff = median(9, [&] { static_cast<void>(takt::diff(kept[0], kept[1])); });
    std::printf("%10u %8.1f %8.1f %8.1f %8.1f\n", side, map / 1e6, more / 1e6, taken / 1e3, diff / 1e3);
}

} // namespace

void by_change() {
    std::printf("\n%-56s %9s %9s %9s\n", "ns, among so many:", "1,000", "16,000", "256,000");
    const auto line = [](const char* title, double (*measure)(std::size_t)) {
        std::printf("%-56s", title);
        for (const std::size_t count : {1'000U, 16'000U, 256'000U}) std::printf(" %9.1f", measure(count));
        std::puts("");
    };
    line("rerunning a tick whose effects all differ, for each", match_changed_effects);
    line("spawning with a name and a parent, and undoing it", undo_a_spawn);
    line("one write, a tick, a snapshot and a hash", snapshot_and_hash_a_write);
    line("hashing an unwritten resource", hash_an_unwritten_resource);
    line("hashing a written vector of u64, for each 1,000", hash_a_written_list<std::uint64_t>);
    line("the same for structs of two ints", hash_a_written_list<spark>);
    line("destroying a plain entity beside named, observed ones", destroy_beside_names_links_and_observers);

    std::puts("\n      side   a paged map, five edits a tick: MB; MB more for 60 snapshots; tick, snapshot and hash "
              "us; diff us");
    for (const std::uint32_t side : {1'024U, 4'096U}) keep_a_tile_map(side);
}

} // namespace growth
