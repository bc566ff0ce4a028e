#pragma once

#include "plan.hpp"

#include <cstdint>
#include <optional>
#include <vector>

namespace rail {

enum class progress : std::uint8_t { running, arrived, stalled, overdue };

/// A train's component: where its front is, and its cursors on its plan.
struct motion {
    distance position;
    speed velocity;
    duration clock;
    duration dwell_left;
    progress state = progress::running;
    takt::track_cursor<distance> on_sections, on_calls;
};

struct trace_point {
    distance position;
    speed velocity;
};

/// A train's component: what it has done so far.
struct journal {
    std::vector<std::optional<duration>> arrivals; ///< By place. A rear may never reach a place near the end.
    std::vector<trace_point> trace;                ///< Dense enough to plot.
};

/// A run that takes longer is `overdue`.
inline constexpr double longest_run_s = 7 * 86'400;

/// Drives as fast as the plan allows for `time`, or until the run is over.
void drive(const plan& planned, motion& moving, journal& log, duration time);

} // namespace rail
