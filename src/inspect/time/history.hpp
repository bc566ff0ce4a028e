#pragma once

// Snapshots of an app's consecutive ticks, with the inputs between them.
// Its `subject` records it. Unlike a `snapshot_ring`, it keeps as many as fit into a number of bytes.

#include "ecs/world_view.hpp"

#include <takt/app/app_ref.hpp>

#include <deque>
#include <list>
#include <string>

namespace takt::detail::inspector {

struct history_limits {
    std::size_t ticks = 0; ///< Before the present one.
    std::size_t memory = 0;
    bool snapshots = false; ///< Without them there are only figures.
    bool inputs = false;    ///< Also keep what it takes to run a tick again. It needs `snapshots`.
};

/// Empty, or why a snapshot would fail. Looking must not end an app that never takes one.
[[nodiscard]] std::string obstacle_to_history(const takt::world& world);

class history {
public:
    /// What it takes to run a tick again.
    struct tick_start {
        snapshot state; ///< With what the program wrote since the tick before. Empty if it was not kept.
        std::list<resource_slot> inputs;
    };
    struct moment {
        snapshot state;   ///< With the edits that were made at its tick.
        snapshot as_left; ///< Without. Empty for the first, whose tick was not seen.
        tick_start start = {};
        std::size_t bytes = 0;         ///< That it does not share with the moment before,
        std::size_t amended_bytes = 0; ///< and that the edits have added.
    };

    /// Takes the app's state as the latest of its tick, and drops later ticks.
    void amend(app_ref app, const history_limits& limits, open_writes mode = open_writes::end);
    void begin_tick(app_ref app);
    void end_tick(app_ref app, const history_limits& limits);
    /// Restores a tick that it has. Later ones stay until it next records.
    void go_to(app_ref app, std::uint64_t tick, const history_limits& limits);
    void clear() noexcept;
    /// Snapshots are read in place, which needs the layouts that they were taken with. True if it had to start anew.
    bool forget_if_redefined(const takt::world& world);

    [[nodiscard]] bool has(std::uint64_t tick) const noexcept { return !empty() && tick >= first() && tick <= last(); }
    [[nodiscard]] bool empty() const noexcept { return moments_.empty(); }
    [[nodiscard]] std::uint64_t first() const noexcept { return moments_.front().state.tick(); }
    [[nodiscard]] std::uint64_t last() const noexcept { return moments_.back().state.tick(); }
    [[nodiscard]] const moment& at(std::uint64_t tick) const {
        return moments_[static_cast<std::size_t>(tick - first())];
    }
    /// Why the app cannot be recorded, or empty.
    [[nodiscard]] const std::string& obstacle() const noexcept { return obstacle_; }

private:
    /// Drops the ticks from `end` on. False if there can be no history.
    bool prepare(const takt::world& world, std::uint64_t end);
    void trim(world_view world, const history_limits& limits);

    std::deque<moment> moments_;
    tick_start running_;
    std::vector<const type_info*> column_types_;
    std::vector<const type_info*> slot_types_;
    std::string obstacle_;
    bool gone_back_ = false;
};

} // namespace takt::detail::inspector
