#include "line.hpp"

#include "text.hpp"

#include <algorithm>
#include <cmath>

namespace rail {
namespace {

/// Keeps the first fault among the lists that it is shown.
struct line_checker {
    distance length;
    takt::result<> outcome{};

    void fail(const std::string& list, distance position, const std::string& cause) {
        if (outcome) outcome = takt::error{{}, list + " at " + rounded(position.value()) + " m", cause};
    }

    template <class Property, class Valid>
    void entries(const takt::property_list<distance, Property>& list, const std::string& name, Valid valid,
                 const std::string& rule) {
        for (const auto [position, value] : list) {
            if (position < distance{} || position > length)
                fail(name, position, "lies outside the line, which runs from 0 to " + rounded(length.value()) + " m");
            if (!valid(*value)) fail(name, position, rule);
        }
    }

    template <class Property>
    void starts_at(const takt::property_list<distance, Property>& list, const std::string& name, distance start) {
        if (!list.empty() && list.positions().front() != start)
            fail(name, list.positions().front(), "the first entry must be at " + rounded(start.value()) + " m");
    }
};

bool within(double value, double low, double high) { return value >= low && value <= high; }

} // namespace

takt::result<> check_line(const line& unchecked) {
    const auto& routes = unchecked.properties<route>();
    if (routes.size() != 1 || routes.positions().front() != distance{})
        return takt::error{{}, "route", "a line needs exactly one such entry, at 0 m"};
    const route& whole = routes.values().front();
    if (!within(whole.length.value(), 1e-3, longest_line_m) || !(std::abs(whole.start_post.value()) <= longest_line_m))
        return takt::error{{}, "route", "the length must be from 1 mm to 100,000 km, and the start within 100,000 km"};

    line_checker checker{whole.length};
    for (const takt::direction way : {takt::direction::forward, takt::direction::backward}) {
        const bool forward = way == takt::direction::forward;
        const std::string side = forward ? "forward " : "backward ";
        const auto& limits = unchecked.properties<speed_limit>()[way];
        checker.entries(
            limits, side + "speed_limit",
            [](const speed_limit& limit) { return within(limit.speed.value(), lowest_speed_kmh, highest_speed_kmh); },
            "the speed must be from 0.01 to 2000 km/h");
        checker.starts_at(limits, side + "speed_limit", forward ? distance{} : whole.length);
        checker.entries(
            unchecked.properties<stop>()[way], side + "stop",
            [](const stop& halt) { return within(halt.dwell.value(), 0, 86'400); }, "the dwell must be from 0 to 24 h");
    }
    checker.entries(
        unchecked.properties<gradient>(), "gradient",
        [](gradient rise) { return std::abs(rise.slope.value) <= steepest_permil; },
        "the slope must be from -1000 to 1000 permil");
    checker.starts_at(unchecked.properties<gradient>(), "gradient", {});
    checker.entries(
        unchecked.properties<curve>(), "curve",
        [](const curve& bend) { return std::abs(bend.start.value()) <= 1 && std::abs(bend.end.value()) <= 1; },
        "the radius must be at least 1 m");
    checker.starts_at(unchecked.properties<curve>(), "curve", {});
    checker.entries(
        unchecked.properties<timing_point>(), "timing_point",
        [](const timing_point& point) { return point.measure <= train_part::rear; },
        "the measure must be front, middle or rear");
    return checker.outcome;
}

line_summary summarise(const line& checked) {
    line_summary summary;
    const auto widen = [&](double& low, double& high, double value) {
        low = summary.intervals == 0 ? value : std::min(low, value);
        high = summary.intervals == 0 ? value : std::max(high, value);
    };
    double sharpest = 0;
    takt::for_each_interval(
        distance{}, route_of(checked).length,
        [&](distance begin, distance end, const speed_limit* limit, const gradient* rise, const curve* bend) {
            widen(summary.shortest_interval_m, summary.longest_interval_m, (end - begin).value());
            widen(summary.min_speed_kmh, summary.max_speed_kmh, limit != nullptr ? limit->speed.value() : 0);
            widen(summary.min_gradient_permil, summary.max_gradient_permil, rise != nullptr ? rise->slope.value : 0);
            if (bend != nullptr)
                sharpest = std::max({sharpest, std::abs(bend->start.value()), std::abs(bend->end.value())});
            ++summary.intervals;
        },
        checked.properties<speed_limit>().forward(), checked.properties<gradient>(), checked.properties<curve>());
    if (std::isnormal(sharpest)) summary.min_radius_m = 1 / sharpest;
    summary.stops = checked.properties<stop>().forward().size();
    return summary;
}

} // namespace rail
