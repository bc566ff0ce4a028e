#include "harness/bench.hpp"
#include "state_scene.hpp"

#include <takt/state/save.hpp>

#if BENCH_HAS_ENTT
#include <entt/entity/registry.hpp>
#include <entt/entity/snapshot.hpp>

#include <cstring>
#endif

// Each side saves one world to bytes and loads them over another, several times, as a running game would.
namespace state_save {
using namespace state_scene;

constexpr int rounds = 6;

void with_takt(bench::trial& trial) {
    takt::world source;
    populate(source, trial.size());
    takt::world target;
    const auto schema = takt::save_schema().types<position, velocity>();
    for (int round = 0; round != rounds; ++round) {
        bool loaded = false;
        trial.time(trial.size(), [&] { loaded = bool(takt::load_bytes(target, *takt::save_bytes(source), schema)); });
        double sum = 0;
        target.query<const position, const velocity>().each(
            [&](const position& p, const velocity& v) { sum += weight(p, v); });
        trial.checksum(loaded ? sum : -1);
    }
}

#if BENCH_HAS_ENTT
/// Raw bytes through a buffer that is known to be large enough: no checks, names or checksum.
struct writer {
    char* at;

    template <class T>
    void operator()(const T& value) {
        std::memcpy(at, &value, sizeof value);
        at += sizeof value;
    }
};

struct reader {
    const char* at;

    template <class T>
    void operator()(T& value) {
        std::memcpy(&value, at, sizeof value);
        at += sizeof value;
    }
};

void with_entt(bench::trial& trial) {
    entt::registry source;
    for (std::size_t i = 0; i != trial.size(); ++i) {
        const entt::entity e = source.create();
        source.emplace<position>(e, position_of(i));
        source.emplace<velocity>(e, velocity_of(i));
    }
    entt::registry target;
    std::vector<char> bytes(trial.size() * (3 * sizeof(entt::entity) + sizeof(position) + sizeof(velocity)) + 64);
    for (int round = 0; round != rounds; ++round) {
        trial.time(trial.size(), [&] {
            writer out{bytes.data()};
            entt::snapshot{source}.get<entt::entity>(out).get<position>(out).get<velocity>(out);
            // The loader needs an empty registry. Clearing the storages keeps their memory.
            target.storage<position>().clear();
            target.storage<velocity>().clear();
            target.storage<entt::entity>().clear();
            reader in{bytes.data()};
            entt::snapshot_loader{target}.get<entt::entity>(in).get<position>(in).get<velocity>(in);
        });
        double sum = 0;
        target.view<const position, const velocity>().each(
            [&](const position& p, const velocity& v) { sum += weight(p, v); });
        trial.checksum(sum);
    }
}
#endif

const bench::add row{{.name = "state.save",
                      .target = 0.25,
                      .sizes = {100'000, 10'000, 1'000'000},
                      .takt = with_takt,
                      .baselines = {{"EnTT snapshot", BENCH_IF(ENTT, with_entt)}}}};

} // namespace state_save
