#pragma once

#include "image_pool.hpp"

#include "ecs/storage/column.hpp"
#include "ecs/storage/resource_slot.hpp"

// The copies, called images, that snapshots have of one column or resource slot.
// A `snapshot_store` makes and drops them.
namespace takt::detail {

/// A copy of one group of a column, shared by all snapshots in which it is the same.
///
/// An image *borrows* the pages that it shares with the one before it, and counts no reference for them. When the
/// lender goes, it hands its references on with one mask. So only the pages that differ cost anything. An image lends
/// to one other at a time; any further one counts its own references.
struct group_image {
    std::size_t references = 1;
    std::uint64_t occupied = 0;
    std::uint64_t counted = 0; ///< The pages to which it has a reference of its own.
    group_image* lender = nullptr;
    group_image* borrower = nullptr;
    group_image* next_spare = nullptr;
    bool unfilled[group_pages] = {};  ///< The page has yet to be copied. Each is a byte, for one thread to clear.
    std::uint64_t masks[group_pages]; ///< Of the occupied pages.
    value_image* pages[group_pages];  ///< Likewise. Null for tags.
};

/// What an image of the living column holds for a page.
struct id_page {
    std::uint32_t generations[page_slots];
    std::uint32_t shape;
};

/// What snapshots need to know of a column or resource slot, so that they can outlive it.
struct image_set {
    image_set(std::pmr::memory_resource& memory, const type_info& of, std::string_view called, const system_key& owner)
        : type(of), name(called, &memory), key(owner.within(name)), latest(&memory), spare_groups(&memory) {}

    const type_info& type;
    std::pmr::string name;
    system_key key;
    column_kind of_column{};
    slot_kind of_slot{};
    bool in_snapshots = false;
    bool boxed = false;
    bool plain_data = false;
    image_pool* page_pool = nullptr;
    /// What the world held at its last snapshot or restore. Null where that is not known.
    std::pmr::vector<group_image*> latest;
    value_image* latest_value = nullptr;
    value_image* spares = nullptr; ///< Images of a resource slot that keep their old value, for its capacity.

    /// For each group, a list of dropped images that still have their `counted` pages. A group that is written in
    /// every tick gets all its memory back in one step, and the same thread fills it again.
    std::pmr::vector<group_image*> spare_groups;
    std::size_t spare_group_count = 0;
    std::size_t next_to_break_up = 0; ///< Where the search for a spare group goes on, when memory runs short.
    std::size_t extra_references = 0; ///< To its pages, beyond the first of each.
};

} // namespace takt::detail
