#pragma once

#include "quantities.hpp"

#include <takt/base/result.hpp>
#include <takt/track/track.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace rail {

/// Positions run from 0 to the route's length.
using line = takt::track<distance>;

/// The one entry, at 0, that says what the line is. Its posts are the mileage that people know places by.
struct route {
    std::string name;
    distance length;
    distance start_post;
    bool descending = false;

    [[nodiscard]] distance post(distance position) const { return start_post + (descending ? -position : position); }
    void reverse() {
        start_post = post(length);
        descending = !descending;
    }
};
TAKT_DESCRIBE(route, name, length, start_post, descending);

struct speed_limit {
    static constexpr bool per_direction = true;
    speed_kmh speed;
};
TAKT_DESCRIBE(speed_limit, speed);

struct stop {
    static constexpr bool per_direction = true;
    std::string name;
    duration dwell;
};
TAKT_DESCRIBE(stop, name, dwell);

/// Positive uphill.
struct gradient {
    permil slope;
    void reverse() { slope.value = 0 - slope.value; } // level track stays +0
};
TAKT_DESCRIBE(gradient, slope);

/// One over the radius, linear from the start of the stretch to its end.
struct curve {
    curvature start, end;
    void reverse() { *this = {curvature{} - end, curvature{} - start}; }
};
TAKT_DESCRIBE(curve, start, end);

enum class train_part : std::uint8_t { front, middle, rear };
TAKT_DESCRIBE_ENUM(train_part, front, middle, rear);

/// A place where the timetable notes the passing time.
struct timing_point {
    static constexpr bool is_point = true;
    std::string label;
    train_part measure = train_part::front;
};
TAKT_DESCRIBE(timing_point, label, measure);

inline constexpr double longest_line_m = 1e8;
inline constexpr double lowest_speed_kmh = 0.01;
inline constexpr double highest_speed_kmh = 2000;
inline constexpr double steepest_permil = 1000;

/// Needs a line that has passed `check_line`.
inline const route& route_of(const line& checked) { return checked.properties<route>().values().front(); }

/// Whether a line can be described, reversed and driven. The error has no file.
takt::result<> check_line(const line& unchecked);

struct line_summary {
    std::size_t intervals = 0; ///< After merging limits, gradients and curves.
    double shortest_interval_m = 0, longest_interval_m = 0;
    double min_speed_kmh = 0, max_speed_kmh = 0;
    double min_gradient_permil = 0, max_gradient_permil = 0;
    std::optional<double> min_radius_m;
    std::size_t stops = 0;
};

/// For forward travel.
line_summary summarise(const line& checked);

} // namespace rail
