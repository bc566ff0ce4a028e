#pragma once

#include <takt/base/detail/config.hpp>

// Decides what a call of `takt::math` in a user's file becomes: inline code, or a call of the library.
// Either way a loop around it can be vectorised, and the user's flags must not reach its arithmetic.

#if defined(__FAST_MATH__) || (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__ != 0) || !defined(__OPTIMIZE__)
#define TAKT_DETAIL_MATH_MAY_INLINE 0
#else
#define TAKT_DETAIL_MATH_MAY_INLINE 1
#endif

// GCC has no pragma that keeps flags out of inline code. But it can vectorise a call, with the vector versions that
// the x86-64 Vector Function ABI names. They are in src/math/avx2.cpp.
#if defined(__x86_64__) && defined(__ELF__) && defined(__GNUC__)
#define TAKT_DETAIL_MATH_VECTOR_ABI 1
#else
#define TAKT_DETAIL_MATH_VECTOR_ABI 0
#endif

#if TAKT_DETAIL_MATH_VECTOR_ABI && !defined(__clang__) && !defined(TAKT_DETAIL_DEFINES_MATH)
#define TAKT_DETAIL_MATH_ENTRY [[gnu::const, gnu::simd("notinbranch")]]
#elif defined(__GNUC__)
#define TAKT_DETAIL_MATH_ENTRY [[gnu::const]]
#else
#define TAKT_DETAIL_MATH_ENTRY
#endif

extern "C" {
TAKT_DETAIL_MATH_ENTRY float takt_detail_sin(float radians) noexcept;
TAKT_DETAIL_MATH_ENTRY float takt_detail_cos(float radians) noexcept;
TAKT_DETAIL_MATH_ENTRY float takt_detail_tan(float radians) noexcept;
TAKT_DETAIL_MATH_ENTRY float takt_detail_asin(float x) noexcept;
TAKT_DETAIL_MATH_ENTRY float takt_detail_acos(float x) noexcept;
TAKT_DETAIL_MATH_ENTRY float takt_detail_atan2(float y, float x) noexcept;
TAKT_DETAIL_MATH_ENTRY float takt_detail_exp(float x) noexcept;
TAKT_DETAIL_MATH_ENTRY float takt_detail_log(float x) noexcept;
TAKT_DETAIL_MATH_ENTRY float takt_detail_pow(float base, float exponent) noexcept;
float takt_detail_sqrt(float x) noexcept;
}

// Clang vectorises inline code only. Its pragmas keep out every flag but -ffp-contract=fast, which no macro shows, so
// the target must have no fused multiply-add.
#if TAKT_DETAIL_MATH_MAY_INLINE && defined(__clang__) && __clang_major__ >= 18 && defined(__x86_64__) &&               \
    !defined(__FMA__) && !defined(__FMA4__) && !defined(__AVX512F__)
#pragma float_control(precise, on, push)
#pragma clang fp contract(off)
#include <takt/math/detail/scalar.hpp>
#pragma float_control(pop)
#define TAKT_DETAIL_MATH(name) detail::scalar::name
#else
#define TAKT_DETAIL_MATH(name) takt_detail_##name
#endif

// A square root is one instruction. What stops a vectoriser is the branch that sets errno.
#if TAKT_DETAIL_MATH_MAY_INLINE && defined(__clang__) && __clang_major__ >= 18
#define TAKT_DETAIL_SQRT __builtin_elementwise_sqrt
#elif TAKT_DETAIL_MATH_MAY_INLINE && defined(__GNUC__) && !defined(__clang__) && __GNUC__ >= 12 &&                     \
    (defined(__SSE_MATH__) || defined(__aarch64__))
// GCC leaves the branch out for a builtin that is declared const. `std::sqrt` does not use this one, and keeps errno.
extern "C" decltype(__builtin_sqrtf32) __builtin_sqrtf32 __attribute__((const));
#define TAKT_DETAIL_SQRT __builtin_sqrtf32
#else
#define TAKT_DETAIL_SQRT takt_detail_sqrt
#endif
