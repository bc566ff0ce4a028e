#include <takt/math/functions.hpp>

#include "precision.hpp"

#include <numbers>

namespace takt::math {
namespace {

// e^x = 2^k * e^r with |r| <= ln(2)/2. Results that no float can hold are cut short.
double wide_exp(double x) noexcept {
    if (!(std::fabs(x) < 128)) [[unlikely]] {
        if (std::isnan(x)) return x;
        return x > 0 ? detail::infinity : 0;
    }
    static constexpr double terms[] = {1,        1,         1. / 2,     1. / 6,      1. / 24,      1. / 120,
                                       1. / 720, 1. / 5040, 1. / 40320, 1. / 362880, 1. / 3628800, 1. / 39916800};
    const double twos = detail::nearest_integer(x * std::numbers::log2e);
    const auto scale = std::bit_cast<double>(static_cast<std::uint64_t>(static_cast<std::int64_t>(twos) + 1023) << 52U);
    return scale * detail::polynomial(x - twos * std::numbers::ln2, terms);
}

// ln(2^k * m) = k ln 2 + 2 atanh((m - 1) / (m + 1)) with m within a factor sqrt(2) of 1. The series is good to 2^-44,
// because pow multiplies its error by up to 104.
double wide_log(double x) noexcept {
    if (!(x > 0 && x < detail::infinity)) [[unlikely]] {
        if (x == 0) return -detail::infinity;
        return x > 0 ? x : std::numeric_limits<double>::quiet_NaN();
    }
    static constexpr double terms[] = {2, 2. / 3, 2. / 5, 2. / 7, 2. / 9, 2. / 11, 2. / 13, 2. / 15};
    const auto bits = std::bit_cast<std::int64_t>(x);
    const std::int64_t twos = (bits - std::bit_cast<std::int64_t>(std::numbers::sqrt2 / 2)) >> 52U;
    const auto mantissa = std::bit_cast<double>(bits - twos * (std::int64_t{1} << 52U));
    const double ratio = (mantissa - 1) / (mantissa + 1);
    return static_cast<double>(twos) * std::numbers::ln2 + ratio * detail::polynomial(ratio * ratio, terms);
}

} // namespace

float exp(float x) noexcept { return detail::narrow(wide_exp(detail::widen(x))); }

float log(float x) noexcept { return detail::narrow(wide_log(detail::widen(x))); }

float pow(float base, float exponent) noexcept {
    const double x = detail::widen(base);
    const double y = detail::widen(exponent);
    if (y == 0 || x == 1 || (x == -1 && std::isinf(y))) return 1;
    const double size = wide_exp(y * wide_log(std::fabs(x)));
    if (!std::signbit(x) || !(std::fabs(y) < 0x1p24)) return detail::narrow(size); // larger floats are all even
    if (detail::nearest_integer(y) != y) return x == 0 || std::isinf(x) ? detail::narrow(size) : detail::not_a_number;
    return detail::narrow(static_cast<std::int32_t>(y) % 2 != 0 ? -size : size);
}

} // namespace takt::math
