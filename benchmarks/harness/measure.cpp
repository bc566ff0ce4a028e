#include "measure.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <stdexcept>
#include <utility>

namespace bench {
namespace {

struct contestant {
    side entry;
    std::vector<double> samples;
};

/// The table is printed once all turns are in, so Google Benchmark itself prints nothing.
struct silent_reporter final : benchmark::BenchmarkReporter {
    bool ReportContext(const Context& /*context*/) override { return true; }
    void ReportRuns(const std::vector<Run>& /*runs*/) override {}
};

double units_per_second(const std::string& unit) {
    if (unit == "ns") return 1e9;
    if (unit == "us") return 1e6;
    if (unit == "ms") return 1e3;
    if (unit == "s") return 1;
    return std::numeric_limits<double>::quiet_NaN();
}

figure summarise(contestant& who, statistic kind) {
    if (who.samples.empty()) return {who.entry.name, std::nullopt};
    std::ranges::sort(who.samples);
    return {who.entry.name, who.samples[kind == statistic::median ? who.samples.size() / 2 : 0]};
}

void take_turn(contestant& who, trial turn, std::optional<std::uint64_t>& agreed) {
    who.entry.run(turn);
    const std::string& name = who.entry.name;
    if (turn.samples().empty()) throw std::runtime_error(name + " took no sample");
    if (!std::ranges::all_of(turn.samples(), [](double value) { return std::isfinite(value); }))
        throw std::runtime_error(name + " timed no items, or the row's unit is not ns, us, ms or s");
    if (!turn.sum()) throw std::runtime_error(name + " gave no checksum");
    if (agreed && agreed != turn.sum())
        throw std::runtime_error(name + " gave another checksum than Takt's first turn");
    agreed = turn.sum();
    who.samples.insert(who.samples.end(), turn.samples().begin(), turn.samples().end());
}

void take_turns(std::vector<contestant>& all, const trial& blank, int turns, std::chrono::duration<double> budget) {
    std::optional<std::uint64_t> agreed;
    std::string failure;
    for (contestant& who : all) {
        if (!who.entry.run) continue;
        benchmark::RegisterBenchmark(who.entry.name.c_str(), [&](benchmark::State& state) {
            while (state.KeepRunning()) {
                try {
                    if (failure.empty()) take_turn(who, blank, agreed);
                } catch (const std::exception& error) {
                    failure = error.what();
                }
            }
        })->Iterations(1);
    }
    silent_reporter reporter;
    const auto end = std::chrono::steady_clock::now() + budget;
    for (int turn = 0; failure.empty() && (turn < turns || std::chrono::steady_clock::now() < end); ++turn)
        benchmark::RunSpecifiedBenchmarks(&reporter, "all");
    benchmark::ClearRegisteredBenchmarks();
    if (!failure.empty()) throw std::runtime_error(failure);
}

} // namespace

void trial::mix(std::uint64_t bits) { sum_ = (std::rotl(sum_.value_or(1), 27) ^ bits) * 0x9e3779b97f4a7c15U + 1; }

void trial::mix_real(double value) { mix(std::bit_cast<std::uint64_t>(value)); }

std::vector<row>& rows() {
    static std::vector<row> all;
    return all;
}

add::add(row added) {
    if (added.sizes.empty()) added.sizes.push_back(0);
    rows().push_back(std::move(added));
}

measurement measure(const row& measured, std::size_t size_index) {
    if (!measured.takt || measured.baselines.empty()) throw std::runtime_error("a row needs Takt and a baseline");
    std::vector<contestant> all{{{"Takt", measured.takt}, {}}};
    for (const side& entry : measured.baselines) all.push_back({entry, {}});
    for (const side& entry : measured.others) all.push_back({entry, {}});
    const std::size_t first_beside = all.size();
    for (const side& entry : measured.beside) all.push_back({entry, {}});

    measurement result;
    result.size = measured.sizes.at(size_index);
    const bool judged = size_index == 0;
    take_turns(all, trial(result.size, units_per_second(measured.unit)), judged ? std::max(measured.turns, 1) : 1,
               std::chrono::duration<double>(judged ? measured.seconds : measured.seconds / 10));

    result.takt = summarise(all.front(), measured.statistic).value.value_or(0);
    for (std::size_t i = 1; i < all.size(); ++i)
        (i < first_beside ? result.others : result.beside).push_back(summarise(all[i], measured.statistic));
    // A missing baseline sorts first: without it nobody knows which is the best.
    const auto baselines_end = result.others.begin() + std::ssize(measured.baselines);
    const auto best = std::ranges::min_element(result.others.begin(), baselines_end, {}, &figure::value);
    result.baseline = *best;
    result.others.erase(best);
    return result;
}

} // namespace bench
