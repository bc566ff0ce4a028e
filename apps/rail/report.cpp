#include "report.hpp"

#include "text.hpp"

#include <common/quoting.hpp>

#include <algorithm>

namespace rail {
namespace {

using cell_rows = std::vector<std::vector<std::string>>;

/// The second column is set left, the others right.
std::string laid_out(const cell_rows& cells) {
    constexpr std::size_t widest_padding = 60;
    std::vector<std::size_t> widths(cells.front().size());
    for (const auto& row : cells)
        for (std::size_t i = 0; i < row.size(); ++i)
            widths[i] = std::max(widths[i], std::min(width_of(row[i]), widest_padding));
    std::string text;
    for (const auto& row : cells) {
        for (std::size_t i = 0; i < row.size(); ++i) {
            const std::string padding(widths[i] - std::min(widths[i], width_of(row[i])), ' ');
            text += i == 1 ? "  " + printable(row[i]) + padding : "  " + padding + printable(row[i]);
        }
        text.erase(text.find_last_not_of(' ') + 1);
        text += '\n';
    }
    return text;
}

std::string km_post(const study& done, distance position) {
    return with_decimals(route_of(done.line).post(position).value() / 1000, 3);
}

struct times {
    std::optional<double> arrival, departure;
};

/// A passing time is a departure without an arrival.
times times_at(const study& done, const run& driven, std::size_t index) {
    const place& at = done.places[index];
    const std::optional<duration> reached = driven.log.arrivals[index];
    times found;
    if (reached && at.halts && at.position > distance{}) found.arrival = reached->value();
    if (reached && !(at.halts && at.position == route_of(done.line).length))
        found.departure = (*reached + at.dwell).value();
    return found;
}

std::string timetable(const study& done) {
    cell_rows cells{{"", ""}, {"km", "place"}};
    for (const run& driven : done.runs) {
        cells[0].insert(cells[0].end(), {"", driven.train.id});
        cells[1].insert(cells[1].end(), {"arrive", "depart"});
    }
    for (std::size_t i = 0; i < done.places.size(); ++i) {
        const place& at = done.places[i];
        constexpr const char* passing[] = {" (pass)", " (middle passes)", " (rear passes)"};
        auto& row = cells.emplace_back();
        row = {km_post(done, at.position), at.name + (at.halts ? "" : passing[static_cast<std::size_t>(at.measure)])};
        for (const run& driven : done.runs) {
            const auto [arrival, departure] = times_at(done, driven, i);
            row.insert(row.end(), {arrival ? clock_time(*arrival) : "", departure ? clock_time(*departure) : ""});
        }
    }
    return laid_out(cells);
}

std::string comparison(const study& done) {
    cell_rows cells{{"train", "name", "mass t", "length m", "mean km/h", "running time"}};
    for (const run& driven : done.runs)
        cells.push_back({driven.train.id, driven.train.name, with_decimals(driven.train.loaded.value() / 1000, 0),
                         with_decimals(driven.train.length.value(), 0),
                         with_decimals(speed_kmh(driven.last.position / driven.last.clock).value(), 1),
                         clock_time(driven.last.clock.value())});
    return laid_out(cells);
}

std::string json_number(std::optional<double> value) { return value ? rounded(*value) : "null"; }

std::string json_run(const study& done, const run& driven) {
    using programs::json_string;
    std::string text = "    {\"id\": " + json_string(driven.train.id) +
                       ", \"name\": " + json_string(driven.train.name) +
                       ", \"running_time_s\": " + rounded(driven.last.clock.value()) + ", \"timetable\": [";
    for (std::size_t i = 0; i < done.places.size(); ++i) {
        const place& at = done.places[i];
        const auto [arrival, departure] = times_at(done, driven, i);
        text += std::string(i == 0 ? "" : ",") + "\n      {\"place\": " + json_string(at.name) +
                ", \"position_m\": " + rounded(route_of(done.line).post(at.position).value()) +
                ", \"halts\": " + (at.halts ? "true" : "false") + ", \"arrival_s\": " + json_number(arrival) +
                ", \"departure_s\": " + json_number(departure) + "}";
    }
    return text + "\n    ]}";
}

} // namespace

std::string failure_of(const study& done, const run& failed) {
    const distance position = failed.last.position;
    std::string where = " at km " + km_post(done, position);
    for (const place& at : done.places)
        if (at.halts && at.position <= position)
            where = " at km " + km_post(done, position) + ", " + with_decimals((position - at.position).value(), 0) +
                    " m after " + at.name;
    const std::string who = "train " + failed.train.id + " (" + failed.train.name + ")";
    if (failed.last.state == progress::overdue) return who + " is still under way after 7 days," + where;
    const gradient* rise = done.line.properties<gradient>().at(position);
    const permil slope = rise != nullptr ? rise->slope : permil{};
    return who + " stalls" + where + ", on a gradient of " + rounded(slope.value) + " permil: it pulls " +
           with_decimals(failed.train.tractive_effort({}).value() / 1000, 1) + " kN against " +
           with_decimals(failed.train.drag({}, slope).value() / 1000, 1) + " kN";
}

std::string text_report(const study& done) {
    const route& whole = route_of(done.line);
    const line_summary summary = summarise(done.line);
    const auto range = [](double low, double high) { return rounded(low) + " to " + rounded(high); };
    std::string text =
        printable(whole.name) + ", from km " + km_post(done, {}) + " to km " + km_post(done, whole.length);
    text += "\n  length     " + rounded(whole.length.value()) + " m";
    text += "\n  limits     " + range(summary.min_speed_kmh, summary.max_speed_kmh) + " km/h";
    text += "\n  gradients  " + range(summary.min_gradient_permil, summary.max_gradient_permil) + " permil";
    if (summary.min_radius_m) text += "\n  radius     " + with_decimals(*summary.min_radius_m, 1) + " m or more";
    text += "\n  intervals  " + std::to_string(summary.intervals) + ", of " +
            with_decimals(summary.shortest_interval_m, 1) + " to " + with_decimals(summary.longest_interval_m, 1) +
            " m";
    text += "\n  stops      " + std::to_string(summary.stops) + "\n";
    if (!done.runs.empty()) text += "\n" + timetable(done) + "\n" + comparison(done);
    return text;
}

std::string json_report(const study& done) {
    const line_summary summary = summarise(done.line);
    std::string text = "{\n  \"name\": " + programs::json_string(route_of(done.line).name);
    const auto add = [&](const char* key, std::optional<double> value) {
        text += ",\n  \"" + std::string(key) + "\": " + json_number(value);
    };
    add("length_m", route_of(done.line).length.value());
    add("intervals", static_cast<double>(summary.intervals));
    add("min_interval_m", summary.shortest_interval_m);
    add("max_interval_m", summary.longest_interval_m);
    add("min_speed_kmh", summary.min_speed_kmh);
    add("max_speed_kmh", summary.max_speed_kmh);
    add("min_gradient_permil", summary.min_gradient_permil);
    add("max_gradient_permil", summary.max_gradient_permil);
    add("min_radius_m", summary.min_radius_m);
    add("stops", static_cast<double>(summary.stops));
    if (!done.runs.empty()) {
        add("running_time_s", done.runs.front().last.clock.value());
        text += ",\n  \"trains\": [";
        for (const run& driven : done.runs)
            text += (&driven == done.runs.data() ? "\n" : ",\n") + json_run(done, driven);
        text += "\n  ]";
    }
    return text + "\n}\n";
}

} // namespace rail
