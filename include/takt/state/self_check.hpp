#pragma once

#include <takt/state/diff.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace takt {

/// A system that gave two results from one state.
struct self_check_failure {
    std::uint64_t tick = 0;
    std::string system;                  ///< Empty if the restore itself gave another state, as external state can.
    bool in_commands = false;            ///< The states parted when its commands were applied.
    std::vector<difference> differences; ///< Right after the system: the first run is `left`.

    /// A sentence, and a line for each difference.
    [[nodiscard]] std::string message() const;
};

/// `app.step(ticks)`, except that each tick runs twice from one snapshot and state is compared after every system.
/// It stops after the first tick in which the runs differ: some system then reads what is not state, such as a
/// `static`, a capture or the wall clock. Effects are delivered once; services and observers see both runs.
[[nodiscard]] std::optional<self_check_failure> self_check(app_ref app, std::uint64_t ticks = 1);

} // namespace takt
