#pragma once

// What the protocol's methods work on: the app, and the little that the explorer remembers between calls.
// It belongs to the app's thread.

#include "inspect/subject.hpp"
#include "inspect/time/comparison.hpp"
#include "inspect/world/entity_rows.hpp"

#include <takt/ext/explorer/explorer.hpp>

#include <chrono>

namespace takt::detail::explore {

class service {
public:
    service(app_ref of, explorer_options chosen);

    /// Before each call. The app is recorded until ticks have run for `attention` without one.
    void watch();
    /// Stops recording, and ends a pause that it began. Call it before it ends, unless the app is gone.
    void leave();
    /// After each of the app's ticks.
    void tick_ran();

    /// Empty, or why nothing may be changed.
    [[nodiscard]] std::string read_only_reason() const;
    void edited(bool state);

    void pause();
    void step(std::uint32_t ticks);
    /// The app is paused, and by this explorer.
    [[nodiscard]] bool has_paused() noexcept { return paused_here_ = paused_here_ && app.loop().paused(); }
    /// A `step` has left ticks to the program's loop. It gives up on a loop that runs none for a second.
    [[nodiscard]] bool awaits_ticks();

    /// The last list of entities, kept so that a long search or a large open branch is not listed in full each time.
    struct listing {
        const takt::world* world;
        std::string search;
        std::vector<entity> open;
        inspector::entity_rows rows = {};
    };
    /// The last comparison, for paging through it.
    struct compared {
        std::uint64_t from, to, revision;
        inspector::comparison changes;
    };

    app_ref app;
    const explorer_options options;
    const std::string run;
    inspector::subject& subject;
    std::optional<listing> last_listing;
    std::optional<compared> last_comparison;
    /// The calls come inside a `step` of the program, whose next tick starts when they return.
    bool holds_the_loop = false;
    std::chrono::nanoseconds attention = std::chrono::seconds(30);

private:
    using time_point = std::chrono::steady_clock::time_point;

    void rest();

    std::optional<time_point> last_call_; ///< Nothing while it records nothing.
    std::uint32_t ticks_due_ = 0;
    time_point last_progress_;
    bool paused_here_ = false;
};

} // namespace takt::detail::explore
