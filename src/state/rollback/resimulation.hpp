#pragma once

// Runs an app's ticks so that those which rest on a guess can be taken back, and keeps the hashes to compare.
// A rollback session and a relay's client each drive their app through one.

#include "input_timeline.hpp"

#include "app/app_view.hpp"
#include <takt/app/snapshot_ring.hpp>
#include <takt/state/rollback.hpp>

namespace takt::detail {

/// Ticks are counted from `origin`. Hash number `n` is of the state after `(n + 1) * hash_period` ticks.
class resimulation {
public:
    static constexpr unsigned max_window = 128;

    /// At most `window` ticks in a row may rest on a guess.
    resimulation(const app_ref& target, std::uint64_t first_tick, unsigned window, unsigned period);

    /// Fails if the app is gone, is in one of these ticks, or was moved in time by anything else.
    void check_usable() const;

    /// Runs a tick. `set_inputs` says whether any of them is a guess: only then is a snapshot taken.
    void step(function_ref<bool()> set_inputs);
    /// Goes back to before a tick that ran on a guess.
    void rewind(std::uint64_t to);
    /// The same for a guess that was wrong, with `ticks` about to be run again.
    void roll_back(std::uint64_t to, std::uint64_t ticks);
    /// Goes on from a state that was loaded.
    void restart() noexcept;

    [[nodiscard]] std::uint64_t tick() const noexcept { return tick_; }
    [[nodiscard]] std::uint64_t hash_number(std::uint64_t n) const noexcept { return hashes_[place_of(n)]; }

    app_ref app;
    const std::uint64_t origin;
    unsigned hash_period;
    rollback_counts counts;
    std::uint64_t snapshots_taken = 0;

private:
    [[nodiscard]] std::size_t place_of(std::uint64_t n) const noexcept {
        return static_cast<std::size_t>(n % hashes_.size());
    }

    app_driver app_alive_{"a match"};
    snapshot_ring snapshots_;
    std::array<std::uint64_t, input_timeline::history> hashes_{};
    std::uint64_t tick_;
    bool running_ = false; ///< It stays set if a tick throws.
};

} // namespace takt::detail
