#pragma once

#include "ecs/registry.hpp"

// Changes to components with their bookkeeping (names, change marks, relations), below the level of observers.
namespace takt::detail {

inline page_slots_ref slot_of(entity e) noexcept { return {e.index() / page_slots, bit_at(e.index())}; }

void insert_components(registry& world, column& into, page_slots_ref where, const value_source& from);
void replace_component(registry& world, column& in, std::uint32_t index, const value_source& from);
/// Takes back an insertion that nobody has seen.
void undo_insert(registry& world, column& from, page_slots_ref where) noexcept;
/// A tracked column needs `prepare_removals` first.
void erase_components(registry& world, column& from, page_slots_ref where) noexcept;

/// Runs observers, unless the entity has died.
void notify(registry& world, const observer_signal& observers, entity e);
/// Runs the `on_remove` observers, and keeps them from running again for this component while `leaving` lasts.
/// False if they are running already.
bool notify_removal(registry& world, const column& from, entity e);

/// Lists the entities in some slots.
void push_entities(registry& world, page_slots_ref where);

/// Takes back a link that nobody has seen.
void undo_link(registry& world, const relation& in, entity source) noexcept;
/// Makes sure that `cut_links` will not allocate.
void prepare_cut(const relation& in, entity e);
/// Takes an entity out of its target's list, and unlinks its own sources.
void cut_links(registry& world, const relation& in, entity e) noexcept;

} // namespace takt::detail
