#pragma once

#include "ecs/registry.hpp"

// Change detection: a tracked column is compared with a copy, and what differs is marked for each reader.
namespace takt::detail {

tracker& start_tracking(registry& world, column& values);

/// A reader's mark column. A new one starts with every entity that has the component.
column& add_change_reader(registry& world, column& values, std::string_view name, bool wants_changes, bool state);

/// Compares what was written since the last call. It touches only this column, its copy and its marks.
/// With `after_restore`, marks that are state are left as the restore set them.
void compare_written(column& values, bool after_restore = false);

// A restore prepares change detection before it commits, so that nothing after that can fail.
/// Copies aside what a page of a tracked column will hold.
void stage_shadow(column& values, std::uint32_t page, const cell& restored);
void unstage_shadow(const column& values) noexcept;
/// Swaps the copies in, and marks what differs for the readers whose marks are not state.
void commit_shadow(column& values) noexcept;

/// Marks every entity that has the component.
void mark_all(const column& values, column& marks);

/// Makes sure that `note_removals` will not allocate.
void prepare_removals(const tracker& readers, std::size_t count);
void note_removals(registry& world, const tracker& readers, page_slots_ref gone) noexcept;

} // namespace takt::detail
