#pragma once

#include <bit>
#include <cfloat>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>

static_assert(std::numeric_limits<double>::is_iec559 && FLT_EVAL_METHOD == 0,
              "Takt's math needs IEEE 754 without excess precision: on 32-bit x86, build with -msse2 -mfpmath=sse");
#if defined(__FAST_MATH__)
#error "The files of src/math must be compiled without -ffast-math"
#endif

// Each function works in double to a relative error below 2^-36, which is 1/4096 of a float's last place, and rounds
// once. The series are plain Taylor series, cut off where the next term is below that.
namespace takt::math::detail {

inline constexpr double infinity = std::numeric_limits<double>::infinity();
inline constexpr float not_a_number = std::bit_cast<float>(0x7fc00000U);
inline constexpr std::uint32_t sign_bit = 0x80000000U;

// Linking a program with -ffast-math makes the processor flush subnormal floats, so these two convert them by hand.
inline double widen(float x) noexcept {
    const auto bits = std::bit_cast<std::uint32_t>(x);
    if ((bits & 0x7f800000U) != 0) [[likely]]
        return static_cast<double>(x);
    const double size = static_cast<double>(bits & ~sign_bit) * 0x1p-149;
    return (bits & sign_bit) != 0 ? -size : size;
}

inline float narrow(double x) noexcept {
    if (std::fabs(x) >= 0x1p-126) [[likely]]
        return static_cast<float>(x);
    if (std::isnan(x)) return not_a_number;
    // Doubles from 2^-97 lie 2^-149 apart, so the sum is rounded as a subnormal float would be.
    const auto size = static_cast<std::uint32_t>(std::bit_cast<std::uint64_t>(std::fabs(x) + 0x1p-97));
    return std::bit_cast<float>(size | (std::signbit(x) ? sign_bit : 0U));
}

/// For |x| < 2^51.
inline double nearest_integer(double x) noexcept { return (x + 0x1.8p52) - 0x1.8p52; }

/// terms[0] + terms[1] x + ..., as an even and an odd chain that the processor runs side by side.
template <std::size_t Count>
double polynomial(double x, const double (&terms)[Count]) noexcept {
    static_assert(Count % 2 == 0);
    const double square = x * x;
    double even = terms[Count - 2];
    double odd = terms[Count - 1];
    for (std::size_t i = Count - 2; i > 0; i -= 2) {
        even = even * square + terms[i - 2];
        odd = odd * square + terms[i - 1];
    }
    return even + x * odd;
}

} // namespace takt::math::detail
