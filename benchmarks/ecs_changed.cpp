#include "harness/bench.hpp"

#include <takt/app/app.hpp>

#include <vector>

// Both sides write 100 random positions, untimed, and then visit those that changed. Takt's time is a whole tick, so it
// includes comparing the written pages with their copies, which is how it learns what changed.
namespace changed_row {

struct position {
    float x, y, z;
};
TAKT_DESCRIBE(position, x, y, z);
TAKT_TRAITS(position, takt::trait::tracked);

constexpr int writes = 100;
constexpr std::uint32_t rounds = 100;

template <class Write>
void write_some(takt::rng& random, std::size_t size, Write write) {
    for (int i = 0; i != writes; ++i) write(random.below(static_cast<std::uint32_t>(size)));
}

void with_takt(bench::trial& trial) {
    takt::app app{takt::options{.threads = 1}};
    std::vector<takt::entity> all(trial.size());
    app.world().spawn_many(std::span(all), position{});
    double sum = 0;
    app.on_tick("find", [&](takt::query<const position, takt::changed<position>> moved) {
        moved.each([&](takt::entity e, const position& p) { sum += static_cast<double>(p.x) * e.index(); });
    });
    app.step();

    takt::rng random(1);
    for (std::uint32_t round = 1; round <= rounds; ++round) {
        write_some(random, all.size(), [&](std::uint32_t i) { app.world().get<position>(all[i])->x += 1; });
        trial.time(1, [&] { app.step(); });
    }
    trial.checksum(sum);
}

// With a `Block` above 1, that many stamps are first tested at once, which compilers vectorise.
template <std::size_t Block>
void with_stamps(bench::trial& trial) {
    std::vector<position> positions(trial.size());
    std::vector<std::uint32_t> stamps(trial.size());
    double sum = 0;

    takt::rng random(1);
    for (std::uint32_t round = 1; round <= rounds; ++round) {
        write_some(random, stamps.size(), [&](std::uint32_t i) {
            positions[i].x += 1;
            stamps[i] = round;
        });
        trial.time(1, [&] {
            for (std::size_t first = 0; first != stamps.size(); first += Block) {
                unsigned found = 0;
                for (std::size_t i = first; i != first + Block; ++i) found += stamps[i] == round ? 1U : 0U;
                for (std::size_t i = first; found != 0 && i != first + Block; ++i)
                    if (stamps[i] == round) sum += static_cast<double>(positions[i].x) * static_cast<double>(i);
            }
        });
    }
    trial.checksum(sum);
}

const bench::add row{{.name = "ecs.changed",
                      .unit = "us",
                      .target = 0.10,
                      .sizes = {1'000'000, 100'000, 10'000},
                      .takt = with_takt,
                      .baselines = {{"raw stamps", with_stamps<1>}, {"raw stamps, in blocks", with_stamps<80>}}}};

} // namespace changed_row
