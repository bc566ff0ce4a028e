#pragma once

#include <takt/base/type_of.hpp>

#include <bit>
#include <cstdint>
#include <type_traits>

// An entity's index is a group (the high bits), a page in that group (six bits) and a slot in that page (six bits).
namespace takt::detail {

inline constexpr unsigned page_slots = 64;
inline constexpr unsigned group_pages = 64;
inline constexpr std::uint64_t all_bits = ~std::uint64_t{0};
inline constexpr std::uint32_t no_page = ~std::uint32_t{0};

constexpr std::uint64_t bit_at(std::uint64_t position) noexcept { return std::uint64_t{1} << (position & 63); }
constexpr unsigned lowest_bit(std::uint64_t bits) noexcept { return static_cast<unsigned>(std::countr_zero(bits)); }

/// `lowest_bit` of bits that are not zero, for the innermost loops. GCC puts two more instructions around its own.
TAKT_DETAIL_INLINE std::size_t lowest_slot(std::uint64_t bits) noexcept {
#if defined(__x86_64__) && defined(__GNUC__) && !defined(__clang__)
    __asm__("rep bsf %0, %0" : "+r"(bits) : : "cc");
    if (bits > 63) __builtin_unreachable();
    return bits;
#else
    return lowest_bit(bits);
#endif
}

/// One page of one column.
struct alignas(16) cell {
    std::uint64_t mask;
    void* data; ///< Null when the mask is zero, and for tags. For a boxed type, see `box_at`.
};

/// 64 pages of one column. The masks have a bit for each page.
struct group {
    std::uint64_t occupied;
    std::uint64_t full;      ///< All 64 slots have a value.
    std::uint64_t adjoining; ///< The block lies straight after that of the page before.
    /// The dirty bit. Writers set only this; `column::seal` passes it on to the three that follow.
    std::uint64_t written;
    std::uint64_t unsaved;
    std::uint64_t unhashed;
    std::uint64_t uncompared;
    std::uint64_t* hashes; ///< One for each page and then their sum; null until the first hash.
    cell cells[group_pages];

    /// Most pages have their stamp already, and a store would make the next edit in the group wait for this one.
    TAKT_DETAIL_INLINE void stamp(std::size_t page) noexcept {
        if ((written >> (page % group_pages) & 1) == 0) [[unlikely]]
            written |= bit_at(page);
    }

    /// After a page's mask was set.
    void note_fullness(std::size_t page) noexcept {
        full = cells[page % group_pages].mask == all_bits ? full | bit_at(page) : full & ~bit_at(page);
    }
};

/// A group without values, of which no snapshot has a copy.
inline constexpr group blank_group{0, 0, 0, 0, all_bits, 0, 0, nullptr, {}};

/// The blocks of a range of pages, in one array. It holds for a uniform column only: there, a living entity has a value
/// exactly if its page has a block.
struct block_list {
    /// For each page: the address of its block, less the size of the values from `first` up to it. Zero without one.
    const std::uintptr_t* origins = nullptr;
    std::uint32_t first = 0; ///< An entity index, at the start of a group.
    std::uint32_t count = 0; ///< Of entity indices.
};

/// What inline code sees of a column.
struct page_table {
    /// An entry for every group of the world. Those that the column never used share one empty group.
    group** groups = nullptr;
    std::uint64_t signature = 0; ///< One bit, for a quick test against the columns that a loop writes.
    bool watched = false;        ///< Adding and removing must take the path that tells observers and trackers.
    /// Entities have only ever got a value by being spawned, and lost it by dying. So all in a page have one, or none.
    bool uniform = false;
    block_list direct;
    /// Room in the tracker's list of writable lookups. Listing one stands for its dirty bit, and spares comparing the
    /// rest of its page. Both are null without a tracker.
    mutable std::uint32_t* next_lookup = nullptr;
    std::uint32_t* lookups_end = nullptr;

    [[nodiscard]] group& group_of(std::size_t page) const noexcept { return *groups[page / group_pages]; }
    [[nodiscard]] cell& cell_of(std::size_t page) const noexcept { return group_of(page).cells[page % group_pages]; }
};

/// A boxed page is a list: its capacity, then a pointer for each set bit of the mask.
inline void*& box_at(void* list, std::uint64_t mask, unsigned slot) noexcept {
    return static_cast<void**>(list)[1 + std::popcount(mask & (bit_at(slot) - 1))];
}

template <class T>
inline constexpr bool is_tag = std::is_empty_v<T> && std::is_trivial_v<T>;
template <class T>
inline constexpr bool is_boxed = has_trait(traits_of<T>(), trait::boxed) && !is_tag<T>;
/// Stored in place and copied as bytes: such a component is added and removed by inline code.
template <class T>
inline constexpr bool is_plain = std::is_trivially_copyable_v<T> && !is_boxed<T> && role_of<T> == 0;

template <class T>
inline T tag_value{};

template <class T>
TAKT_DETAIL_INLINE T* value_at([[maybe_unused]] void* data, [[maybe_unused]] std::uint64_t mask,
                               [[maybe_unused]] std::size_t slot) noexcept {
    using stored = std::remove_const_t<T>;
    if constexpr (is_tag<stored>)
        return &tag_value<stored>;
    else if constexpr (is_boxed<stored>)
        return static_cast<T*>(box_at(data, mask, static_cast<unsigned>(slot)));
    else
        return static_cast<T*>(data) + slot;
}

/// The values of `role_of`.
enum component_role : std::uint8_t { ordinary_role, link_role, link_target_role, name_role };

} // namespace takt::detail
