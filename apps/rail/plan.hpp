#pragma once

#include "line.hpp"
#include "train.hpp"

#include <vector>

namespace rail {

/// A row of the timetable.
struct place {
    std::string name;
    distance position;
    bool halts = false;
    duration dwell{};
    train_part measure = train_part::front;
};

/// The forward stops and the timing points in order. Both ends are always stops, without dwell.
std::vector<place> places_of(const line& checked);

/// A stretch with one slope, on which the highest allowed speed is constant or falls along one braking curve.
struct section {
    distance end;
    permil slope;
    acceleration braking; ///< Zero where the allowed speed is constant.
    squared_speed allowed_at_end;

    [[nodiscard]] squared_speed allowed_at(distance position) const {
        return allowed_at_end + 2.0 * braking * (end - position);
    }
};

/// Where the front is when the train is at a place.
struct call {
    std::size_t place = 0;
    bool halts = false;
    duration dwell;
};

/// All that one train needs to know to drive one line. It never changes during the run.
struct plan {
    rail::train train;
    distance length;
    takt::property_list<distance, section> sections;
    takt::property_list<distance, call> calls;
};

/// Needs a line with forward speed limits.
plan make_plan(const line& checked, std::span<const place> places, const train& driven);

} // namespace rail
