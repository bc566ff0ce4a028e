#include "harness/bench.hpp"

#include <takt/state/hash.hpp>
#include <takt/takt.hpp>

#include <cstring>
#include <vector>

// Takt's time includes the five edits, since that is when it copies their pages. Sixty snapshots are kept.
namespace state_tile_map {

struct tile {
    std::uint8_t kind = 0;
    std::uint8_t owner = 0;
    std::uint16_t height = 0;
};
struct terrain {
    takt::paged_vector<tile> tiles;
};
TAKT_DESCRIBE(tile, kind, owner, height);
TAKT_DESCRIBE(terrain, tiles);

constexpr int rounds = 100;

template <class Edit>
void dig(takt::rng& random, std::size_t size, Edit edit) {
    for (int i = 0; i != 5; ++i) ++edit(random.below(static_cast<std::uint32_t>(size))).height;
}

template <class Tiles>
void check(bench::trial& trial, const Tiles& tiles) {
    std::uint64_t sum = 0;
    for (std::size_t i = 0; i != tiles.size(); ++i) sum += tiles[i].height * i;
    trial.checksum(sum);
}

void with_takt(bench::trial& trial) {
    takt::world world;
    world.set_resource(terrain{takt::paged_vector<tile>(trial.size())});
    std::vector<takt::snapshot> kept(60, world.snapshot());
    std::uint64_t hash = takt::hash(world);
    takt::rng random;
    for (std::size_t round = 0; round != rounds; ++round) {
        const std::uint64_t before = hash;
        trial.time(1, [&] {
            takt::paged_vector<tile>& tiles = world.resource<terrain>()->tiles;
            dig(random, tiles.size(), [&](std::size_t i) -> tile& { return tiles.edit(i); });
            kept[round % kept.size()] = world.snapshot();
            hash = takt::hash(world);
        });
        trial.checksum(hash != before);
    }
    check(trial, world.resource<const terrain>()->tiles);
}

void with_memcpy(bench::trial& trial) {
    std::vector<tile> tiles(trial.size());
    std::vector<tile> copy(trial.size());
    takt::rng random;
    for (int round = 0; round != rounds; ++round) {
        dig(random, tiles.size(), [&](std::size_t i) -> tile& { return tiles[i]; });
        trial.time(1, [&] { std::memcpy(copy.data(), tiles.data(), tiles.size() * sizeof(tile)); });
        trial.checksum(true);
    }
    check(trial, copy);
}

const bench::add row{{.name = "state.tile_map",
                      .unit = "us",
                      .target = 0.05,
                      .sizes = {1'000'000, 16'000'000},
                      .takt = with_takt,
                      .baselines = {{"one memcpy", with_memcpy}}}};

} // namespace state_tile_map
