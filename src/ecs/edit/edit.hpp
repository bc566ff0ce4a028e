#pragma once

#include "ecs/registry.hpp"

// Changes to components with their bookkeeping, below the level of observers.
// Spawning, destroying, bulk edits, prefabs and relations are built from these.
namespace takt::detail {

void insert_components(registry& world, column& into, page_slots_ref where, const value_source& from,
                       cause why = cause::edit);
void replace_component(registry& world, column& in, std::uint32_t index, const value_source& from);
/// Takes back an insertion that nobody has seen.
void undo_insert(registry& world, column& from, page_slots_ref where, cause why = cause::edit) noexcept;
/// A tracked column needs `prepare_removals` first.
void erase_components(registry& world, column& from, page_slots_ref where, cause why = cause::edit) noexcept;

/// Lists the entities in some slots on the world's work list.
void push_entities(registry& world, page_slots_ref where);

} // namespace takt::detail
