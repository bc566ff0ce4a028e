#pragma once

// Runs the series on vectors. If a lane needs a special case, its whole vector goes to the scalar function.
// It is compiled once for each width, so all of it must depend on `Lanes` or be inlined.

#include "function_list.hpp"
#include "precision.hpp"

#include <takt/math/detail/entries.hpp>
#include <takt/math/detail/scalar.hpp>

namespace takt::math::detail {

template <function Which>
TAKT_DETAIL_INLINE float one_value(float x, [[maybe_unused]] float second) noexcept {
    if constexpr (Which == function::sin) return takt_detail_sin(x);
    if constexpr (Which == function::cos) return takt_detail_cos(x);
    if constexpr (Which == function::tan) return takt_detail_tan(x);
    if constexpr (Which == function::asin) return takt_detail_asin(x);
    if constexpr (Which == function::acos) return takt_detail_acos(x);
    if constexpr (Which == function::exp) return takt_detail_exp(x);
    if constexpr (Which == function::log) return takt_detail_log(x);
    if constexpr (Which == function::atan2) return takt_detail_atan2(x, second);
    if constexpr (Which == function::pow) return takt_detail_pow(x, second);
}

template <std::size_t Lanes>
struct lanes {
#ifdef __GNUC__
    using floats = typename vector_of<float, Lanes>::type;
    using words = typename vector_of<std::uint32_t, Lanes>::type;
    using reals = typename vector_of<double, Lanes>::type;

    /// Of the lanes of a comparison.
    template <class Flags>
    TAKT_DETAIL_INLINE static bool all_hold(Flags holds) noexcept {
#if TAKT_MATH_HAS_AVX2
        using as_floats = typename vector_of<float, sizeof(Flags) / sizeof(float)>::type;
        if constexpr (sizeof(Flags) == 32)
            return __builtin_ia32_movmskps256(reinterpret_cast<as_floats>(holds)) == 0xFF;
        if constexpr (sizeof(Flags) == 16) return __builtin_ia32_movmskps(reinterpret_cast<as_floats>(holds)) == 0xF;
#endif
        bool every = true;
        for (std::size_t i = 0; i != Lanes; ++i) every &= holds[i] != 0;
        return every;
    }

    /// Whether the processor's conversion is right, also if it flushes subnormal floats.
    TAKT_DETAIL_INLINE static bool widens(floats x) noexcept {
        return all_hold((__builtin_bit_cast(words, x) & ~sign_bit) - 1 >= 0x007fffffU);
    }
    TAKT_DETAIL_INLINE static bool narrows(reals x) noexcept {
        return all_hold((magnitude(x) >= least_normal) | (x == 0));
    }

    /// False if `result` is not the answer in every lane.
    template <function Which>
    TAKT_DETAIL_INLINE static bool series(reals x, [[maybe_unused]] reals second, reals& result) noexcept {
        if constexpr (Which <= function::tan) {
            const reduced_angle<reals> angle = reduce_small(x);
            result = Which == function::sin ? sin_of(angle) : Which == function::cos ? cos_of(angle) : tan_of(angle);
            return all_hold(magnitude(x) < large_angle); // no float is near enough to a root for a subnormal result
        } else if constexpr (Which == function::exp) {
            result = exp_series(x);
            return all_hold(magnitude(x) < large_exponent) && narrows(result);
        } else if constexpr (Which == function::log) {
            result = log_series(x);
            return all_hold((x > 0) & (x < infinity));
        } else if constexpr (Which == function::pow) {
            const reals power = second * log_series(x);
            result = exp_series(power);
            return all_hold((x > 0) & (x < infinity) & (magnitude(power) < large_exponent)) && narrows(result);
        } else {
            result = Which == function::asin   ? angle_of(x, other_side(x))
                     : Which == function::acos ? angle_of(other_side(x), x)
                                               : angle_of(x, second);
            return narrows(result);
        }
    }

    template <function Which>
    TAKT_DETAIL_COLD TAKT_DETAIL_NOINLINE static floats one_by_one(floats x, floats second) noexcept {
        for (std::size_t i = 0; i != Lanes; ++i) x[i] = one_value<Which>(x[i], second[i]);
        return x;
    }

    template <function Which>
    TAKT_DETAIL_INLINE static floats run(floats x, floats second) noexcept {
        reals result;
        if (widens(x) && (Which < function::atan2 || widens(second)) &&
            series<Which>(__builtin_convertvector(x, reals), __builtin_convertvector(second, reals), result)) [[likely]]
            return __builtin_convertvector(result, floats);
        return one_by_one<Which>(x, second);
    }
#endif

    template <function Which>
    static void loop(const float* first, const float* second, float* results, std::size_t count) noexcept {
        std::size_t i = 0;
#ifdef __GNUC__
        for (; count - i >= Lanes; i += Lanes) {
            floats x;
            floats y;
            __builtin_memcpy(&x, first + i, sizeof x);
            __builtin_memcpy(&y, second + i, sizeof y);
            x = run<Which>(x, y);
            __builtin_memcpy(results + i, &x, sizeof x);
        }
#endif
        for (; i != count; ++i) results[i] = one_value<Which>(first[i], second[i]);
    }

    /// In the order of `function`.
    static constexpr array_loop loops[] = {loop<function::sin>,  loop<function::cos>,   loop<function::tan>,
                                           loop<function::asin>, loop<function::acos>,  loop<function::exp>,
                                           loop<function::log>,  loop<function::atan2>, loop<function::pow>};
};

} // namespace takt::math::detail
