#include "edit.hpp"
#include "name_index.hpp"

#include "ecs/tracking/tracking.hpp"

#include <algorithm>

namespace takt::detail {
namespace {

bool holds_names(const column& values) noexcept { return values.type.id.role == name_role; }

} // namespace

void insert_components(registry& world, column& into, page_slots_ref where, const value_source& from) {
    world.note_change();
    into.insert(where.page, where.slot_bits, from);
    if (holds_names(into)) world.names->insert(where);
}

void replace_component(registry& world, column& in, std::uint32_t index, const value_source& from) {
    const page_slots_ref where{index / page_slots, bit_at(index)};
    world.note_change();
    if (holds_names(in)) world.names->erase(where);
    const scope_guard index_again{[&] {
        if (holds_names(in)) world.names->insert(where);
    }};
    in.replace(index, from);
}

void undo_insert(registry& world, column& from, page_slots_ref where) noexcept {
    world.note_change();
    if (holds_names(from)) world.names->erase(where);
    from.erase(where.page, where.slot_bits);
}

void erase_components(registry& world, column& from, page_slots_ref where) noexcept {
    where.slot_bits &= from.mask(where.page);
    if (from.tracking && where.slot_bits != 0) note_removals(world, *from.tracking, where);
    undo_insert(world, from, where);
}

void notify(registry& world, const observer_signal& observers, entity e) {
    if (!world.alive(e)) return;
    ++world.observers_running;
    const scope_guard done{[&] { --world.observers_running; }};
    observers(e, *world.front);
}

bool notify_removal(registry& world, const column& from, entity e) {
    const std::pair<const column*, entity> key{&from, e};
    if (std::find(world.leaving.begin(), world.leaving.end(), key) != world.leaving.end()) return false;
    world.leaving.push_back(key);
    notify(world, from.observed->on_remove, e);
    return true;
}

void push_entities(registry& world, page_slots_ref where) {
    for_each_bit(where.slot_bits,
                 [&](unsigned slot) { world.entity_work.push_back(world.entity_at(where.page * page_slots + slot)); });
}

bool add_value(store& target, entity e, const type_info& type, void* value) {
    check_change(target);
    registry& world = registry_of(target);
    if (!world.alive(e)) return false;
    column& values = world.column_for(type);
    const bool replaces = holds(values, e.index());
    if (!replaces) values.end_uniformity();
    if (replaces)
        replace_component(world, values, e.index(), {value, true});
    else
        insert_components(world, values, slot_of(e), {value, true});
    if (values.observed) notify(world, replaces ? values.observed->on_replace : values.observed->on_add, e);
    return true;
}

bool remove_value(store& target, entity e, const type_info& type) {
    check_change(target);
    registry& world = registry_of(target);
    column* values = world.find_column(type);
    if (values == nullptr || !world.alive(e) || !holds(*values, e.index())) return false;
    values->end_uniformity();
    if (values->observed) {
        const work_scope leaving(world.leaving);
        if (!notify_removal(world, *values, e)) return false;
        if (!world.alive(e)) return true;
    }
    if (values->tracking) prepare_removals(*values->tracking, 1);
    erase_components(world, *values, slot_of(e));
    return true;
}

observer_signal& observers_of(store& target, const type_info* type, moment when) {
    check_change(target);
    registry& world = registry_of(target);
    world.any_watched = true;
    if (type == nullptr) return world.on_destroy;
    column& values = world.column_for(*type);
    if (!values.observed) values.observed = make_owned<observers>(world.memory());
    world.watch(values);
    if (when != moment::remove) return when == moment::add ? values.observed->on_add : values.observed->on_replace;
    if (std::find(world.removal_order.begin(), world.removal_order.end(), &values) == world.removal_order.end())
        world.removal_order.push_back(&values);
    return values.observed->on_remove;
}

} // namespace takt::detail
