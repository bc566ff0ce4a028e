#pragma once

#include <takt/base/detail/prefetch.hpp>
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

inline constexpr std::size_t slots_per_prefetch = 4;

/// Asks for the values a page and a half on, where the next blocks mostly lie. A walk over bits is too long a chain
/// for the processor to read that far ahead itself. A body may need little of a large value, so those are left alone.
template <class Term, class T = typename Term::component>
TAKT_DETAIL_INLINE void prefetch_past([[maybe_unused]] const void* block, [[maybe_unused]] std::size_t slot) noexcept {
    if constexpr (Term::info.narrows() && !is_tag<T> && !is_boxed<T> && sizeof(T) <= 64)
        for (std::size_t offset = 0; offset < slots_per_prefetch * sizeof(T); offset += 64)
            prefetch(block, (slot + page_slots * 3 / 2) * sizeof(T) + offset);
}

/// Calls `visit(slot)` for the set bits of a mask that is not zero, lowest first, until one returns true. There is a
/// block for each term. It is unrolled since a loop of a dozen instructions can run at half its speed, depending on
/// where it lies in memory.
template <class... Term, class Visit, class... Block>
TAKT_DETAIL_INLINE void walk_slots(std::uint64_t mask, Visit&& visit, Block*... blocks) {
    for (;;) {
        std::size_t slot = 0;
#ifdef __GNUC__
#pragma GCC unroll 4
#endif
        for (std::size_t step = 0; step != slots_per_prefetch; ++step) {
            slot = lowest_slot(mask);
            if (visit(slot)) return;
            mask &= mask - 1;
            if (mask == 0) return;
        }
        (prefetch_past<Term>(blocks, slot), ...);
    }
}

} // namespace takt::detail
