#include "units.hpp"

#include "track_document.hpp"

#include <takt/base/detail/read_number.hpp>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <numbers>

namespace takt::detail {
namespace {

struct named_unit {
    std::string_view symbol;
    unit_info unit;
};

constexpr std::size_t base_count = 9;

// The base units come first, in the order of `unit_info::powers`. Of two names for one unit, the first is written.
constexpr named_unit named_units[] = {
    {"m", {{1}, 1, 1}},
    {"kg", {{0, 1}, 1, 1}},
    {"s", {{0, 0, 1}, 1, 1}},
    {"A", {{0, 0, 0, 1}, 1, 1}},
    {"K", {{0, 0, 0, 0, 1}, 1, 1}},
    {"mol", {{0, 0, 0, 0, 0, 1}, 1, 1}},
    {"cd", {{0, 0, 0, 0, 0, 0, 1}, 1, 1}},
    {"rad", {{0, 0, 0, 0, 0, 0, 0, 1}, 1, 1}},
    {"sr", {{0, 0, 0, 0, 0, 0, 0, 0, 1}, 1, 1}},
    {"km", {{1}, 1000, 1}},
    {"cm", {{1}, 1, 100}},
    {"mm", {{1}, 1, 1000}},
    {"in", {{1}, 254, 10'000}},
    {"ft", {{1}, 3048, 10'000}},
    {"yd", {{1}, 9144, 10'000}},
    {"mi", {{1}, 1'609'344, 1000}},
    {"g", {{0, 1}, 1, 1000}},
    {"t", {{0, 1}, 1000, 1}},
    {"ns", {{0, 0, 1}, 1, 1e9}},
    {"us", {{0, 0, 1}, 1, 1e6}},
    {"\xC2\xB5s", {{0, 0, 1}, 1, 1e6}},
    {"ms", {{0, 0, 1}, 1, 1000}},
    {"min", {{0, 0, 1}, 60, 1}},
    {"h", {{0, 0, 1}, 3600, 1}},
    {"d", {{0, 0, 1}, 86'400, 1}},
    {"km/h", {{1, 0, -1}, 1000, 3600}},
    {"mph", {{1, 0, -1}, 1'609'344, 3'600'000}},
    {"Hz", {{0, 0, -1}, 1, 1}},
    {"N", {{1, 1, -2}, 1, 1}},
    {"kN", {{1, 1, -2}, 1000, 1}},
    {"Pa", {{-1, 1, -2}, 1, 1}},
    {"bar", {{-1, 1, -2}, 1e5, 1}},
    {"J", {{2, 1, -2}, 1, 1}},
    {"kWh", {{2, 1, -2}, 3.6e6, 1}},
    {"W", {{2, 1, -3}, 1, 1}},
    {"kW", {{2, 1, -3}, 1000, 1}},
    {"MW", {{2, 1, -3}, 1e6, 1}},
    {"V", {{2, 1, -3, -1}, 1, 1}},
    {"kV", {{2, 1, -3, -1}, 1000, 1}},
    {"deg", {{0, 0, 0, 0, 0, 0, 0, 1}, std::numbers::pi, 180}},
    {"%", {{}, 1, 100}},
    {"permil", {{}, 1, 1000}},
    {"\xE2\x80\xB0", {{}, 1, 1000}},
};

bool multiply(unit_info& product, std::string_view term, int sign) {
    constexpr int greatest_power = 32;
    int power = 1;
    if (const std::size_t caret = term.find('^'); caret != std::string_view::npos) {
        if (!read_only_number(term.substr(caret + 1), power) || power < -greatest_power || power > greatest_power)
            return false;
        term = term.substr(0, caret);
    }
    power *= sign;
    unit_info factor{{}, 1, 1};
    if (const auto* named = std::ranges::find(named_units, term, &named_unit::symbol); named != std::end(named_units))
        factor = named->unit;
    else if (!read_only_number(term, factor.numerator) || factor.numerator <= 0)
        return false;
    for (std::size_t i = 0; i < base_count; ++i) {
        const int sum = product.powers[i] + factor.powers[i] * power;
        if (std::abs(sum) > greatest_power) return false;
        product.powers[i] = static_cast<std::int8_t>(sum);
    }
    if (power < 0) std::swap(factor.numerator, factor.denominator);
    for (int i = 0; i < std::abs(power); ++i) {
        product.numerator *= factor.numerator;
        product.denominator *= factor.denominator;
    }
    return std::isnormal(product.numerator) && std::isnormal(product.denominator);
}

std::string shortest_digits(double number) {
    char digits[32];
    return {digits, std::to_chars(digits, std::end(digits), number).ptr};
}

} // namespace

std::optional<unit_info> parse_unit(std::string_view text) {
    unit_info product{{}, 1, 1};
    if (text.empty()) return product;
    // A number alone is no unit: "1 000" must not be read as one times zero, nor "1 500" as 500.
    if (text.front() >= '.' && text.front() <= '9' && !text.starts_with("1/") && !text.starts_with("1*")) return {};
    for (int sign = 1;;) {
        const std::size_t end = text.find_first_of("*/");
        if (!multiply(product, trimmed(text.substr(0, end)), sign)) return {};
        if (end == std::string_view::npos) return product;
        sign = text[end] == '/' ? -1 : 1;
        text.remove_prefix(end + 1);
    }
}

std::string unit_symbol(const unit_info& unit) {
    for (const named_unit& named : named_units)
        if (same_unit(named.unit, unit)) return std::string{named.symbol};
    std::string above;
    std::string below;
    for (std::size_t i = 0; i < base_count; ++i) {
        const int power = std::abs(unit.powers[i]);
        if (power == 0) continue;
        std::string& side = unit.powers[i] > 0 ? above : below;
        side.append(unit.powers[i] > 0 ? "*" : "/").append(named_units[i].symbol);
        if (power > 1) side.append("^").append(std::to_string(power));
    }
    above = above.empty() ? "1" : above.substr(1);
    if (unit.numerator != 1) below.append("*").append(shortest_digits(unit.numerator));
    if (unit.denominator != 1) below.append("/").append(shortest_digits(unit.denominator));
    return above == "1" && below.empty() ? "" : above + below;
}

bool same_dimension(const unit_info& a, const unit_info& b) noexcept { return std::ranges::equal(a.powers, b.powers); }

bool same_unit(const unit_info& a, const unit_info& b) noexcept {
    return same_dimension(a, b) && std::abs(convert(1, a, b) - 1) < 1e-14;
}

double convert(double value, const unit_info& from, const unit_info& to) noexcept {
    return value * (from.numerator * to.denominator) / (from.denominator * to.numerator);
}

} // namespace takt::detail
