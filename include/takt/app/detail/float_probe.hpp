#pragma once

#include <cstdint>

// Finds out how a translation unit does floating point, by computing with it.
// Each system is probed where it was compiled; `check_floats`, replays and rollback read the result.
namespace takt::detail {

/// Departures from plain IEEE 754 arithmetic, as bits. Replays and peer messages hold these numbers.
enum float_fault : std::uint8_t {
    fast_math = 1,
    contraction = 2,
    flushed_denormals = 4,
    directed_rounding = 8,
    all_float_faults = 15,
};

/// What the compiler does to the arithmetic of the calling file. Each file has a copy of its own, with that file's
/// flags. It tries the sums because several of those flags define no macro.
static inline unsigned float_faults_here() noexcept {
    const volatile float inputs[] = {1 + 0x1p-12F, -1 - 0x1p-11F, 5, 3};
    const float factor = inputs[0];
    const float five = inputs[2];
    const volatile float product_error = factor * factor + inputs[1];
    const volatile float absorbed = (five + 0x1p30F) - 0x1p30F;
    const volatile float by_constant = five / 3;
    const volatile float by_variable = inputs[2] / inputs[3];

    unsigned found = product_error == 0x1p-24F ? unsigned{contraction} : 0U;
    if (absorbed == five || by_constant != by_variable) found |= fast_math;
#if defined(__FAST_MATH__) || defined(_M_FP_FAST) || defined(__NO_SIGNED_ZEROS__) ||                                   \
    (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__)
    found |= fast_math;
#endif
    return found;
}

} // namespace takt::detail
