#include "stock_file.hpp"

#include "document.hpp"
#include "line.hpp"

namespace rail {
namespace {

constexpr std::size_t most_vehicles_in_a_train = 1000;
constexpr double heaviest_vehicle_t = 1e5;

std::shared_ptr<const effort_curve> effort_in(const field& table) {
    auto curve = std::make_shared<effort_curve>();
    for (const field row : array_of(table, 1)) {
        const speed at = kmh(number_within(array_of(row, 2, 2).at(0), 0, highest_speed_kmh, "km/h"));
        const force pull = force::from_value(number_within(row.at(1), 0, 1e8, "N"));
        if (!curve->empty() && at < curve->positions().back()) row.fail("speeds must ascend");
        if (row.failed()) break;
        curve->add(at, {pull});
    }
    return curve;
}

vehicle vehicle_in(const field& given) {
    const auto optional = [&](std::string_view key, double fallback, double low, double high, std::string_view unit) {
        const field value = given[key];
        return value ? number_within(value, low, high, unit) : fallback;
    };
    static_cast<void>(given["name"].text()); // the schema requires it
    vehicle read;
    read.type = static_cast<vehicle_type>(
        choice_of(given["vehicle_type"], {"traction unit", "multiple unit", "passenger", "freight"}));
    read.length = metres(number_within(given["length"], 0.001, 10'000, "m"));
    const double empty = number_within(given["mass"], 0.001, heaviest_vehicle_t, "t");
    read.empty = tonnes(empty);
    read.load = tonnes(optional("load_limit", 0, 0, heaviest_vehicle_t, "t"));
    read.driven = tonnes(optional("mass_traction", empty, 0, empty, "t"));
    read.top_speed = kmh(optional("speed_limit", highest_speed_kmh, lowest_speed_kmh, highest_speed_kmh, "km/h"));
    read.rotation_factor = optional("rotation_mass", read.powered() ? 1.09 : 1.06, 1, 10, "");
    read.base = {optional("base_resistance", 0, 0, 1000, "permil")};
    read.rolling = {optional("rolling_resistance", 0, 0, 1000, "permil")};
    read.air = {optional("air_resistance", 0, 0, 1000, "permil")};
    if (const field braking = given["a_braking"])
        read.braking = acceleration::from_value(-number_within(braking, -10, -0.001, "m/s^2"));
    if (const field table = given["tractive_effort"]) read.tractive_effort = effort_in(table);
    return read;
}

formation formation_in(const field& given) {
    formation read{given["id"].text(), given["name"].text(), given["formation"].place(), {}};
    for (const field id : array_of(given["formation"], 1, most_vehicles_in_a_train))
        if (!id.failed()) read.vehicles.push_back(id.text());
    return read;
}

} // namespace

takt::result<stock_file> parse_stock(std::string_view bytes, std::string_view file) {
    const takt::result<std::unique_ptr<tree>> document = parse_json_or_yaml(bytes, file);
    if (!document) return document.error();
    const field root(**document);
    if (!root.is(node_kind::object) || (!root["trains"] && !root["vehicles"]))
        root.fail(R"(not rolling stock: expected railtoolkit's "trains" or "vehicles")");
    check_schema(root, "rolling-stock");

    stock_file read{std::string(file), {}, {}};
    if (const field trains = root["trains"])
        for (const field given : array_of(trains, 1, most_trains))
            if (!given.failed()) read.formations.push_back(formation_in(given.object()));
    if (const field vehicles = root["vehicles"])
        for (const field given : array_of(vehicles, 1)) {
            if (given.failed()) break;
            const std::string id = given.object()["id"].text();
            if (!read.vehicles.emplace(id, vehicle_in(given)).second) given["id"].fail("another vehicle has this id");
        }
    if (root.failed()) return *(*document)->fault();
    return read;
}

} // namespace rail
