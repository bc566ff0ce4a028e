#pragma once

#include <takt/ecs/detail/group.hpp>
#include <takt/ecs/entity.hpp>

// Walks over masks of slots and pages, for all code that works a page at a time.
namespace takt::detail {

/// Some slots of one page.
struct page_slots_ref {
    std::uint32_t page;
    std::uint64_t slot_bits;
};

inline page_slots_ref slot_of(entity e) noexcept { return {e.index() / page_slots, bit_at(e.index())}; }

/// Calls `visit(position)` for each set bit, lowest first.
template <class Visit>
void for_each_bit(std::uint64_t bits, Visit&& visit) {
    for (; bits != 0; bits &= bits - 1) visit(lowest_bit(bits));
}

/// Calls `visit(first, count)` for each run of set bits, lowest first.
template <class Visit>
void for_each_bit_run(std::uint64_t bits, Visit&& visit) {
    while (bits != 0) {
        const unsigned first = lowest_bit(bits);
        visit(first, static_cast<unsigned>(std::countr_one(bits >> first)));
        bits &= bits + bit_at(first);
    }
}

} // namespace takt::detail
