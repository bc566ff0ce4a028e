#pragma once

#include <takt/base/type_of.hpp>
#include <takt/ecs/detail/group.hpp>

#include <cstdint>
#include <type_traits>

// How inline code finds a component: the page table of a column, and the address of a value in a page.
// An entity's index is a group (the high bits), a page in that group (six bits) and a slot in that page (six bits).
namespace takt::detail {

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
    bool slow_edits = false;     ///< Adding and removing take more than inline code does.
    bool poisoned = false;       ///< The library was built with AddressSanitizer, and poisons the empty slots.
    /// Entities have only ever got a value by being spawned, and lost it by dying. So all in a page have one, or none.
    bool uniform = false;
    /// A snapshot has yet to copy some pages. Whoever hands out a writable value calls `before_writing` first.
    mutable bool awaits_copy = false;
    block_list direct;
    /// Room in the tracker's list of writable lookups. Listing one stands for its dirty bit, and spares comparing the
    /// rest of its page. Both are null without a tracker.
    mutable std::uint32_t* next_lookup = nullptr;
    std::uint32_t* lookups_end = nullptr;

    [[nodiscard]] group& group_of(std::size_t page) const noexcept { return *groups[page / group_pages]; }
    [[nodiscard]] const cell& cell_of(std::size_t page) const noexcept { return group_of(page).cell_at(page); }
};

TAKT_DETAIL_COLD void make_awaited_copy(const page_table& table) noexcept;

TAKT_DETAIL_INLINE void before_writing(const page_table& table) noexcept {
    if (table.awaits_copy) [[unlikely]]
        make_awaited_copy(table);
}

/// Lets all 64 slots of a page of a poisoned column be read.
void unpoison_page(const page_table& table, const cell& page) noexcept;

/// A boxed page is a list: its capacity, then a pointer for each set bit of the mask.
inline void*& box_at(void* list, std::uint64_t mask, unsigned slot) noexcept {
    return static_cast<void**>(list)[1 + std::popcount(mask & (bit_at(slot) - 1))];
}

template <class T>
inline constexpr bool is_tag = is_trivial_and_empty<T>;
template <class T>
inline constexpr bool is_boxed = has_trait(traits_of<T>(), trait::boxed) && !is_tag<T>;
/// Stored in place and copied as bytes: such a component is added and removed by inline code.
template <class T>
inline constexpr bool is_plain = is_copied_as_bytes<T> && !is_boxed<T> && role_of<T> == 0;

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

/// The values of `role_of`. At run time only `attach_role` reads them.
enum component_role : std::uint8_t { ordinary_role, link_role, link_target_role, name_role };

} // namespace takt::detail
