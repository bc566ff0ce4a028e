#pragma once

#include "quantities.hpp"

#include <takt/base/result.hpp>
#include <takt/track/property_list.hpp>

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace rail {

struct effort {
    force pull;
};
/// A property list serves for any table over a quantity: here the position is a speed.
using effort_curve = takt::property_list<speed, effort>;

enum class vehicle_type : std::uint8_t { traction_unit, multiple_unit, passenger, freight };

struct vehicle {
    vehicle_type type = vehicle_type::freight;
    distance length;
    mass empty, load, driven;
    speed top_speed;
    double rotation_factor = 1;
    permil base, rolling, air;
    std::optional<acceleration> braking; ///< Positive.
    std::shared_ptr<const effort_curve> tractive_effort;

    [[nodiscard]] bool powered() const { return type <= vehicle_type::multiple_unit; }
};

struct formation {
    std::string id, name;
    std::string place; ///< In its file, for errors.
    std::vector<std::string> vehicles;
};

/// A formation may name vehicles of another file.
struct stock_file {
    std::string file;
    std::vector<formation> formations;
    std::map<std::string, vehicle> vehicles;
};

inline constexpr std::size_t most_trains = 100;

/// Reads railtoolkit rolling stock, as YAML or JSON. `file` names the bytes in errors.
takt::result<stock_file> parse_stock(std::string_view bytes, std::string_view file = {});

} // namespace rail
