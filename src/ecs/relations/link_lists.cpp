#include "link_lists.hpp"

#include "ecs/edit/edit.hpp"
#include "ecs/tracking/tracking.hpp"

namespace takt::detail {
namespace {

link_array& list_for_writing(column& lists, entity owner) noexcept {
    return *static_cast<link_array*>(lists.edit(owner.index()));
}

// Nothing unless `source` lives and has a target.
std::optional<link_lists> lists_of_source(registry& world, relation_types types, entity source) {
    column* const targets = world.types.find_column(*types.node);
    if (targets == nullptr || !world.alive(source) || !holds(*targets, source.index())) return std::nullopt;
    if (targets->tracking) prepare_removals(*targets->tracking, 1);
    return link_lists(world, *targets, *world.types.find_column(*types.list));
}

} // namespace

link_array& link_lists::open_list(column& lists, entity owner) {
    if (!holds(lists, owner.index())) {
        alignas(link_array) std::byte empty[sizeof(link_array)];
        lists.type.life.construct(empty); // it owns nothing, so it needs no destructor
        insert_components(world_, lists, slot_of(owner), {empty, true});
    }
    link_array& list = list_for_writing(lists, owner);
    if (list.capacity == 0) list = world_.relations.spares.take(lists, link_item_type(lists), world_.capacity);
    return list;
}

void link_lists::empty_list(column& lists, entity owner) noexcept {
    if (!holds(lists, owner.index())) return;
    const guard_scope user_code({access_guard::kind::lifetime, &world_});
    world_.note_change();
    link_array gone = std::exchange(list_for_writing(lists, owner), {});
    world_.relations.spares.give_back(lists, link_item_type(lists), gone);
}

void* link_lists::add(entity source, entity target, const value_source& entry) {
    const guard_scope user_code({access_guard::kind::lifetime, &world_});
    world_.note_change();
    scope_guard undo{[&] {
        take_out(sources_, type_of<entity>(), target, source);
        if (links_in(targets_, source).count == 0) undo_insert(world_, targets_, slot_of(source));
    }};
    link_array& sources = open_list(sources_, target);
    sources.insert(type_of<entity>(), sources.rank(sizeof(entity), source), &source, false);
    link_array& targets = open_list(targets_, source);
    void* const added = targets.insert(entry_, targets.rank(entry_.size, target), entry.value, entry.move);
    *static_cast<entity*>(added) = target;
    undo.dismiss();
    return added;
}

void* link_lists::edit(entity source, entity target) noexcept {
    if (links_in(targets_, source).find(entry_.size, target) == nullptr) return nullptr;
    return list_for_writing(targets_, source).find(entry_.size, target);
}

void link_lists::take_out(column& lists, const type_info& item, entity owner, entity other) noexcept {
    if (!holds(lists, owner.index())) return;
    const guard_scope user_code({access_guard::kind::lifetime, &world_});
    world_.note_change();
    link_array& list = list_for_writing(lists, owner);
    if (list.find(item.size, other) != nullptr) list.erase(item, list.rank(item.size, other));
    if (list.count != 0) return;
    empty_list(lists, owner);
    erase_components(world_, lists, slot_of(owner));
}

void link_lists::remove(entity source, entity target) noexcept {
    take_out(sources_, type_of<entity>(), target, source);
    take_out(targets_, entry_, source, target);
}

void link_lists::leave_targets(entity source, entity spared) noexcept {
    const link_array targets = links_in(targets_, source);
    for (std::size_t i = 0; i != targets.count; ++i)
        if (const entity target = targets.key(entry_.size, i); target != spared)
            take_out(sources_, type_of<entity>(), target, source);
    empty_list(targets_, source);
}

void link_lists::remove_targets(entity source) noexcept {
    leave_targets(source, {});
    erase_components(world_, targets_, slot_of(source));
}

void link_lists::undo_targets(entity source) noexcept {
    leave_targets(source, {});
    undo_insert(world_, targets_, slot_of(source));
}

void link_lists::cut(entity e) noexcept {
    leave_targets(e, e);
    const link_array sources = links_in(sources_, e);
    for (std::size_t i = 0; i != sources.count; ++i)
        if (const entity source = sources.key(sizeof(entity), i); source != e) take_out(targets_, entry_, source, e);
    empty_list(sources_, e);
}

bool add_link(store& in, relation_types types, entity source, void* entry, bool replace) {
    check_change(in, types.node);
    registry& world = registry_of(in);
    const entity target = *static_cast<entity*>(entry);
    if (!world.alive(source) || !world.alive(target)) return false;
    column& targets = world.types.column_for(*types.node);
    link_lists lists(world, targets, world.types.column_for(*types.list));
    const type_info& type = link_item_type(targets);
    if (links_in(targets, source).find(type.size, target) == nullptr) {
        lists.add(source, target, {entry, true});
    } else if (replace) {
        const guard_scope user_code({access_guard::kind::lifetime, &world});
        void* const old = lists.edit(source, target);
        destroy_value(type, old);
        move_construct(type, old, entry);
    }
    return true;
}

bool change_link(store& in, relation_types types, entity source, entity target, function_ref<void(void*)> change) {
    check_change(in, types.node);
    std::optional<link_lists> lists = lists_of_source(registry_of(in), types, source);
    void* const entry = lists ? lists->edit(source, target) : nullptr;
    if (entry == nullptr) return false;
    const guard_scope user_code({access_guard::kind::lifetime, &in});
    change(entry);
    return true;
}

bool remove_link(store& in, relation_types types, entity source, entity target) {
    check_change(in, types.node);
    std::optional<link_lists> lists = lists_of_source(registry_of(in), types, source);
    if (!lists || lists->edit(source, target) == nullptr) return false;
    lists->remove(source, target);
    return true;
}

} // namespace takt::detail
