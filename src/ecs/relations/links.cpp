#include "ecs/edit/edit.hpp"

#include "ecs/tracking/tracking.hpp"

namespace takt::detail {
namespace {

link_node* node_of(const column& nodes, entity e) noexcept { return lookup<link_node>(nodes, e.index()); }
link_list* list_of(const column& lists, entity e) noexcept { return lookup<link_list>(lists, e.index()); }

// Leaves the source's own component in place.
void detach(registry& world, column& nodes, column& lists, entity source) noexcept {
    const link_node node = *node_of(nodes, source);
    link_list& list = *list_of(lists, node.target);
    (node.previous ? node_of(nodes, node.previous)->next : list.first) = node.next;
    (node.next ? node_of(nodes, node.next)->previous : list.last) = node.previous;
    if (--list.count == 0) erase_components(world, lists, slot_of(node.target));
}

bool would_close_a_cycle(const column& nodes, const column& lists, entity source, entity target) noexcept {
    if (source == target) return true;
    if (!holds(lists, source.index())) return false; // so a chain grows at its end in constant time
    for (const auto* up = lookup<const link_node>(nodes, target.index()); up != nullptr;
         up = lookup<const link_node>(nodes, up->target.index()))
        if (up->target == source) return true;
    return false;
}

} // namespace

bool link(store& in, relation_types types, entity source, entity target, entity before) {
    check_change(in);
    registry& world = registry_of(in);
    if (!world.alive(source) || !world.alive(target)) return false;
    column& nodes = world.column_for(*types.node);
    column& lists = world.column_for(*types.list);
    if (before) {
        const auto* sibling = world.alive(before) ? lookup<const link_node>(nodes, before.index()) : nullptr;
        if (sibling == nullptr || sibling->target != target) return false;
        if (before == source) return true;
    }
    for (const relation& each : world.relations)
        if (each.nodes == &nodes && each.is_hierarchy && would_close_a_cycle(nodes, lists, source, target))
            return false;

    const bool was_linked = holds(nodes, source.index());
    const link_node no_node{};
    const link_list no_list{};
    if (!was_linked) insert_components(world, nodes, slot_of(source), {&no_node});
    scope_guard undo{[&] {
        if (!was_linked) undo_insert(world, nodes, slot_of(source));
    }};
    if (!holds(lists, target.index())) insert_components(world, lists, slot_of(target), {&no_list});
    undo.dismiss();

    link_list& list = *list_of(lists, target);
    ++list.count; // first, so that moving within one list cannot empty it
    if (was_linked) detach(world, nodes, lists, source);
    entity& link_back = before ? node_of(nodes, before)->previous : list.last;
    *node_of(nodes, source) = {target, link_back, before};
    (link_back ? node_of(nodes, link_back)->next : list.first) = source;
    link_back = source;
    return true;
}

bool unlink(store& in, relation_types types, entity source) {
    check_change(in);
    registry& world = registry_of(in);
    column* nodes = world.find_column(*types.node);
    if (nodes == nullptr || !world.alive(source) || !holds(*nodes, source.index())) return false;
    if (nodes->tracking) prepare_removals(*nodes->tracking, 1);
    detach(world, *nodes, *world.find_column(*types.list), source);
    erase_components(world, *nodes, slot_of(source));
    return true;
}

void undo_link(registry& world, const relation& in, entity source) noexcept {
    if (in.nodes == nullptr || !holds(*in.nodes, source.index())) return;
    detach(world, *in.nodes, *in.lists, source);
    undo_insert(world, *in.nodes, slot_of(source));
}

void prepare_cut(const relation& in, entity e) {
    if (in.nodes == nullptr || in.lists == nullptr || !in.nodes->tracking) return;
    if (const auto* list = lookup<const link_list>(*in.lists, e.index()))
        prepare_removals(*in.nodes->tracking, static_cast<std::size_t>(list->count) + 1);
}

void cut_links(registry& world, const relation& in, entity e) noexcept {
    if (in.nodes == nullptr || in.lists == nullptr) return;
    if (holds(*in.nodes, e.index())) detach(world, *in.nodes, *in.lists, e);
    const auto* list = lookup<const link_list>(*in.lists, e.index());
    for (entity source = list != nullptr ? list->first : entity{}; source;) {
        const entity next = node_of(*in.nodes, source)->next;
        erase_components(world, *in.nodes, slot_of(source));
        source = next;
    }
}

} // namespace takt::detail
