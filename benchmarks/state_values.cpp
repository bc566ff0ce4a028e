#include "harness/bench.hpp"

#include <takt/ecs/world.hpp>
#include <takt/state/hash.hpp>
#include <takt/state/save.hpp>

#if BENCH_HAS_XXHASH
#define XXH_INLINE_ALL
#include <xxhash.h>
#endif

#if BENCH_HAS_CEREAL
#include <cereal/archives/binary.hpp>
#include <cereal/types/deque.hpp>
#include <cereal/types/map.hpp>
#include <cereal/types/string.hpp>
#include <cereal/types/variant.hpp>
#include <cereal/types/vector.hpp>

#include <sstream>
#endif

#include <deque>
#include <map>
#include <set>
#include <variant>

// One tile is written before each hash. The two hashes are different functions, so the checksum is how many were seen.
namespace state_hash_structs {

constexpr std::size_t rounds = 20;

struct tile {
    std::uint16_t kind;
    std::uint8_t height, flags;
};
TAKT_DESCRIBE(tile, kind, height, flags);

std::vector<tile> make_tiles(std::size_t count) {
    std::vector<tile> tiles(count);
    for (std::size_t i = 0; i != count; ++i)
        tiles[i] = {static_cast<std::uint16_t>(i * 31), static_cast<std::uint8_t>(i / 7), 0};
    return tiles;
}

void with_takt(bench::trial& trial) {
    takt::world world;
    world.set_resource(make_tiles(trial.size()));
    std::set<std::uint64_t> seen;
    for (std::size_t round = 0; round != rounds; ++round) {
        (*world.resource<std::vector<tile>>())[round].flags = 1;
        std::uint64_t hash = 0;
        trial.time(trial.size(), [&] { hash = takt::hash(world); });
        seen.insert(hash);
    }
    trial.checksum(seen.size());
}

#if BENCH_HAS_XXHASH
void with_xxh3(bench::trial& trial) {
    std::vector<tile> tiles = make_tiles(trial.size());
    std::set<std::uint64_t> seen;
    for (std::size_t round = 0; round != rounds; ++round) {
        tiles[round].flags = 1;
        std::uint64_t hash = 0;
        trial.time(trial.size(), [&] { hash = XXH3_64bits(tiles.data(), tiles.size() * sizeof(tile)); });
        seen.insert(hash);
    }
    trial.checksum(seen.size());
}
#endif

const bench::add row{{.name = "state.hash_structs",
                      .target = 1.50,
                      .sizes = {1'000'000, 10'000},
                      .takt = with_takt,
                      .baselines = {{"XXH3", BENCH_IF(XXHASH, with_xxh3)}}}};

} // namespace state_hash_structs

// Each side saves its colonists to bytes and loads them over others, several times, as a running game would.
namespace state_containers {

constexpr int rounds = 4;

struct idle {
    void serialize(auto& /*archive*/) {}
};
struct haul {
    std::uint32_t target = 0;
    float load = 0;

    void serialize(auto& archive) { archive(target, load); }
};
struct colonist {
    std::map<std::string, std::int32_t> bag;
    std::variant<idle, haul> job;
    std::deque<std::uint32_t> queue;

    void serialize(auto& archive) { archive(bag, job, queue); }
};
TAKT_DESCRIBE(idle);
TAKT_DESCRIBE(haul, target, load);
TAKT_DESCRIBE(colonist, bag, job, queue);

/// With one to six goods, and up to eight stops.
colonist colonist_of(std::size_t number) {
    constexpr const char* goods[] = {"wood", "stone", "iron", "bread", "cloth", "herbs"};
    colonist made;
    for (std::size_t i = 0; i <= number % 6; ++i) made.bag[goods[i]] = static_cast<std::int32_t>(number + i);
    if (number % 2 != 0) made.job = haul{static_cast<std::uint32_t>(number), 1.5F};
    for (std::uint32_t i = 0; i != number % 9; ++i) made.queue.push_back(i);
    return made;
}

std::size_t weight(const colonist& each) {
    std::size_t sum = each.job.index() != 0 ? std::get<haul>(each.job).target : 0;
    for (const auto& [name, count] : each.bag) sum += name.size() * static_cast<std::size_t>(count);
    for (const std::uint32_t stop : each.queue) sum += stop;
    return sum;
}

void with_takt(bench::trial& trial) {
    takt::world source;
    for (std::size_t i = 0; i != trial.size(); ++i) source.spawn(colonist_of(i));
    takt::world target;
    const auto schema = takt::save_schema().types<colonist>();
    for (int round = 0; round != rounds; ++round) {
        bool loaded = false;
        trial.time(trial.size(), [&] { loaded = bool(takt::load_bytes(target, *takt::save_bytes(source), schema)); });
        std::size_t sum = 0;
        target.query<const colonist>().each([&](const colonist& each) { sum += weight(each); });
        trial.checksum(loaded ? sum : 0);
    }
}

#if BENCH_HAS_CEREAL
void with_cereal(bench::trial& trial) {
    std::vector<colonist> source;
    for (std::size_t i = 0; i != trial.size(); ++i) source.push_back(colonist_of(i));
    std::vector<colonist> target;
    for (int round = 0; round != rounds; ++round) {
        trial.time(trial.size(), [&] {
            std::stringstream bytes;
            cereal::BinaryOutputArchive{bytes}(source);
            cereal::BinaryInputArchive{bytes}(target);
        });
        std::size_t sum = 0;
        for (const colonist& each : target) sum += weight(each);
        trial.checksum(sum);
    }
}
#endif

const bench::add row{{.name = "state.containers",
                      .target = 0.80,
                      .sizes = {10'000, 1'000},
                      .takt = with_takt,
                      .baselines = {{"cereal", BENCH_IF(CEREAL, with_cereal)}}}};

} // namespace state_containers
