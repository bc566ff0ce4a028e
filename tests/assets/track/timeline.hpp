#pragma once

#include <takt/assets/track_file.hpp>

#include <chrono>
#include <optional>
#include <string>
#include <vector>

// A track with a field of every kind.
namespace timeline {

enum class mood : std::uint8_t { calm, angry };
TAKT_DESCRIBE_ENUM(mood, calm, angry);

struct lamp {
    double hue = 0;
    std::chrono::seconds fade{};
};
TAKT_DESCRIBE(lamp, hue, fade);

struct cue {
    std::string label;
    timeline::mood mood{};
    bool loud = false;
    float level = 0;
    std::uint64_t count = 0;
    std::vector<lamp> lamps;
    std::vector<std::optional<std::string>> notes;
    std::optional<lamp> spare;
    std::int8_t at = 0;
};
TAKT_DESCRIBE(cue, label, mood, loud, level, count, lamps, notes, spare, at);

struct pace {
    static constexpr bool per_direction = true;
    double beats = 0;
};
TAKT_DESCRIBE(pace, beats);

using track = takt::track<std::chrono::milliseconds>;

inline std::string failure(const takt::result<>& outcome) { return outcome ? "" : outcome.error().message(); }

} // namespace timeline
