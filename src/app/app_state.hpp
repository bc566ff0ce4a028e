#pragma once

#include <takt/base/describe.hpp>

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

// The app's own state. It is kept in the world's resource slots, so whatever can snapshot, hash or save a world
// handles an app. The loader checks and renames it.
namespace takt::detail {

struct timeline {
    std::uint64_t tick = 0;
    std::uint64_t seed = 0;
    std::uint32_t rate = 60;
};
TAKT_DESCRIBE_AS(timeline, "takt.timeline", tick, seed, rate);

/// Sorted names of systems. Those that are enabled and run in every tick leave no trace in state.
struct schedule_state {
    std::vector<std::string> disabled;
    std::vector<std::string> started;
};
TAKT_DESCRIBE_AS(schedule_state, "takt.schedule", disabled, started);

/// The names of their slots.
inline constexpr std::string_view timeline_slot = "takt.timeline";
inline constexpr std::string_view schedule_slot = "takt.schedule";

} // namespace takt::detail
