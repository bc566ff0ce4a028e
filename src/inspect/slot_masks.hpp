#pragma once

// Counting within a page's mask.
// The paged lists use it to find their nth entity without listing those before it.

#include "ecs/storage/bits.hpp"

namespace takt::detail::inspector {

inline std::size_t bit_count(std::uint64_t bits) noexcept { return static_cast<std::size_t>(std::popcount(bits)); }

/// The position of the set bit that has `skipped` others below it.
inline unsigned nth_bit(std::uint64_t bits, std::size_t skipped) noexcept {
    for (; skipped != 0; --skipped) bits &= bits - 1;
    return lowest_bit(bits);
}

} // namespace takt::detail::inspector
