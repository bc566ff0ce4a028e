#include <takt/math/functions.hpp>

#include "precision.hpp"

#include <numbers>

namespace takt::math {
namespace {

using detail::narrow;
using detail::polynomial;
using detail::widen;

constexpr double half_pi = std::numbers::pi / 2;

/// An angle as `quadrant * pi/2 + rest`, with |rest| <= pi/4.
struct reduced_angle {
    std::uint32_t quadrant;
    double rest;
};

// Payne and Hanek's method. The float is m * 2^e, so the bits of 2/pi above 2^(1-e) only add whole turns.
// The next 96 are multiplied by m in integers.
reduced_angle reduce_large(float radians) noexcept {
    static constexpr std::uint64_t two_over_pi[] = {0,          0xa2f9836e, 0x4e441529, 0xfc2757d1,
                                                    0xf534ddc0, 0xdb629599, 0x3c439041, 0xfe5163ab};
    constexpr std::uint64_t low_half = 0xffffffff;
    const auto bits = std::bit_cast<std::uint32_t>(radians);
    const std::uint64_t mantissa = (bits & 0x7fffffU) | 0x800000U;
    const std::uint32_t first_bit = ((bits >> 23U) & 0xffU) - 120;
    const auto window = [first_bit](std::uint32_t word) {
        const std::uint64_t* at = two_over_pi + first_bit / 32 + word;
        return (((at[0] << 32U) | at[1]) >> (32 - first_bit % 32)) & low_half;
    };
    const std::uint64_t low = mantissa * window(2);
    const std::uint64_t middle = mantissa * window(1) + (low >> 32U);
    const std::uint64_t high = mantissa * window(0) + (middle >> 32U);
    const std::uint64_t quarters = (high << 32U) | (middle & low_half); // 62 bits after the point
    const std::uint64_t quadrant = (quarters + (std::uint64_t{1} << 61U)) >> 62U;
    const auto fraction = static_cast<std::int64_t>(quarters - (quadrant << 62U));
    const double rest =
        (static_cast<double>(fraction) + static_cast<double>(low & low_half) * 0x1p-32) * (0x1p-62 * half_pi);
    if (std::signbit(radians)) return {0U - static_cast<std::uint32_t>(quadrant), -rest};
    return {static_cast<std::uint32_t>(quadrant), rest};
}

reduced_angle reduce(float radians) noexcept {
    const double x = widen(radians);
    if (!(std::fabs(x) < 0x1p20)) [[unlikely]] {
        if (std::isfinite(x)) return reduce_large(radians);
        return {0, std::numeric_limits<double>::quiet_NaN()};
    }
    // The head has 33 bits and the count at most 20, so their product is exact.
    constexpr double head = 0x1.921fb544p0;
    constexpr double tail = 0x1.0b4611a626331p-34;
    const double count = detail::nearest_integer(x * (2 / std::numbers::pi));
    return {static_cast<std::uint32_t>(static_cast<std::int32_t>(count)), (x - count * head) - count * tail};
}

double sin_series(double x) noexcept {
    static constexpr double terms[] = {1,           -1. / 6,         1. / 120,         -1. / 5040,
                                       1. / 362880, -1. / 39916800., 1. / 6227020800., -1. / 1307674368000.};
    return x * polynomial(x * x, terms);
}

double cos_series(double x) noexcept {
    static constexpr double terms[] = {1,          -1. / 2,       1. / 24,         -1. / 720,
                                       1. / 40320, -1. / 3628800, 1. / 479001600., -1. / 87178291200.};
    return polynomial(x * x, terms);
}

float sin_of(std::uint32_t quadrant, double rest) noexcept {
    const double size = (quadrant & 1U) != 0 ? cos_series(rest) : sin_series(rest);
    return narrow((quadrant & 2U) != 0 ? -size : size);
}

// For 0 <= x <= 1: atan x = atan c + atan((x - c) / (1 + x c)), with c the nearest quarter.
double atan_to_one(double x) noexcept {
    static constexpr double at_quarters[] = {0, 0.24497866312686414, 0.4636476090008061, 0.6435011087932844,
                                             half_pi / 2};
    static constexpr double terms[] = {1, -1. / 3, 1. / 5, -1. / 7, 1. / 9, -1. / 11};
    const double quarters = detail::nearest_integer(x * 4);
    const double rest = (x - quarters / 4) / (1 + x * (quarters / 4));
    return at_quarters[static_cast<int>(quarters)] + rest * polynomial(rest * rest, terms);
}

float angle_of(double y, double x) noexcept {
    if (std::isnan(x) || std::isnan(y)) return detail::not_a_number;
    const double up = std::fabs(y);
    const double across = std::fabs(x);
    double angle = 0;
    if (up > across)
        angle = half_pi - atan_to_one(across / up);
    else if (up < across)
        angle = atan_to_one(up / across);
    else if (up != 0)
        angle = half_pi / 2;
    return narrow(std::copysign(std::signbit(x) ? std::numbers::pi - angle : angle, y));
}

// The other side of a right triangle whose hypotenuse is 1.
double other_side(double x) noexcept {
    return std::fabs(x) <= 1 ? std::sqrt((1 - x) * (1 + x)) : std::numeric_limits<double>::quiet_NaN();
}

} // namespace

float sin(float radians) noexcept {
    const auto [quadrant, rest] = reduce(radians);
    return sin_of(quadrant, rest);
}

float cos(float radians) noexcept {
    const auto [quadrant, rest] = reduce(radians);
    return sin_of(quadrant + 1, rest);
}

float tan(float radians) noexcept {
    const auto [quadrant, rest] = reduce(radians);
    const double sine = sin_series(rest);
    const double cosine = cos_series(rest);
    return narrow((quadrant & 1U) != 0 ? -cosine / sine : sine / cosine);
}

float asin(float x) noexcept { return angle_of(widen(x), other_side(widen(x))); }

float acos(float x) noexcept { return angle_of(other_side(widen(x)), widen(x)); }

float atan2(float y, float x) noexcept { return angle_of(widen(y), widen(x)); }

} // namespace takt::math
