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

// A loop of a dozen instructions can run at half its speed, depending on where it lies in memory.
#ifdef __GNUC__
#define TAKT_DETAIL_UNROLL_BITS _Pragma("GCC unroll 4")
#else
#define TAKT_DETAIL_UNROLL_BITS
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

/// The size of the values that `prefetch_past` asks for. A body may need little of a large one, so that is left alone.
template <class Term, class T = typename Term::component>
inline constexpr std::size_t prefetched_size =
    Term::info.narrows() && !is_tag<T> && !is_boxed<T> && sizeof(T) <= 64 ? sizeof(T) : 0;

/// Asks for the values a page and a half on, where the next blocks mostly lie. A walk over bits is too long a chain
/// for the processor to read that far ahead itself.
TAKT_DETAIL_INLINE_IF_OPTIMISED void prefetch_past(const void* block, std::size_t slot, std::size_t size) noexcept {
    for (std::size_t offset = 0; offset < slots_per_prefetch * size; offset += 64)
        prefetch(block, (slot + page_slots * 3 / 2) * size + offset);
}

} // namespace takt::detail
