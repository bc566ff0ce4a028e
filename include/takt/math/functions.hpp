#pragma once

/// Elementary functions that give the same bits on every platform, which those of `<cmath>` do not. They are compiled
/// into the library, so the caller's flags cannot change them, and they never set `errno`.
///
/// Each result is within 0.501 units in the last place (ulp) of the true value, for every argument. Zeros, infinities
/// and arguments outside the domain give what the C standard asks for, and every NaN is the same quiet NaN.
/// `std::sqrt`, `abs`, `floor`, `ceil`, `round` and `fmod` are exactly specified and need no counterpart.
namespace takt::math {

/// The float nearest to pi.
inline constexpr float pi = 3.14159265358979323846F;

/// The sine of an angle of any size.
[[nodiscard]] float sin(float radians) noexcept;
/// The cosine of an angle of any size.
[[nodiscard]] float cos(float radians) noexcept;
/// The tangent of an angle of any size.
[[nodiscard]] float tan(float radians) noexcept;

/// In [-pi/2, pi/2]; NaN outside [-1, 1].
[[nodiscard]] float asin(float x) noexcept;
/// In [0, pi]; NaN outside [-1, 1].
[[nodiscard]] float acos(float x) noexcept;
/// The angle of the point (x, y), in [-pi, pi].
[[nodiscard]] float atan2(float y, float x) noexcept;

/// e to the power of `x`.
[[nodiscard]] float exp(float x) noexcept;
/// The natural logarithm: minus infinity at zero, NaN below.
[[nodiscard]] float log(float x) noexcept;
/// NaN for a negative base with an exponent that is not whole.
[[nodiscard]] float pow(float base, float exponent) noexcept;

} // namespace takt::math
