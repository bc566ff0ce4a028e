#include "harness/bench.hpp"

#include <takt/track/track.hpp>

#include <algorithm>
#include <random>
#include <vector>

namespace {

struct property {
    std::uint64_t id;
    double payload[3];
};
static_assert(sizeof(property) == 32);

struct placed {
    double position;
    property value;
};

constexpr std::size_t lookups = 100'000;
constexpr int repetitions = 3;

double fraction(std::mt19937_64& random) { return static_cast<double>(random() >> 11U) * 0x1p-53; }

/// From position 0, between 1 and 99 apart.
std::vector<placed> make_line(std::size_t count) {
    std::mt19937_64 random(1); // NOLINT(cert-msc32-c,cert-msc51-cpp): both sides need the same line
    std::vector<placed> line;
    for (double position = 0; line.size() < count; position += 1 + 98 * fraction(random))
        line.push_back({position, {random(), {}}});
    return line;
}

takt::track<double> make_track(const std::vector<placed>& line) {
    takt::track<double> track;
    for (const placed& entry : line) track.properties<property>().add(entry.position, entry.value);
    return track;
}

std::vector<double> random_positions(double length) {
    std::mt19937_64 random(2); // NOLINT(cert-msc32-c,cert-msc51-cpp): both sides need the same positions
    std::vector<double> positions(lookups);
    for (double& position : positions) position = length * fraction(random);
    return positions;
}

/// One run over the whole line at a steady speed.
std::vector<double> advancing_positions(double length) {
    std::vector<double> positions(lookups);
    for (std::size_t i = 0; i < lookups; ++i) positions[i] = length * static_cast<double>(i) / lookups;
    return positions;
}

template <class Find>
void time_lookups(bench::trial& trial, const std::vector<double>& positions, Find first_find) {
    for (int i = 0; i < repetitions; ++i) {
        std::uint64_t total = 0;
        trial.time(positions.size(), [&] {
            Find find = first_find;
            std::uint64_t sum = 0;
            for (const double position : positions)
                if (const property* found = find(position)) sum += found->id;
            total = sum;
        });
        trial.checksum(total);
    }
}

template <auto Positions>
void with_upper_bound(bench::trial& trial) {
    const std::vector<placed> line = make_line(trial.size());
    time_lookups(trial, Positions(line.back().position), [&](double position) {
        const auto after = std::upper_bound(line.begin(), line.end(), position,
                                            [](double p, const placed& entry) { return p < entry.position; });
        return after == line.begin() ? nullptr : &after[-1].value;
    });
}

void with_at(bench::trial& trial) {
    const takt::track<double> track = make_track(make_line(trial.size()));
    const auto& list = track.properties<property>();
    time_lookups(trial, random_positions(list.positions().back()), [&](double position) { return list.at(position); });
}

void with_cursor(bench::trial& trial) {
    const takt::track<double> track = make_track(make_line(trial.size()));
    const auto& list = track.properties<property>();
    time_lookups(trial, advancing_positions(list.positions().back()),
                 [&list, cursor = takt::track_cursor<double>{}](double position) mutable {
                     return list.follow(cursor, position);
                 });
}

const bench::add at_row{{.name = "track.at",
                         .target = 0.5,
                         .sizes = {10'000, 100},
                         .takt = with_at,
                         .baselines = {{"std::upper_bound", with_upper_bound<random_positions>}}}};

const bench::add cursor_row{{.name = "track.cursor",
                             .target = 0.2,
                             .sizes = {10'000, 100},
                             .takt = with_cursor,
                             .baselines = {{"std::upper_bound", with_upper_bound<advancing_positions>}}}};

} // namespace
