#pragma once

#include "deadline_wheel.hpp"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <span>

// Sorts timers that are due into the order in which they fire.
// Only `timer_wheel` uses it.
namespace takt::detail {

inline constexpr auto fires_later = [](const deadline_entry& a, const deadline_entry& b) noexcept {
    return a.deadline != b.deadline ? a.deadline > b.deadline : a.order > b.order;
};

/// Sorts a run by dealing it into more bins than it has entries, which leaves few comparisons to mispredict.
/// False, with the run untouched, if its deadlines crowd together.
inline bool sort_by_dealing(std::span<deadline_entry> run) noexcept {
    constexpr std::size_t most_in_a_bin = 12;
    std::uint64_t earliest = UINT64_MAX;
    std::uint64_t latest = 0;
    for (const deadline_entry& entry : run) {
        earliest = std::min(earliest, entry.deadline);
        latest = std::max(latest, entry.deadline);
    }
    const auto width = [](std::uint64_t number) { return 64 - std::countl_zero(number); };
    const int shift = std::max(width(latest - earliest) - width(run.size()) - 1, 0);
    const auto bin_of = [&](std::uint64_t deadline) { return static_cast<std::size_t>((latest - deadline) >> shift); };
    const std::size_t bins = bin_of(earliest) + 1;

    std::uint16_t places[4 * deadline_wheel::run_length];
    std::fill_n(places, bins, std::uint16_t{0});
    for (const deadline_entry& entry : run)
        if (++places[bin_of(entry.deadline)] > most_in_a_bin) return false;
    std::uint16_t filled = 0;
    for (std::size_t bin = 0; bin < bins; ++bin) places[bin] = filled += places[bin];

    deadline_entry dealt[deadline_wheel::run_length];
    for (const deadline_entry& entry : run) dealt[--places[bin_of(entry.deadline)]] = entry;
    for (std::size_t i = 0; i < run.size(); ++i) {
        std::size_t at = i;
        for (; at != 0 && fires_later(dealt[i], run[at - 1]); --at) run[at] = run[at - 1];
        run[at] = dealt[i];
    }
    return true;
}

inline void sort_latest_first(std::span<deadline_entry> run) noexcept {
    if (std::is_sorted(run.begin(), run.end(), fires_later)) return;
    if (run.size() > 4 && run.size() <= deadline_wheel::run_length && sort_by_dealing(run)) return;
    std::sort(run.begin(), run.end(), fires_later);
}

} // namespace takt::detail
