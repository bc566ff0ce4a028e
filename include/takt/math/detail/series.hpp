#pragma once

#include <takt/base/detail/config.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>

#ifndef __GNUC__
#include <cmath>
#endif

// The arithmetic of `takt::math` for ordinary arguments, without a branch. `Real` is a double or a vector of doubles.
// scalar.hpp adds the special cases, and src/math/lanes.hpp runs it on vectors.
//
// Each function works in double to a relative error below 2^-36, which is 1/4096 of a float's last place, and is
// rounded once. The series are plain Taylor series, cut off where the next term is below that. The order of the
// operations decides results, so it is fixed for good.
namespace takt::math::detail {

inline constexpr double wide_pi = 0x1.921fb54442d18p1;
inline constexpr double half_pi = wide_pi / 2;
inline constexpr double ln_2 = 0x1.62e42fefa39efp-1;
inline constexpr double infinity = __builtin_bit_cast(double, 0x7ff0000000000000ULL);
inline constexpr double wide_nan = __builtin_bit_cast(double, 0x7ff8000000000000ULL);
inline constexpr std::uint64_t wide_sign = std::uint64_t{1} << 63U;
/// Adding it to a number below 2^51 rounds that to a whole one, which is then in the low bits of the sum.
inline constexpr double rounder = 0x1.8p52;
/// From here on an angle needs more bits of pi than `reduce_small` has.
inline constexpr double large_angle = 0x1p20;
/// From here on no float can hold `exp` of either sign.
inline constexpr double large_exponent = 128;

template <class T, std::size_t Lanes>
struct vector_of {
#ifdef __GNUC__
    using type [[gnu::vector_size(sizeof(T) * Lanes)]] = T;
#endif
};
template <class T>
struct vector_of<T, 1> {
    using type = T;
};
template <class Real>
using bits_for = typename vector_of<std::uint64_t, sizeof(Real) / sizeof(double)>::type;

template <class Real>
TAKT_DETAIL_INLINE bits_for<Real> to_bits(Real x) noexcept {
    return __builtin_bit_cast(bits_for<Real>, x);
}
template <class Real>
TAKT_DETAIL_INLINE Real from_bits(bits_for<Real> bits) noexcept {
    return __builtin_bit_cast(Real, bits);
}
/// In every lane.
template <class Real>
TAKT_DETAIL_INLINE Real all(double x) noexcept {
    return from_bits<Real>(bits_for<Real>{} | to_bits(x));
}

template <class Real>
TAKT_DETAIL_INLINE Real magnitude(Real x) noexcept {
#ifdef __GNUC__
    if constexpr (std::is_same_v<Real, double>) return __builtin_fabs(x);
#endif
    return from_bits<Real>(to_bits(x) & ~wide_sign);
}

/// Goes by the lowest bit of `which`. Compilers would make a branch of `?:`, and quadrants cannot be predicted.
template <class Real>
TAKT_DETAIL_INLINE Real odd_or_even(bits_for<Real> which, Real odd, Real even) noexcept {
    return from_bits<Real>(to_bits(even) ^ ((to_bits(odd) ^ to_bits(even)) & (0 - (which & 1U))));
}

/// Of a number that is not negative.
template <class Real>
TAKT_DETAIL_INLINE Real root(Real x) noexcept {
#if defined(__clang__) && __clang_major__ >= 18
    return __builtin_elementwise_sqrt(x);
#elif defined(__GNUC__)
    if constexpr (std::is_same_v<Real, double>) {
        return __builtin_sqrt(x);
    } else {
        for (std::size_t i = 0; i != sizeof(Real) / sizeof(double); ++i) x[i] = __builtin_sqrt(x[i]);
        return x;
    }
#else
    return std::sqrt(x);
#endif
}

template <class Real>
TAKT_DETAIL_INLINE Real nearest_integer(Real x) noexcept {
    return (x + rounder) - rounder;
}

/// Every second term, from the lowest.
template <class Real, class... Higher>
TAKT_DETAIL_INLINE Real chain([[maybe_unused]] Real square, double term, Higher... higher) noexcept {
    if constexpr (sizeof...(Higher) == 0)
        return all<Real>(term);
    else
        return chain(square, higher...) * square + term;
}

// Each polynomial is an even and an odd chain, which the processor runs side by side.

/// Those of sin(x) / x, then those of cos(x).
inline constexpr double wave_terms[2][8] = {
    {1, -1. / 6, 1. / 120, -1. / 5040, 1. / 362880, -1. / 39916800., 1. / 6227020800., -1. / 1307674368000.},
    {1, -1. / 2, 1. / 24, -1. / 720, 1. / 40320, -1. / 3628800, 1. / 479001600., -1. / 87178291200.}};

template <class Real>
TAKT_DETAIL_INLINE Real wave_series(Real x, const double (&terms)[8]) noexcept {
    const Real square = x * x;
    const Real fourth = square * square;
    return chain(fourth, terms[0], terms[2], terms[4], terms[6]) +
           square * chain(fourth, terms[1], terms[3], terms[5], terms[7]);
}

template <class Real>
TAKT_DETAIL_INLINE Real sin_series(Real x) noexcept {
    return x * wave_series(x, wave_terms[0]);
}

template <class Real>
TAKT_DETAIL_INLINE Real cos_series(Real x) noexcept {
    return wave_series(x, wave_terms[1]);
}

/// An angle as `quadrant * pi/2 + rest`, with |rest| <= pi/4. Only the two lowest bits of the quadrant count.
template <class Real>
struct reduced_angle {
    bits_for<Real> quadrant;
    Real rest;
};

/// Cody and Waite's method. The head of pi/2 has 33 bits and the count at most 20, so their product is exact.
template <class Real>
TAKT_DETAIL_INLINE reduced_angle<Real> reduce_small(Real x) noexcept {
    constexpr double head = 0x1.921fb544p0;
    constexpr double tail = 0x1.0b4611a626331p-34;
    const Real shifted = x * (2 / wide_pi) + rounder;
    const Real count = shifted - rounder;
    return {to_bits(shifted), (x - count * head) - count * tail};
}

template <class Real>
TAKT_DETAIL_INLINE Real sin_of(const reduced_angle<Real>& angle) noexcept {
    const Real size = odd_or_even(angle.quadrant, cos_series(angle.rest), sin_series(angle.rest));
    return from_bits<Real>(to_bits(size) ^ ((angle.quadrant << 62U) & wide_sign));
}

template <class Real>
TAKT_DETAIL_INLINE Real cos_of(const reduced_angle<Real>& angle) noexcept {
    return sin_of<Real>({angle.quadrant + 1, angle.rest});
}

template <class Real>
TAKT_DETAIL_INLINE Real tan_of(const reduced_angle<Real>& angle) noexcept {
    const Real sine = sin_series(angle.rest);
    const Real cosine = cos_series(angle.rest);
    return odd_or_even(angle.quadrant, -cosine, sine) / odd_or_even(angle.quadrant, sine, cosine);
}

inline constexpr double atan_of_quarters[8] = {0, 0.24497866312686414, 0.4636476090008061, 0.6435011087932844,
                                               half_pi / 2};

/// For 0 <= x <= 1: atan x = atan c + atan((x - c) / (1 + x c)), with c the nearest quarter.
template <class Real>
TAKT_DETAIL_INLINE Real atan_to_one(Real x) noexcept {
    const Real shifted = x * 4 + rounder;
    const Real quarter = (shifted - rounder) / 4;
    Real at_quarter{};
    if constexpr (std::is_same_v<Real, double>) {
        at_quarter = atan_of_quarters[to_bits(shifted) & 7U];
    } else {
        for (int count = 1; count != 5; ++count)
            at_quarter = quarter == count / 4. ? all<Real>(atan_of_quarters[count]) : at_quarter;
    }
    const Real rest = (x - quarter) / (1 + x * quarter);
    const Real square = rest * rest;
    const Real fourth = square * square;
    return at_quarter + rest * (chain(fourth, 1., 1. / 5, 1. / 9) + square * chain(fourth, -1. / 3, -1. / 7, -1. / 11));
}

/// For any arguments.
template <class Real>
TAKT_DETAIL_INLINE Real angle_of(Real y, Real x) noexcept {
    const Real up = magnitude(y);
    const Real across = magnitude(x);
    const Real ratio = (across < up ? across : up) / (up > across ? up : across);
    // Two zeros or two infinities have no ratio.
    const Real flat = atan_to_one(up == across ? (up == 0 ? all<Real>(0) : all<Real>(1)) : ratio);
    const Real acute = odd_or_even((to_bits(across) - to_bits(up)) >> 63U, half_pi - flat, flat);
    const Real size = odd_or_even(to_bits(x) >> 63U, wide_pi - acute, acute);
    return from_bits<Real>(to_bits(size) | (to_bits(y) & wide_sign));
}

/// The other side of a right triangle whose hypotenuse is 1. NaN if there is none.
template <class Real>
TAKT_DETAIL_INLINE Real other_side(Real x) noexcept {
    return root(magnitude(x) <= 1 ? (1 - x) * (1 + x) : all<Real>(wide_nan));
}

/// Below `large_exponent`: e^x = 2^k * e^r with |r| <= ln(2)/2.
template <class Real>
TAKT_DETAIL_INLINE Real exp_series(Real x) noexcept {
    const Real shifted = x * 0x1.71547652b82fep0 + rounder;
    const Real rest = x - (shifted - rounder) * ln_2;
    const Real square = rest * rest;
    return from_bits<Real>((to_bits(shifted) + 1023) << 52U) *
           (chain(square, 1., 1. / 2, 1. / 24, 1. / 720, 1. / 40320, 1. / 3628800) +
            rest * chain(square, 1., 1. / 6, 1. / 120, 1. / 5040, 1. / 362880, 1. / 39916800));
}

/// For a finite x above zero: ln(2^k * m) = k ln 2 + 2 atanh((m - 1) / (m + 1)) with m within a factor sqrt(2) of 1.
/// The series is good to 2^-44, because pow multiplies its error by up to 104.
template <class Real>
TAKT_DETAIL_INLINE Real log_series(Real x) noexcept {
    constexpr std::uint64_t bias = 1024;
    const bits_for<Real> twos = ((to_bits(x) + ((bias << 52U) - to_bits(0x1.6a09e667f3bcdp-1))) >> 52U) - bias;
    const Real mantissa = from_bits<Real>(to_bits(x) - (twos << 52U));
    const Real ratio = (mantissa - 1) / (mantissa + 1);
    const Real square = ratio * ratio;
    const Real fourth = square * square;
    return (from_bits<Real>(to_bits(rounder) + twos) - rounder) * ln_2 +
           ratio *
               (chain(fourth, 2., 2. / 5, 2. / 9, 2. / 13) + square * chain(fourth, 2. / 3, 2. / 7, 2. / 11, 2. / 15));
}

} // namespace takt::math::detail
