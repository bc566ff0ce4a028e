#pragma once

#include <takt/math/detail/entries.hpp>

/// Elementary functions that give the same bits on every platform, which those of `<cmath>` do not. The caller's flags
/// cannot change them, they never set `errno`, and a loop that calls them can be vectorised.
///
/// Each result is within 0.501 units in the last place (ulp) of the true value, for every argument. Zeros, infinities
/// and arguments outside the domain give what the C standard asks for, and every NaN is the same quiet NaN.
/// `std::abs`, `floor`, `ceil`, `round` and `fmod` are exactly specified and need no counterpart.
namespace takt::math {

/// The float nearest to pi.
inline constexpr float pi = 3.14159265358979323846F;

/// The sine of an angle of any size.
[[nodiscard]] TAKT_DETAIL_INLINE float sin(float radians) noexcept { return TAKT_DETAIL_MATH(sin)(radians); }
/// The cosine of an angle of any size.
[[nodiscard]] TAKT_DETAIL_INLINE float cos(float radians) noexcept { return TAKT_DETAIL_MATH(cos)(radians); }
/// The tangent of an angle of any size.
[[nodiscard]] TAKT_DETAIL_INLINE float tan(float radians) noexcept { return TAKT_DETAIL_MATH(tan)(radians); }

/// In [-pi/2, pi/2]; NaN outside [-1, 1].
[[nodiscard]] TAKT_DETAIL_INLINE float asin(float x) noexcept { return TAKT_DETAIL_MATH(asin)(x); }
/// In [0, pi]; NaN outside [-1, 1].
[[nodiscard]] TAKT_DETAIL_INLINE float acos(float x) noexcept { return TAKT_DETAIL_MATH(acos)(x); }
/// The angle of the point (x, y), in [-pi, pi].
[[nodiscard]] TAKT_DETAIL_INLINE float atan2(float y, float x) noexcept { return TAKT_DETAIL_MATH(atan2)(y, x); }

/// e to the power of `x`.
[[nodiscard]] TAKT_DETAIL_INLINE float exp(float x) noexcept { return TAKT_DETAIL_MATH(exp)(x); }
/// The natural logarithm: minus infinity at zero, NaN below.
[[nodiscard]] TAKT_DETAIL_INLINE float log(float x) noexcept { return TAKT_DETAIL_MATH(log)(x); }
/// NaN for a negative base with an exponent that is not whole.
[[nodiscard]] TAKT_DETAIL_INLINE float pow(float base, float exponent) noexcept {
    return TAKT_DETAIL_MATH(pow)(base, exponent);
}

/// `std::sqrt` to the bit, also in its NaNs, but without the `errno` that keeps a loop from being vectorised.
template <class = void> // so that a plain `sqrt(x)` after `using namespace takt::math` is not ambiguous
[[nodiscard]] TAKT_DETAIL_INLINE float sqrt(float x) noexcept {
    return TAKT_DETAIL_SQRT(x);
}

} // namespace takt::math
