#include "links.hpp"

#include <takt/ecs/relation.hpp>

namespace takt::detail::inspector {
namespace {

constexpr std::size_t most_links = 200;

const type_info& relation_of(const column& lists) noexcept { return lists.type.id.arguments[0].type(); }
const type_info& item_of(const type_info& list) noexcept { return list.fields[0].type().sequence->element(); }

relation_types types_beside(const takt::world& world, const column& lists) {
    relation_types types{};
    for (const column* each : world_view(world).columns())
        if (each->kind == column_kind::component && holds_many_links(*each) &&
            same_type(relation_of(*each), relation_of(lists)))
            (each->type.id.role == link_role ? types.node : types.list) = &each->type;
    return types;
}

} // namespace

bool holds_many_links(const column& values) noexcept {
    const std::uint8_t role = values.type.id.role;
    return (role == link_role || role == link_target_role) &&
           has_trait(relation_of(values).traits, trait::many_targets);
}

link_side links_of(const takt::world& world, entity e, const column& lists) {
    const link_range others(world.storage(), lists, e, item_of(lists.type).size);
    link_side side{relation_of(lists), lists.type.id.role == link_role, others.size(), {}};
    const type_info& node = *types_beside(world, lists).node;
    const type_info& entry = item_of(node);
    for (const entity other : others) {
        if (side.rows.size() == most_links) break;
        link_side::row link{side.outgoing ? e : other, side.outgoing ? other : e, nullptr};
        if (!side.relation.life.empty) {
            const link_range targets(world.storage(), *world_view(world).find_column(node), link.source, entry.size);
            link.data = entry.fields[1].of(targets.item_of(link.target));
        }
        side.rows.push_back(link);
    }
    return side;
}

void change_link_data(takt::world& world, const column& lists, entity source, entity target, value_change how) {
    const relation_types types = types_beside(world, lists);
    const field_info& data = item_of(*types.node).fields[1];
    change_link(world.storage(), types, source, target, [&](void* link) { how({&data.type(), data.of(link)}); });
}

} // namespace takt::detail::inspector
