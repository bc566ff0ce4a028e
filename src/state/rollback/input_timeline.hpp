#pragma once

// The inputs of recent ticks: those that are known, the guesses that ticks ran on, and the first guess that was wrong.
// A rollback session has a track for each player. A relay's client has one, for all that the relay fixed for a tick.

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace takt::detail {

/// Inputs are kept and compared as the bytes that travel, and local ones are read back from them too. So every machine
/// runs on the same values, whatever else the struct holds.
class input_timeline {
public:
    static constexpr std::size_t history = 512;

    input_timeline(std::size_t tracks, const std::string& idle) : tracks_(tracks) {
        for (track_record& each : tracks_) each.inputs.fill(idle);
    }

    /// The first tick whose true input is missing.
    [[nodiscard]] std::uint64_t known(std::size_t track) const noexcept { return tracks_[track].known; }
    [[nodiscard]] std::uint64_t known_of_all() const noexcept {
        return std::ranges::min_element(tracks_, {}, &track_record::known)->known;
    }

    /// The true input below `known`, and from there on the guess that was noted.
    [[nodiscard]] const std::string& at(std::size_t track, std::uint64_t tick) const noexcept {
        return tracks_[track].inputs[tick % history];
    }
    void note_guess(std::size_t track, std::uint64_t tick, std::string_view guess) {
        tracks_[track].inputs[tick % history] = guess;
    }

    /// Adds a track's next true input, when `ticks_run` ticks have run.
    void add(std::size_t track, std::string_view input, std::uint64_t ticks_run) {
        const std::uint64_t tick = tracks_[track].known;
        if (tick < first_wrong_.value_or(ticks_run) && at(track, tick) != input) first_wrong_ = tick;
        note_guess(track, tick, input);
        ++tracks_[track].known;
    }

    /// Makes `tick` the next that a track gets an input for.
    void start_at(std::size_t track, std::uint64_t tick) noexcept {
        tracks_[track].known = tick;
        first_wrong_.reset();
    }

    /// The earliest tick that ran on a guess now known to be wrong. The caller runs it again.
    [[nodiscard]] std::optional<std::uint64_t> take_first_wrong() noexcept { return std::exchange(first_wrong_, {}); }

private:
    struct track_record {
        std::array<std::string, history> inputs;
        std::uint64_t known = 0;
    };

    std::vector<track_record> tracks_;
    std::optional<std::uint64_t> first_wrong_;
};

} // namespace takt::detail
