// Or else GCC would make vector versions of its own from these definitions.
#define TAKT_DETAIL_DEFINES_MATH

#include "precision.hpp"

#include <takt/math/detail/entries.hpp>
#include <takt/math/detail/scalar.hpp>

#include <cmath>
#include <limits>

namespace takt::math::detail {
namespace {

// A call cannot share its work with another, so the usual angles take a shorter way than that of inline code.
bool is_usual_angle(float radians) noexcept {
    return std::fabs(radians) >= static_cast<float>(least_normal) &&
           std::fabs(radians) < static_cast<float>(large_angle);
}

// `sin_of`, with the one series that the quadrant needs.
float quick_sin(float radians, std::uint64_t quarter_turns) noexcept {
    static constexpr double rest_times[] = {1, 0, -1, 0};
    const reduced_angle<double> angle = reduce_small<double>(radians);
    const std::uint64_t quadrant = angle.quadrant + quarter_turns;
    const double factor = angle.rest * rest_times[quadrant % 4] + rest_times[(quadrant + 3) % 4];
    return static_cast<float>(factor * wave_series(angle.rest, wave_terms[quadrant % 2]));
}

} // namespace
} // namespace takt::math::detail

using namespace takt::math::detail;

float takt_detail_sin(float radians) noexcept {
    return is_usual_angle(radians) ? quick_sin(radians, 0) : scalar::sin(radians);
}
float takt_detail_cos(float radians) noexcept {
    return is_usual_angle(radians) ? quick_sin(radians, 1) : scalar::cos(radians);
}
float takt_detail_tan(float radians) noexcept {
    return is_usual_angle(radians) ? static_cast<float>(tan_of(reduce_small<double>(radians))) : scalar::tan(radians);
}
float takt_detail_asin(float x) noexcept { return scalar::asin(x); }
float takt_detail_acos(float x) noexcept { return scalar::acos(x); }
float takt_detail_atan2(float y, float x) noexcept { return scalar::atan2(y, x); }
float takt_detail_exp(float x) noexcept { return scalar::exp(x); }
float takt_detail_log(float x) noexcept { return scalar::log(x); }
float takt_detail_pow(float base, float exponent) noexcept { return scalar::pow(base, exponent); }

// Zero times infinity is the processor's own NaN, which the instruction gives where it is inlined.
float takt_detail_sqrt(float x) noexcept {
    return x < 0 ? x * 0 * std::numeric_limits<float>::infinity() : std::sqrt(x);
}
