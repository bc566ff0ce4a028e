#pragma once

// What the vector forms of the library's math have in common: the list of functions, and their loops over arrays.
// batch.cpp has the loops for any processor, and avx2.cpp the wider ones.

#include <cstddef>

#if defined(__x86_64__) && defined(__GNUC__) && (defined(__clang__) || !defined(_WIN32))
#define TAKT_MATH_HAS_AVX2 1 // MinGW's GCC does not align its stack for wide vectors
#else
#define TAKT_MATH_HAS_AVX2 0
#endif

namespace takt::math::detail {

enum class function : unsigned char { sin, cos, tan, asin, acos, exp, log, atan2, pow };

/// Sets `count` results. A function of one argument ignores `second`, which must still be readable.
using array_loop = void (*)(const float* first, const float* second, float* results, std::size_t count) noexcept;

/// The fastest that this processor can run.
[[nodiscard]] array_loop loop_of(function which) noexcept;
/// These two are for `loop_of`, and for tests.
[[nodiscard]] array_loop portable_loop_of(function which) noexcept;
[[nodiscard]] array_loop avx2_loop_of(function which) noexcept;

} // namespace takt::math::detail
