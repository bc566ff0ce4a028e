#include "edit.hpp"

#include "ecs/tracking/tracking.hpp"

namespace takt::detail {

void insert_components(registry& world, column& into, page_slots_ref where, const value_source& from, cause why) {
    world.note_change();
    into.insert(where.page, where.slot_bits, from, why);
}

void replace_component(registry& world, column& in, std::uint32_t index, const value_source& from) {
    world.note_change();
    in.replace(index, from);
}

void undo_insert(registry& world, column& from, page_slots_ref where, cause why) noexcept {
    world.note_change();
    from.erase(where.page, where.slot_bits, why);
}

void erase_components(registry& world, column& from, page_slots_ref where, cause why) noexcept {
    where.slot_bits &= from.mask(where.page);
    if (from.tracking && where.slot_bits != 0) note_removals(world, *from.tracking, where);
    undo_insert(world, from, where, why);
}

void push_entities(registry& world, page_slots_ref where) {
    for_each_bit(where.slot_bits, [&](unsigned slot) {
        world.work.entities.push_back(world.entity_at(where.page * page_slots + slot));
    });
}

bool add_value(store& target, entity e, const type_info& type, void* value) {
    check_change(target, &type);
    registry& world = registry_of(target);
    if (!world.alive(e)) return false;
    column& values = world.types.column_for(type);
    if (holds(values, e.index())) {
        replace_component(world, values, e.index(), {value, true});
        world.observers.replaced(values, e);
    } else {
        insert_components(world, values, slot_of(e), {value, true});
        world.observers.added(values, e);
    }
    return true;
}

bool remove_value(store& target, entity e, const type_info& type) {
    check_change(target, &type);
    registry& world = registry_of(target);
    column* values = world.types.find_column(type);
    if (values == nullptr) check_no_clash(world, type);
    if (values == nullptr || !world.alive(e) || !holds(*values, e.index())) return false;
    if (values->observed) {
        const auto once = world.observers.begin_removals();
        if (!world.observers.removing(*values, e)) return false;
        if (!world.alive(e)) return true;
    }
    if (values->tracking) prepare_removals(*values->tracking, 1);
    erase_components(world, *values, slot_of(e));
    return true;
}

void* set_resource(store& world, const type_info& type, void* value) {
    check_change(world, &type);
    resource_slot& target = registry_of(world).types.slot_for(type, slot_kind::resource);
    const guard_scope user_code({access_guard::kind::lifetime, &world});
    target.set(value);
    return target.value;
}

// A restore gives a needed resource its default value. If one could be absent here, a rewind would change the state.
bool remove_resource(store& world, const type_info& type) {
    check_change(world, &type);
    resource_slot* const target = registry_of(world).types.find_slot(type, slot_kind::resource);
    if (target == nullptr || target->value == nullptr) return false;
    if (target->needed && type.life.construct == nullptr)
        fail("the resource '" + type.display_name() +
             "' cannot be removed: a system takes it, and it has no default value. Remove that system first");
    const guard_scope user_code({access_guard::kind::lifetime, &world});
    target->needed ? target->set_default() : target->reset();
    return true;
}

} // namespace takt::detail
