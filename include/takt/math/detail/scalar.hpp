#pragma once

#include <takt/math/detail/series.hpp>

// Each function of `takt::math` for every argument: the series, and the special cases around them.
// The library compiles it. So does a user's file where functions.hpp finds that safe.
namespace takt::math::detail {

inline constexpr float not_a_number = __builtin_bit_cast(float, 0x7fc00000U);
inline constexpr std::uint32_t sign_bit = 0x80000000U;
inline constexpr std::uint32_t exponent_bits = 0x7f800000U;
inline constexpr double least_normal = 0x1p-126;

// Linking a program with -ffast-math makes the processor flush subnormal floats, so these two convert them by hand.
TAKT_DETAIL_INLINE double widen(float x) noexcept {
    const auto bits = __builtin_bit_cast(std::uint32_t, x);
    if ((bits & exponent_bits) != 0) [[likely]]
        return static_cast<double>(x);
    const double size = static_cast<double>(static_cast<std::int32_t>(bits & ~sign_bit)) * 0x1p-149;
    return (bits & sign_bit) != 0 ? -size : size;
}

TAKT_DETAIL_INLINE float narrow(double x) noexcept {
    if (magnitude(x) >= least_normal) [[likely]]
        return static_cast<float>(x);
    if (!(magnitude(x) < least_normal)) return not_a_number;
    // Doubles from 2^-97 lie 2^-149 apart, so the sum is rounded as a subnormal float would be.
    const auto size = static_cast<std::uint32_t>(to_bits(magnitude(x) + 0x1p-97));
    return __builtin_bit_cast(float, size | (static_cast<std::uint32_t>(to_bits(x) >> 32U) & sign_bit));
}

/// For each exponent field of a float, the 96 bits of 2/pi that start where its whole turns end.
struct pi_windows {
    constexpr pi_windows() noexcept {
        constexpr std::uint64_t two_over_pi[] = {0,          0xa2f9836e, 0x4e441529, 0xfc2757d1,
                                                 0xf534ddc0, 0xdb629599, 0x3c439041, 0xfe5163ab};
        for (std::size_t bit = 0; bit != 256 - 120; ++bit) {
            for (std::size_t word = 0; word != 3; ++word) {
                const std::uint64_t* const from = two_over_pi + bit / 32 + word;
                at[bit + 120][word] = static_cast<std::uint32_t>((from[0] << 32U | from[1]) >> (32 - bit % 32));
            }
        }
    }
    std::uint32_t at[256][3] = {};
};
inline constexpr pi_windows windows;

/// `unit` times a number below 2^32: exactly, and with instructions that every vector unit has.
TAKT_DETAIL_INLINE double in_units(std::uint64_t count, double unit, double less = 0) noexcept {
    return from_bits<double>(to_bits(unit * 0x1p52) | count) - (unit * 0x1p52 + less);
}

/// Payne and Hanek's method, from `large_angle` on. The float is m * 2^e, so the bits of 2/pi above 2^(1-e) only add
/// whole turns. The next 96 are multiplied by m in integers.
TAKT_DETAIL_INLINE reduced_angle<double> reduce_large(std::uint32_t bits) noexcept {
    constexpr std::uint64_t low_half = 0xffffffff;
    const std::uint64_t mantissa = (bits & 0x7fffffU) | 0x800000U;
    const std::uint32_t* const window = windows.at[bits >> 23U];
    const std::uint64_t low = mantissa * window[2];
    const std::uint64_t quarters = (mantissa * window[0] << 32U) + mantissa * window[1] + (low >> 32U);
    const std::uint64_t rounded = quarters + (std::uint64_t{1} << 61U); // 62 bits after the point
    const double fraction = in_units(rounded << 2U >> 34U, 0x1p32, 0x1p61) + in_units(rounded & low_half, 1);
    return {rounded >> 62U, (fraction + in_units(low & low_half, 0x1p-32)) * (0x1p-62 * half_pi)};
}

/// Of the size of a finite angle. Both ways are worked out, since Clang vectorises no loop that reads a table under a
/// condition.
TAKT_DETAIL_INLINE reduced_angle<double> reduce(float radians) noexcept {
    const std::uint32_t bits = __builtin_bit_cast(std::uint32_t, radians) & ~sign_bit;
    const auto x = static_cast<double>(__builtin_bit_cast(float, bits));
    const reduced_angle<double> direct = reduce_small(x);
    const reduced_angle<double> exact = reduce_large(bits);
    const std::uint64_t is_small = (to_bits(x) - to_bits(large_angle)) >> 63U;
    return {exact.quadrant ^ ((direct.quadrant ^ exact.quadrant) & (0 - is_small)),
            odd_or_even(is_small, direct.rest, exact.rest)};
}

/// Finishes a function of an angle, from its result for the angle's size. A subnormal angle may have been flushed.
template <bool Odd>
TAKT_DETAIL_INLINE float for_angle(float radians, double of_size) noexcept {
    const auto bits = __builtin_bit_cast(std::uint32_t, radians);
    auto result = __builtin_bit_cast(std::uint32_t, static_cast<float>(of_size));
    if constexpr (Odd)
        result = (result ^ (bits & sign_bit)) | (bits & (0U - std::uint32_t{(bits & exponent_bits) == 0}));
    const std::uint32_t finite = 0U - std::uint32_t{(bits & exponent_bits) != exponent_bits};
    return __builtin_bit_cast(float, (result & finite) | (__builtin_bit_cast(std::uint32_t, not_a_number) & ~finite));
}

TAKT_DETAIL_INLINE double wide_exp(double x) noexcept {
    if (magnitude(x) < large_exponent) [[likely]]
        return exp_series(x);
    return x > 0 ? infinity : x < 0 ? 0 : x;
}

TAKT_DETAIL_INLINE double wide_log(double x) noexcept {
    if (x > 0 && x < infinity) [[likely]]
        return log_series(x);
    return x == 0 ? -infinity : x > 0 ? x : wide_nan;
}

namespace scalar {

TAKT_DETAIL_INLINE float sin(float radians) noexcept { return for_angle<true>(radians, sin_of(reduce(radians))); }
TAKT_DETAIL_INLINE float cos(float radians) noexcept { return for_angle<false>(radians, cos_of(reduce(radians))); }
TAKT_DETAIL_INLINE float tan(float radians) noexcept { return for_angle<true>(radians, tan_of(reduce(radians))); }
TAKT_DETAIL_INLINE float asin(float x) noexcept { return narrow(angle_of(widen(x), other_side(widen(x)))); }
TAKT_DETAIL_INLINE float acos(float x) noexcept { return narrow(angle_of(other_side(widen(x)), widen(x))); }
TAKT_DETAIL_INLINE float atan2(float y, float x) noexcept { return narrow(angle_of(widen(y), widen(x))); }
TAKT_DETAIL_INLINE float exp(float x) noexcept { return narrow(wide_exp(widen(x))); }
TAKT_DETAIL_INLINE float log(float x) noexcept { return narrow(wide_log(widen(x))); }

TAKT_DETAIL_INLINE float pow(float base, float exponent) noexcept {
    const double x = widen(base);
    const double y = widen(exponent);
    if (y == 0 || x == 1 || (x == -1 && magnitude(y) == infinity)) return 1;
    double size = wide_exp(y * wide_log(magnitude(x)));
    if ((to_bits(x) & wide_sign) != 0 && magnitude(y) < 0x1p24) { // larger floats are all even
        if (nearest_integer(y) == y)
            size = odd_or_even(to_bits(y + rounder), -size, size);
        else if (x != 0 && x != -infinity)
            size = wide_nan;
    }
    return narrow(size);
}

} // namespace scalar
} // namespace takt::math::detail
