#include "drive.hpp"

#include <algorithm>
#include <cmath>

namespace rail {
namespace {

speed root_of(squared_speed squared) { return speed::from_value(std::sqrt(std::max(squared.value(), 0.0))); }

/// A move at constant acceleration.
struct leg {
    duration time;
    distance position;
    speed velocity;
    bool turning_point = false; ///< It ends where the way of driving changes.
    bool stalls = false;
};

/// Holding the limit, or braking along its curve.
leg along_allowed(const section& here, distance position, duration time) {
    const speed start = root_of(here.allowed_at(position));
    const speed exit = root_of(here.allowed_at_end);
    const duration to_end = 2.0 * (here.end - position) / (start + exit);
    if (to_end <= time) return {to_end, here.end, exit, true};
    const distance reached = std::min(here.end, position + (start - 0.5 * here.braking * time) * time);
    return {time, reached, root_of(here.allowed_at(reached))};
}

/// At full power, until the section ends or the allowed speed is reached.
leg under_power(const section& here, const motion& moving, acceleration gain, duration time, bool at_allowed) {
    const speed start = moving.velocity;
    distance target = here.end;
    if (!at_allowed && gain + here.braking > acceleration{})
        target = std::min(target, moving.position + (here.allowed_at(moving.position) - start * start) /
                                                        (2.0 * (gain + here.braking)));
    const squared_speed squared = start * start + 2.0 * gain * (target - moving.position);
    const speed arrival = root_of(target < here.end ? here.allowed_at(target) : squared);
    if (arrival > speed{} || target < here.end) {
        const duration needed = 2.0 * (target - moving.position) / (start + arrival);
        if (needed <= time) return {needed, target, std::min(arrival, root_of(here.allowed_at(target))), true};
    }
    // A train that could only creep on has stalled too.
    const speed reached = start + gain * time;
    if (gain < acceleration::from_value(1e-4) && reached < speed::from_value(0.05))
        return {.time = {}, .position = moving.position, .velocity = {}, .turning_point = true, .stalls = true};
    return {time, std::min(target, moving.position + 0.5 * (start + reached) * time), reached};
}

leg next_leg(const train& driven, const section& here, const motion& moving, duration time) {
    const squared_speed allowed = here.allowed_at(moving.position);
    const bool at_allowed = moving.velocity * moving.velocity >= allowed * (1 - 1e-9);
    const acceleration now = driven.at_full_power(moving.velocity, here.slope);
    if (at_allowed && now >= -here.braking) return along_allowed(here, moving.position, time);

    // The midpoint rule, in steps that change the speed little.
    time = std::min(time, seconds(std::max(0.25 / std::max(std::abs(now.value()), 0.25), 1.0 / 1024)));
    const acceleration gain = driven.at_full_power(std::max(speed{}, moving.velocity + 0.5 * now * time), here.slope);
    return under_power(here, moving, at_allowed ? std::min(gain, -here.braking) : gain, time, at_allowed);
}

void note_progress(const plan& planned, motion& moving, journal& log, bool turning_point) {
    planned.calls.follow(moving.on_calls, moving.position, [&](distance, const call& reached) {
        log.arrivals[reached.place] = moving.clock;
        moving.dwell_left += reached.dwell;
    });
    constexpr double trace_points = 1000;
    if (turning_point || log.trace.empty() ||
        moving.position - log.trace.back().position > planned.length / trace_points)
        log.trace.push_back({moving.position, moving.velocity});
    if (moving.position >= planned.length) moving.state = progress::arrived;
}

} // namespace

void drive(const plan& planned, motion& moving, journal& log, duration time) {
    if (log.trace.empty()) {
        log.arrivals.resize(planned.calls.size());
        note_progress(planned, moving, log, true);
    }
    while (time > duration{} && moving.state == progress::running) {
        leg next{std::min(time, moving.dwell_left), moving.position, {}};
        if (moving.dwell_left > duration{})
            moving.dwell_left -= next.time;
        else
            next = next_leg(planned.train, *planned.sections.follow(moving.on_sections, moving.position), moving, time);
        time -= next.time;
        moving.clock += next.time;
        moving.position = next.position;
        moving.velocity = next.velocity;
        if (next.stalls) moving.state = progress::stalled;
        if (moving.clock > seconds(longest_run_s)) moving.state = progress::overdue;
        note_progress(planned, moving, log, next.turning_point);
    }
}

} // namespace rail
