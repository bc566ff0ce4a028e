#pragma once

#include <takt/ecs/detail/pages.hpp>

#include <cstddef>
#include <cstdint>

// The shapes of the innermost loops that each compiler does best with.

// GCC unrolls after it has vectorised, so this costs no loop its vectors. Clang would unroll in place of vectorising.
#if defined(__GNUC__) && !defined(__clang__)
#define TAKT_DETAIL_UNROLL _Pragma("GCC unroll 4")
#else
#define TAKT_DETAIL_UNROLL
#endif

namespace takt::detail {

/// How many slots of a full page one turn of a loop takes. Clang's loop vectoriser takes structs of three floats apart,
/// but it sees four of them in a row as three vectors.
template <class... Component>
inline constexpr std::size_t slots_per_turn =
#ifdef __clang__
    ((sizeof(Component) == 12) || ...) ? 4 :
#endif
                                       1;

/// Calls `visit(slot)` for the set bits of a mask that is not zero, lowest first, until one returns true. It is
/// unrolled since a loop of a dozen instructions can run at half its speed, depending on where it lies in memory.
template <class Visit>
TAKT_DETAIL_INLINE void walk_slots(std::uint64_t mask, Visit&& visit) {
#ifdef __clang__
    for (;;) {
        for (int step = 0; step != 2; ++step) {
            if (visit(lowest_slot(mask))) return;
            mask &= mask - 1;
            if (mask == 0) return;
        }
    }
#else
    TAKT_DETAIL_UNROLL
    do {
        if (visit(lowest_slot(mask))) return;
        mask &= mask - 1;
    } while (mask != 0);
#endif
}

} // namespace takt::detail
