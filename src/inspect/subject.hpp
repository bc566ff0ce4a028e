#pragma once

// One app as its inspectors see it: its history, its figures, and whether it may be changed.
// The ImGui inspector and the explorer share it, so both can be open at once.

#include "figures/counters.hpp"
#include "figures/system_times.hpp"
#include "time/history.hpp"

#include "net/status_board.hpp"

#include <takt/base/result.hpp>

#include <map>

namespace takt::detail::inspector {

/// It belongs to the app. While nobody watches, it records nothing.
class subject final : public app_listener {
public:
    explicit subject(app_ref of)
        : app(of), network(net::status_board::of(of)), counters{app_view(of).find_service<stats>()} {}
    static subject& of(app_ref app) { return app_view(app).listener<subject>(app); }

    /// Starts or goes on recording for `viewer`, and brings the history up to the present. With several viewers, the
    /// most that any asks for is kept. Call it before each look.
    void watch(const void* viewer, const history_limits& wanted);
    void unwatch(const void* viewer);

    /// Empty, or why no viewer may change the app or its time.
    [[nodiscard]] std::string read_only_reason() const;

    /// Call it after changing a world or a system's flag. If that is state, later ticks are dropped.
    void edited(bool state);
    /// Pauses, and restores a kept tick.
    result<> seek(std::uint64_t tick);
    /// Pauses, and runs ticks. False if it has left them to the app's running loop, which knows their input.
    bool step(std::uint32_t ticks);

    /// A kept tick. The present one is read anew, since the program may have written to it.
    result<snapshot> state_at(std::uint64_t tick) const;
    /// Differs after each tick, edit and seek.
    [[nodiscard]] std::uint64_t revision() const noexcept { return revision_; }

    app_ref app;
    const net::status_board& network;
    history past;
    counter_log counters;
    system_times times;

private:
    void tick_begins() override;
    void tick_ended() override { tick_is_new_ = true; }
    void after_tick() override;
    void follow_viewers();

    std::map<const void*, history_limits> viewers_;
    history_limits limits_;
    std::uint64_t revision_ = 0;
    bool tick_is_new_ = false; ///< A viewer may hear of a tick first, and look.
    bool was_timed_ = false;
};

} // namespace takt::detail::inspector
