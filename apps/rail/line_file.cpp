#include "line_file.hpp"

#include "document.hpp"
#include "text.hpp"

#include <common/quoting.hpp>
#include <takt/assets/track_file.hpp>

#include <cmath>
#include <set>

namespace rail {
namespace {

template <class Property>
using rows = std::vector<std::pair<distance, Property>>;

/// Both foreign formats have one limit for each stretch, whichever way it is driven.
void set_limits(line& read, rows<speed_limit> limits, distance length) {
    std::erase_if(limits, [&](const auto& row) { return row.first == length; });
    read.properties<speed_limit>().forward().assign(limits);
    for (std::size_t i = 0; i < limits.size(); ++i)
        limits[i].first = i + 1 < limits.size() ? limits[i + 1].first : length;
    read.properties<speed_limit>().backward().assign(std::move(limits));
}

speed_limit limit_in(const field& value, bool in_kmh) {
    const double scale = in_kmh ? 1 : 3.6;
    return {speed_kmh::from_value(
        scale * number_within(value, lowest_speed_kmh / scale, highest_speed_kmh / scale, in_kmh ? "km/h" : "m/s"))};
}

gradient gradient_in(const field& value) {
    return {{number_within(value, -steepest_permil, steepest_permil, "permil")}};
}

// TTOBench

double metres_per(const field& unit) { return choice_of(unit, {"m", "km"}) == 0 ? 1 : 1000; }

/// Rounded to a nanometre, so that a place is the same in blocks that have different units.
distance position_in(const field& value, double scale) {
    const double given = number_within(value, 0, longest_line_m / scale, "");
    return metres(scale == 1 ? given : std::round(given * 1e12) / 1e9);
}

void check_order(const field& value, distance position, const distance* previous) {
    if (previous == nullptr && position != distance{}) value.fail("the first position must be 0");
    if (previous != nullptr && position <= *previous) value.fail("positions must ascend");
}

template <class Property, class Read>
rows<Property> block_rows(const field& block, std::size_t columns, distance length, Read read) {
    rows<Property> all;
    const double scale = metres_per(block["units"]["position"]);
    for (const field row : array_of(block["values"], 1)) {
        const distance position = position_in(array_of(row, columns, columns).at(0), scale);
        check_order(row, position, all.empty() ? nullptr : &all.back().first);
        if (position > length) row.fail("lies beyond the last stop, at " + rounded(length.value()) + " m");
        if (row.failed()) break;
        all.emplace_back(position, read(row));
    }
    return all;
}

curvature curvature_in(const field& radius, double scale) {
    if (radius.is(node_kind::string)) {
        choice_of(radius, {"infinity", "-infinity"});
        return {};
    }
    const double radius_m = radius.number() * scale;
    if (std::abs(radius_m) >= 1) return curvature::from_value(1 / radius_m);
    radius.expected("a radius of at least 1 m, or \"infinity\"");
    return {};
}

void read_ttobench(const field& root, line& read) {
    rows<stop> stops;
    const double scale = metres_per(root["stops"]["unit"]);
    for (const field value : array_of(root["stops"]["values"], 2)) {
        const distance position = position_in(value, scale);
        check_order(value, position, stops.empty() ? nullptr : &stops.back().first);
        if (value.failed()) break;
        stops.emplace_back(position, stop{"Stop " + std::to_string(stops.size() + 1), {}});
    }
    if (root.failed()) return;
    const distance length = stops.back().first;
    const field id = root["metadata"]["id"];
    read.properties<route>().add({}, {id ? id.text() : "Line", length, {}, false});
    read.properties<stop>().forward().assign(stops);
    read.properties<stop>().backward().assign(std::move(stops));

    const field limits = root["speed limits"];
    const bool in_kmh = choice_of(limits["units"]["velocity"], {"km/h", "m/s"}) == 0;
    set_limits(
        read, block_rows<speed_limit>(limits, 2, length, [&](const field& row) { return limit_in(row.at(1), in_kmh); }),
        length);
    if (const field block = root["gradients"]) {
        choice_of(block["units"]["slope"], {"permil"});
        read.properties<gradient>().assign(
            block_rows<gradient>(block, 2, length, [](const field& row) { return gradient_in(row.at(1)); }));
    }
    if (const field block = root["curvatures"]) {
        const double start_scale = metres_per(block["units"]["radius at start"]);
        const double end_scale = metres_per(block["units"]["radius at end"]);
        read.properties<curve>().assign(block_rows<curve>(block, 3, length, [&](const field& row) {
            return curve{curvature_in(row.at(1), start_scale), curvature_in(row.at(2), end_scale)};
        }));
    }
}

// railtoolkit

/// A row is an array in version 2022.05 and an object in 2024.07.
field cell(const field& row, std::size_t column, std::string_view key) {
    return row.is(node_kind::array) ? array_of(row, 3, 3).at(column) : row.object()[key];
}

distance post_in(const field& row) {
    return metres(number_within(cell(row, 0, "position"), -longest_line_m, longest_line_m, "m"));
}

void read_path(const field& path, line& read) {
    const field sections = array_of(path["characteristic_sections"], 2);
    if (path.failed()) return;
    const field name = path["name"] ? path["name"] : path["id"];
    route whole{name.text(), {}, post_in(sections.at(0)), post_in(sections.at(1)) < post_in(sections.at(0))};
    const auto position_of = [&](const field& row) {
        return whole.descending ? whole.start_post - post_in(row) : post_in(row) - whole.start_post;
    };

    rows<speed_limit> limits;
    rows<gradient> gradients;
    for (const field row : sections) {
        const distance position = position_of(row);
        const field limit = cell(row, 1, "speed");
        const field slope = cell(row, 2, "resistance");
        const bool first = limits.empty();
        if (!first && position <= whole.length) row.fail("positions must all ascend or all descend");
        if (!limit && !slope) row.fail("a section needs a speed or a resistance");
        if (limit || first) limits.emplace_back(position, limit_in(limit, true));
        if (slope || first) gradients.emplace_back(position, slope ? gradient_in(slope) : gradient{});
        if (row.failed()) return;
        whole.length = position;
    }
    if (gradients.back().first == whole.length) gradients.pop_back(); // the last row only marks the end
    set_limits(read, std::move(limits), whole.length);
    read.properties<gradient>().assign(std::move(gradients));

    rows<timing_point> points;
    if (const field given = path["points_of_interest"])
        for (const field row : given.array()) {
            const distance position = position_of(row);
            const std::size_t part = choice_of(cell(row, 2, "measure"), {"front", "middle", "rear"});
            if (position < distance{} || position > whole.length) row.fail("lies outside the path");
            if (row.failed()) return;
            points.emplace_back(position, timing_point{cell(row, 1, "label").text(), static_cast<train_part>(part)});
        }
    read.properties<timing_point>().assign(std::move(points));
    read.properties<route>().add({}, std::move(whole));
}

/// Every path is checked, whichever is wanted.
void read_railtoolkit(const field& root, std::string_view wanted, line_file& read) {
    check_schema(root, "running-path");
    std::set<std::string> ids;
    for (const field path : array_of(root["paths"], 1)) {
        const std::string id = path.object()["id"].text();
        if (!ids.insert(id).second) path["id"].fail("another path has this id");
        line candidate;
        read_path(path, candidate);
        if (root.failed()) return;
        if (wanted.empty() ? ids.size() == 1 : id == wanted)
            read.line = std::move(candidate);
        else
            read.other_paths.push_back(id);
    }
    if (!wanted.empty() && !ids.contains(std::string(wanted)))
        root["paths"].fail("there is no path with the id " + programs::in_quotes(wanted));
}

takt::result<> read_any_format(std::string_view bytes, std::string_view file, std::string_view path_id,
                               line_file& read) {
    // Past a byte-order mark and the zero bytes of UTF-16.
    const std::size_t first = bytes.find_first_not_of(std::string_view(" \t\r\n\xEF\xBB\xBF\xFE\xFF\0", 10));
    if (first == std::string_view::npos || bytes[first] != '<') {
        const takt::result<std::unique_ptr<tree>> document = parse_json_or_yaml(bytes, file);
        if (!document) return document.error();
        const field root(**document);
        const auto has = [&](std::string_view key) { return root.is(node_kind::object) && root[key]; };
        const bool own =
            has("format") && root["format"].is(node_kind::string) && root["format"].string() == "takt-track";
        if (!own) {
            if (has("paths"))
                read_railtoolkit(root, path_id, read);
            else if (has("stops") || has("speed limits"))
                read_ttobench(root, read.line);
            else if (has("trains") || has("vehicles"))
                root.fail("holds rolling stock, not a line: give it to --train");
            else
                root.fail(R"(not a line: expected "stops" (TTOBench), "paths" (railtoolkit) or Takt's "format")");
            if (!path_id.empty() && !has("paths")) root.fail("has no paths to pick from");
            return root.failed() ? *(*document)->fault() : takt::result<>{};
        }
    }
    if (!path_id.empty()) return takt::error{std::string(file), {}, "has no paths to pick from"};
    return takt::parse_track<route, speed_limit, stop, gradient, curve, timing_point>(read.line, bytes, file);
}

} // namespace

takt::result<line_file> parse_line(std::string_view bytes, std::string_view file, std::string_view path_id) {
    line_file read;
    if (const takt::result<> outcome = read_any_format(bytes, file, path_id, read); !outcome) return outcome.error();
    if (const takt::result<> outcome = check_line(read.line); !outcome)
        return takt::error{std::string(file), outcome.error().place, outcome.error().cause};
    return read;
}

} // namespace rail
