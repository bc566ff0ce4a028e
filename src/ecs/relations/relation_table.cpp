#include "ecs/edit/edit.hpp"

#include "ecs/tracking/tracking.hpp"

#include <algorithm>

namespace takt::detail {
namespace {

link_node* node_of(const column& nodes, entity e) noexcept { return lookup<link_node>(nodes, e.index()); }
link_list* list_of(const column& lists, entity e) noexcept { return lookup<link_list>(lists, e.index()); }

bool would_close_a_cycle(const column& nodes, const column& lists, entity source, entity target) noexcept {
    if (source == target) return true;
    if (!holds(lists, source.index())) return false; // so a chain grows at its end in constant time
    for (const auto* up = lookup<const link_node>(nodes, target.index()); up != nullptr;
         up = lookup<const link_node>(nodes, up->target.index()))
        if (up->target == source) return true;
    return false;
}

std::size_t count_sources(const relation& kind, entity target) noexcept {
    if (kind.many) return links_in(*kind.lists, target).count;
    const auto* list = lookup<const link_list>(*kind.lists, target.index());
    return list != nullptr ? static_cast<std::size_t>(list->count) : 0;
}

} // namespace

relation_table::relation_table(registry& world) : spares(world.memory()), world_(world), relations_(&world.memory()) {}

relation& relation_table::of_column(const column& made) {
    const type_info& tag = made.type.id.arguments[0].type();
    const std::string name = tag.stable_name();
    const auto at = std::ranges::find_if(relations_, [&](const relation& r) { return r.tag->stable_name() >= name; });
    if (at != relations_.end() && at->tag->stable_name() == name) return *at;
    return *relations_.insert(
        at, {&tag, nullptr, nullptr, same_type(tag, type_of<child_of>()), has_trait(tag.traits, trait::many_targets)});
}

// Leaves the source's own component in place.
void relation_table::detach(column& nodes, column& lists, entity source) noexcept {
    const link_node node = *node_of(nodes, source);
    link_list& list = *list_of(lists, node.target);
    (node.previous ? node_of(nodes, node.previous)->next : list.first) = node.next;
    (node.next ? node_of(nodes, node.next)->previous : list.last) = node.previous;
    if (--list.count == 0) erase_components(world_, lists, slot_of(node.target));
}

bool relation_table::link(relation_types types, entity source, entity target, entity before) {
    if (!world_.alive(source) || !world_.alive(target)) return false;
    column& nodes = world_.types.column_for(*types.node);
    column& lists = world_.types.column_for(*types.list);
    if (before) {
        const auto* sibling = world_.alive(before) ? lookup<const link_node>(nodes, before.index()) : nullptr;
        if (sibling == nullptr || sibling->target != target) return false;
        if (before == source) return true;
    }
    for (const relation& each : relations_)
        if (each.nodes == &nodes && each.is_hierarchy && would_close_a_cycle(nodes, lists, source, target))
            return false;

    const bool was_linked = holds(nodes, source.index());
    const link_node no_node{};
    const link_list no_list{};
    if (!was_linked) insert_components(world_, nodes, slot_of(source), {&no_node});
    scope_guard undo{[&] {
        if (!was_linked) undo_insert(world_, nodes, slot_of(source));
    }};
    if (!holds(lists, target.index())) insert_components(world_, lists, slot_of(target), {&no_list});
    undo.dismiss();

    link_list& list = *list_of(lists, target);
    ++list.count; // first, so that moving within one list cannot empty it
    if (was_linked) detach(nodes, lists, source);
    entity& link_back = before ? node_of(nodes, before)->previous : list.last;
    *node_of(nodes, source) = {target, link_back, before};
    (link_back ? node_of(nodes, link_back)->next : list.first) = source;
    link_back = source;
    return true;
}

bool relation_table::unlink(relation_types types, entity source) {
    column* nodes = world_.types.find_column(*types.node);
    if (nodes == nullptr || !world_.alive(source) || !holds(*nodes, source.index())) return false;
    if (nodes->tracking) prepare_removals(*nodes->tracking, 1);
    column& lists = *world_.types.find_column(*types.list);
    if (has_trait(nodes->type.id.arguments[0].type().traits, trait::many_targets)) {
        link_lists(world_, *nodes, lists).remove_targets(source);
    } else {
        detach(*nodes, lists, source);
        erase_components(world_, *nodes, slot_of(source));
    }
    return true;
}

void relation_table::undo_links(entity source) noexcept {
    for (const relation& each : relations_) {
        if (!each.has_columns() || !holds(*each.nodes, source.index())) continue;
        if (each.many) {
            link_lists(world_, *each.nodes, *each.lists).undo_targets(source);
            continue;
        }
        detach(*each.nodes, *each.lists, source);
        undo_insert(world_, *each.nodes, slot_of(source));
    }
}

void relation_table::cut(entity e) {
    for (const relation& each : relations_)
        if (each.has_columns() && each.nodes->tracking)
            if (const std::size_t count = count_sources(each, e); count != 0)
                prepare_removals(*each.nodes->tracking, count + 1);
    for (const relation& each : relations_) {
        if (!each.has_columns()) continue;
        if (each.many) {
            link_lists(world_, *each.nodes, *each.lists).cut(e);
            continue;
        }
        if (holds(*each.nodes, e.index())) detach(*each.nodes, *each.lists, e);
        const auto* list = lookup<const link_list>(*each.lists, e.index());
        for (entity source = list != nullptr ? list->first : entity{}; source;) {
            const entity next = node_of(*each.nodes, source)->next;
            erase_components(world_, *each.nodes, slot_of(source));
            source = next;
        }
    }
}

entity relation_table::first_dependant(entity e, function_ref<bool(entity)> skip) const {
    for (const relation& each : relations_) {
        if (!each.has_columns() || !has_trait(each.tag->traits, trait::dies_with_target)) continue;
        if (each.many) {
            for (const entity source : link_range(world_, *each.lists, e, sizeof(entity)))
                if (!skip(source)) return source;
            continue;
        }
        const auto* list = lookup<const link_list>(*each.lists, e.index());
        for (entity source = list != nullptr ? list->first : entity{}; source;
             source = lookup<const link_node>(*each.nodes, source.index())->next)
            if (!skip(source)) return source;
    }
    return {};
}

bool link(store& in, relation_types types, entity source, entity target, entity before) {
    check_change(in, types.node);
    return registry_of(in).relations.link(types, source, target, before);
}

bool unlink(store& in, relation_types types, entity source) {
    check_change(in, types.node);
    return registry_of(in).relations.unlink(types, source);
}

} // namespace takt::detail
