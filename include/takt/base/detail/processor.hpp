#pragma once

#include <takt/base/detail/config.hpp>

// What the processor that runs the program can do, beyond what the program was compiled for.
// The library asks before it takes wider vectors.
namespace takt::detail {

/// May be false during the very first static constructors.
TAKT_DETAIL_INLINE bool has_avx2() noexcept {
#if defined(__x86_64__) && defined(__GNUC__)
    return __builtin_cpu_supports("avx2");
#else
    return false;
#endif
}

} // namespace takt::detail
