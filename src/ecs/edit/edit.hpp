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

inline column& column_in(const spawn_plan& how, std::uint32_t i) noexcept {
    return *static_cast<column*>(how.tables[i]);
}

/// Whether `put_by_mask` is all that a spawn into a page of its shape has to do in each column.
inline bool fills_by_mask(const spawn_plan& how, std::uint32_t page) noexcept {
    for (std::uint32_t i = 0; i != how.count; ++i) {
        const column& values = column_in(how, i);
        if (!values.erases_by_mask() || !(values.uniform || values.is_open(page))) return false;
    }
    return true;
}

/// Destroys a living entity and its dependants, in a world without `on_destroy` observers, but leaves their values in
/// the columns that erase by mask to `leave_rest`. It stops and returns false before an entity that `may_go` refuses.
/// A `destroy_entity` then carries on from there.
bool destroy_in_part(registry& world, entity root, function_ref<bool(entity)> may_go,
                     function_ref<void(entity)> leave_rest);

/// Spawns one entity and moves from the values. Each type is named once. Unlike a plan's, the list may be a temporary.
entity spawn_values(store& target, std::span<const type_info* const> types, void* const* values);

/// Lists the entities in some slots on the world's work list.
void push_entities(registry& world, page_slots_ref where);

} // namespace takt::detail
