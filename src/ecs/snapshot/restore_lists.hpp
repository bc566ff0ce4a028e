#pragma once

#include "page_plan.hpp"

#include "ecs/storage/column.hpp"
#include "ecs/storage/resource_slot.hpp"

// What a restore has prepared and is about to commit. Only `restorer` uses it.
namespace takt::detail {

struct group_image;

/// A restore's work lists, kept in the snapshot store so that they are allocated once.
struct restore_lists {
    struct page_change {
        column* target;
        std::uint32_t page;
        cell next;           ///< Built aside, unless the page's own block is reused.
        const void* bytes;   ///< What the block will hold, if it is filled when committing.
        bool packed = false; ///< They have no gaps for the empty slots, and are not among the `copies`.
        bool lent = false;   ///< `next` belongs to a `packed_column` until the restore commits.
    };
    /// Pages of one group that have a block both now and in the snapshot, and are copied as bytes.
    struct plain_pages {
        column* target;
        std::uint32_t group_index;
        std::uint64_t pages;
        const group_image* image;
    };
    struct lost_component {
        const column* from;
        entity who;
    };

    explicit restore_lists(std::pmr::memory_resource& memory)
        : column_sources(&memory), slot_sources(&memory), shapes(&memory), pages(&memory), plain(&memory),
          resources(&memory), lost(&memory), copies(memory) {}

    std::pmr::vector<std::size_t> column_sources;
    std::pmr::vector<std::size_t> slot_sources;
    std::pmr::vector<std::uint32_t> shapes;
    std::pmr::vector<page_change> pages;
    std::pmr::vector<plain_pages> plain;
    std::pmr::vector<resource_slot*> resources;
    std::pmr::vector<lost_component> lost;
    page_plan copies; ///< All pages whose blocks are filled with the bytes of a `group_image`.
};

} // namespace takt::detail
