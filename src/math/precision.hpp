#pragma once

// Refuses to compile the library's math under flags that would change its results.
// Every source of this folder includes it.

#include <cfloat>
#include <limits>

static_assert(std::numeric_limits<double>::is_iec559 && FLT_EVAL_METHOD == 0,
              "Takt's math needs IEEE 754 without excess precision: on 32-bit x86, build with -msse2 -mfpmath=sse");
#if defined(__FAST_MATH__)
#error "The files of src/math must be compiled without -ffast-math"
#endif
