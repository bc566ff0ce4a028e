#pragma once

#include <takt/state/diff.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace takt {

/// What a system depends on.
enum class self_check_cause : std::uint8_t {
    outside_state, ///< Such as a `static`, a capture or the wall clock.
    bucket_order,  ///< The order in which an unordered container gives its elements.
    not_saved,     ///< A member that a description or a `takt::stored_as` leaves out.
};

/// A system that gave two results from one state.
struct self_check_failure {
    std::uint64_t tick = 0;
    std::string system;                  ///< Empty if the restore itself gave another state, as external state can.
    bool in_commands = false;            ///< The states parted when its commands were applied.
    std::vector<difference> differences; ///< Right after the system: the first run is `left`.
    self_check_cause cause = self_check_cause::outside_state;

    /// A sentence, and a line for each difference.
    [[nodiscard]] std::string message() const;
};

/// `app.step(ticks)`, except that each tick runs twice and state is compared after every system. For the first run
/// every value has been saved and loaded, and unordered containers are in another order. It stops after the first tick
/// in which the runs differ, which it runs up to four times more to find the cause. Without such a tick effects are
/// delivered once. Services and observers see every run.
[[nodiscard]] std::optional<self_check_failure> self_check(app_ref app, std::uint64_t ticks = 1);

} // namespace takt
