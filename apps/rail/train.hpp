#pragma once

#include "stock_file.hpp"

#include <span>

namespace rail {

/// A formation as one body. docs/rail.md gives the formulas.
struct train {
    std::string id, name;
    distance length;
    mass loaded;
    mass inertial; ///< With the rotating parts.
    speed top_speed;
    acceleration braking;  ///< Positive.
    force resistance[3]{}; ///< The coefficients of a polynomial in speed / (100 km/h).
    std::vector<std::shared_ptr<const effort_curve>> engines;

    [[nodiscard]] force tractive_effort(speed at) const;
    /// Of the vehicles and the slope together.
    [[nodiscard]] force drag(speed at, permil slope) const;
    [[nodiscard]] acceleration at_full_power(speed at, permil slope) const {
        return (tractive_effort(at) - drag(at, slope)) / inertial;
    }
};

/// Every formation of every file. A vehicle is looked for in the formation's own file, then in the others.
takt::result<std::vector<train>> assemble(std::span<const stock_file> files);

} // namespace rail
