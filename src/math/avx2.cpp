// The math on four doubles at a time, and the vector versions that GCC calls from a user's loop.
// Nothing that is compiled for AVX2 here may have a name that another file also gives code to.
#define TAKT_DETAIL_DEFINES_MATH

#include "function_list.hpp"
#include "precision.hpp"

#if TAKT_MATH_HAS_AVX2

#include <takt/base/detail/processor.hpp>

#include <cstdint>
#include <type_traits>

#ifdef __clang__
#pragma clang attribute push(__attribute__((target("avx2"))), apply_to = function)
#else
#pragma GCC push_options
#pragma GCC target("avx2")
#endif

#include "lanes.hpp"

namespace takt::math::detail {
namespace {

using four = vector_of<float, 4>::type;
using eight = vector_of<float, 8>::type;
using sixteen = vector_of<float, 16>::type;

template <function Which>
TAKT_DETAIL_NOINLINE four run_four(four x, four second) noexcept {
    return lanes<4>::run<Which>(x, second);
}

template <function Which>
TAKT_DETAIL_INLINE eight run_eight(eight x, eight second) noexcept {
    const four low =
        lanes<4>::run<Which>(four{x[0], x[1], x[2], x[3]}, four{second[0], second[1], second[2], second[3]});
    const four high =
        lanes<4>::run<Which>(four{x[4], x[5], x[6], x[7]}, four{second[4], second[5], second[6], second[7]});
    return eight{low[0], low[1], low[2], low[3], high[0], high[1], high[2], high[3]};
}

} // namespace

array_loop avx2_loop_of(function which) noexcept { return lanes<4>::loops[static_cast<std::size_t>(which)]; }

} // namespace takt::math::detail

#ifdef __clang__
#pragma clang attribute pop
#else
#pragma GCC pop_options
#endif

#if TAKT_DETAIL_MATH_VECTOR_ABI

namespace takt::math::detail {
namespace {

// For the widths that have no code of their own.
template <class Vector>
TAKT_DETAIL_INLINE void run_as_array(function which, Vector& x, const Vector& second) noexcept {
    auto* const values = reinterpret_cast<float*>(&x);
    loop_of(which)(values, reinterpret_cast<const float*>(&second), values, sizeof x / sizeof(float));
}

} // namespace

// The letter after _ZGV is the caller's instruction set: b for SSE2, c for AVX, d for AVX2 and e for AVX-512. Then come
// N for no mask, the number of lanes, and a v for each vector argument.
#define TAKT_MATH_ONE_ARGUMENT(vector) vector x
#define TAKT_MATH_TWO_ARGUMENTS(vector) vector x, vector y
#define TAKT_MATH_VECTOR_VERSIONS(name, v, arguments, second)                                                          \
    extern "C" four _ZGVbN4##v##_takt_detail_##name(arguments(four)) noexcept {                                        \
        if (takt::detail::has_avx2()) return run_four<function::name>(x, second);                                      \
        run_as_array(function::name, x, second);                                                                       \
        return x;                                                                                                      \
    }                                                                                                                  \
    extern "C" [[gnu::target("avx")]] eight _ZGVcN8##v##_takt_detail_##name(arguments(eight)) noexcept {               \
        run_as_array(function::name, x, second);                                                                       \
        return x;                                                                                                      \
    }                                                                                                                  \
    extern "C" [[gnu::target("avx2")]] eight _ZGVdN8##v##_takt_detail_##name(arguments(eight)) noexcept {              \
        return run_eight<function::name>(x, second);                                                                   \
    }                                                                                                                  \
    extern "C" [[gnu::target("avx512f")]] sixteen _ZGVeN16##v##_takt_detail_##name(arguments(sixteen)) noexcept {      \
        run_as_array(function::name, x, second);                                                                       \
        return x;                                                                                                      \
    }

TAKT_MATH_VECTOR_VERSIONS(sin, v, TAKT_MATH_ONE_ARGUMENT, x)
TAKT_MATH_VECTOR_VERSIONS(cos, v, TAKT_MATH_ONE_ARGUMENT, x)
TAKT_MATH_VECTOR_VERSIONS(tan, v, TAKT_MATH_ONE_ARGUMENT, x)
TAKT_MATH_VECTOR_VERSIONS(asin, v, TAKT_MATH_ONE_ARGUMENT, x)
TAKT_MATH_VECTOR_VERSIONS(acos, v, TAKT_MATH_ONE_ARGUMENT, x)
TAKT_MATH_VECTOR_VERSIONS(exp, v, TAKT_MATH_ONE_ARGUMENT, x)
TAKT_MATH_VECTOR_VERSIONS(log, v, TAKT_MATH_ONE_ARGUMENT, x)
TAKT_MATH_VECTOR_VERSIONS(atan2, vv, TAKT_MATH_TWO_ARGUMENTS, y)
TAKT_MATH_VECTOR_VERSIONS(pow, vv, TAKT_MATH_TWO_ARGUMENTS, y)

} // namespace takt::math::detail

#endif
#endif
