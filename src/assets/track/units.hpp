#pragma once

#include <takt/base/type_info.hpp>

#include <optional>
#include <string>
#include <string_view>

namespace takt::detail {

/// Reads symbols and positive numbers joined by `*` and `/`, each with an optional `^power`: "km/h", "kg*m/s^2",
/// "s/60". The empty text is the number one.
std::optional<unit_info> parse_unit(std::string_view text);

/// The usual spelling, or else one in base units. `parse_unit` reads it back.
std::string unit_symbol(const unit_info& unit);

bool same_dimension(const unit_info& a, const unit_info& b) noexcept;

/// Allows for the rounding of a factor such as 1 / 3.6.
bool same_unit(const unit_info& a, const unit_info& b) noexcept;

/// Multiplies before it divides, so that 90 km/h is exactly 25 m/s.
double convert(double value, const unit_info& from, const unit_info& to) noexcept;

} // namespace takt::detail
