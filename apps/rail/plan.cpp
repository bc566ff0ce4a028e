#include "plan.hpp"

#include <algorithm>

namespace rail {
namespace {

struct rear_clears {};

/// From one change of limit, slope or call to the next.
struct stretch {
    distance begin, end;
    permil slope;
    speed limit;
    bool starts_with_halt = false;
};

takt::property_list<distance, call> calls_of(std::span<const place> places, distance train_length) {
    std::vector<std::pair<distance, call>> calls;
    for (const place& at : places) {
        const double behind = at.measure == train_part::front ? 0 : at.measure == train_part::middle ? 0.5 : 1;
        calls.emplace_back(at.position + train_length * behind, call{calls.size(), at.halts, at.dwell});
    }
    takt::property_list<distance, call> list;
    list.assign(std::move(calls));
    return list;
}

std::vector<stretch> stretches_of(const line& checked, const plan& planned) {
    const auto& limits = checked.properties<speed_limit>().forward();
    takt::property_list<distance, rear_clears> cleared;
    for (const distance& change : limits.positions()) cleared.add(change + planned.train.length, {});

    std::vector<stretch> stretches;
    const auto add = [&](distance begin, distance end, const gradient* rise, const auto*...) {
        const distance front = (begin + end) / 2.0; // clear of both ends, where rounding could tip the answer
        const auto lowest = limits.minimum(front - planned.train.length, front, &speed_limit::speed);
        const speed limit = std::min(planned.train.top_speed, lowest ? speed(*lowest) : planned.train.top_speed);
        const bool halt = std::ranges::any_of(planned.calls.between(begin, end).values, &call::halts);
        stretches.push_back({begin, end, rise != nullptr ? rise->slope : permil{}, limit, halt});
    };
    takt::for_each_interval(distance{}, planned.length, add, checked.properties<gradient>(), limits, cleared,
                            planned.calls);
    return stretches;
}

} // namespace

std::vector<place> places_of(const line& checked) {
    const distance length = route_of(checked).length;
    const auto& stops = checked.properties<stop>().forward();
    std::vector<std::pair<distance, place>> unsorted;
    if (stops.at(distance{}) == nullptr) unsorted.emplace_back(distance{}, place{"Start", {}, true});
    for (const auto [position, halt] : stops) {
        const bool between_ends = position > distance{} && position < length;
        unsorted.emplace_back(position, place{halt->name, position, true, between_ends ? halt->dwell : duration{}});
    }
    for (const auto [position, point] : checked.properties<timing_point>())
        unsorted.emplace_back(position, place{point->label, position, false, {}, point->measure});
    if (stops.empty() || stops.positions().back() < length) unsorted.emplace_back(length, place{"End", length, true});
    takt::property_list<distance, place> sorted;
    sorted.assign(std::move(unsorted));
    return {sorted.values().begin(), sorted.values().end()};
}

plan make_plan(const line& checked, std::span<const place> places, const train& driven) {
    plan planned{driven, route_of(checked).length, {}, calls_of(places, driven.length)};
    const std::vector<stretch> stretches = stretches_of(checked, planned);

    // From the end backwards: each stretch must be left slowly enough for all that follow.
    std::vector<std::pair<distance, section>> sections;
    squared_speed exit{};
    for (std::size_t i = stretches.size(); i-- > 0;) {
        const stretch& part = stretches[i];
        const squared_speed limit = part.limit * part.limit;
        const distance brake_from =
            std::clamp(part.end - (limit - exit) / (2.0 * driven.braking), part.begin, part.end);
        if (brake_from < part.end)
            sections.emplace_back(brake_from, section{part.end, part.slope, driven.braking, exit});
        if (brake_from > part.begin) sections.emplace_back(part.begin, section{brake_from, part.slope, {}, limit});
        exit = part.starts_with_halt ? squared_speed{} : sections.back().second.allowed_at(part.begin);
    }
    planned.sections.assign(std::move(sections));
    return planned;
}

} // namespace rail
