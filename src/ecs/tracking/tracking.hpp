#pragma once

#include "ecs/registry.hpp"

#include <takt/ecs/detail/inbox.hpp>

#include <array>

// Change detection: a tracked column is compared with a copy, and what differs is marked for each reader.
// The app asks for comparisons around its systems, and the edits and the restore report to it.
namespace takt::detail {

/// Change detection for one column. It exists once a system asks for it.
struct tracker {
    tracker(const registry& world, column& copy)
        : pool(world.pool), shadow(copy), readers(&world.memory()), removals(&world.memory()), staged(&world.memory()) {
    }

    executor* pool;
    column& shadow;
    std::pmr::vector<column*> readers;                       ///< Their marks.
    std::pmr::vector<subscription> removals;                 ///< Each is an `inbox<entity>` in a resource slot.
    std::pmr::vector<std::pair<std::uint32_t, cell>> staged; ///< Pages of the shadow that a restore has built aside.
    std::uint64_t removal_count = 0;
    bool has_baselines = false;                ///< Some reader may have tentative marks.
    std::array<std::uint32_t, 1024> lookups{}; ///< Entity indices: see `page_table::next_lookup`.
};

tracker& start_tracking(registry& world, column& values);

/// A reader's mark column. A new one starts with every entity that has the component.
column& add_change_reader(registry& world, column& values, const system_key& key, bool state);
/// Does nothing unless these are marks of that column. Afterwards state has no trace of them.
void remove_change_reader(const column& values, column& marks) noexcept;

/// A value that changes and changes back between two firm comparisons is no change to a tick system. Whatever only
/// looks at a world compares tentatively, so that looking decides no result.
enum class comparison : std::uint8_t {
    firm,
    tentative,     ///< A later comparison takes a mark that is state back if the value has returned.
    after_restore, ///< Marks that are state are left as the restore set them.
};

/// Compares what was written since the last call. It touches only this column, its copy and its marks.
/// Many pages of plain values are compared on the pool.
void compare_written(column& values, comparison how, open_writes mode = open_writes::end);

// A restore prepares change detection before it commits, so that nothing after that can fail.
/// Copies aside what a page of a tracked column will hold.
void stage_shadow(column& values, std::uint32_t page, const cell& restored);
void unstage_shadow(const column& values) noexcept;
/// Swaps the copies in, and marks what differs for the readers whose marks are not state.
void commit_shadow(column& values) noexcept;

/// Marks every entity that has the component.
void mark_all(const column& values, column& marks);
/// A query takes a mark as proof of the component, and a world without the system keeps marks past a removal.
void drop_stray_marks(const column& values, column& marks) noexcept;

/// Makes sure that `note_removals` will not allocate.
void prepare_removals(const tracker& readers, std::size_t count);
void note_removals(registry& world, tracker& readers, page_slots_ref gone) noexcept;
/// Puts the last `count` removals into the order in which a bulk removal lists them.
void order_as_bulk_removal(const tracker& readers, std::size_t count) noexcept;
/// Forgets some slots in the shadow, and in the marks that `which` picks.
void forget_slots(const tracker& readers, page_slots_ref where, bool (*which)(const column& marks)) noexcept;

} // namespace takt::detail
