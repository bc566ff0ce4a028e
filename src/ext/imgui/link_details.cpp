#include "value_editor.hpp"
#include "widgets.hpp"

#include <takt/ecs/relation.hpp>

// One side of an entity's links in a relation with many targets. They are edited through the world's own operations,
// so that both directions stay in step.
namespace takt::detail::inspector {
namespace {

constexpr std::size_t most_links_shown = 200;

const type_info& relation_of(const column& lists) noexcept { return lists.type.id.arguments[0].type(); }

relation_types types_beside(const takt::world& world, const column& lists) {
    relation_types types{};
    for (const column* each : world_view(world).columns())
        if (each->kind == column_kind::component && holds_many_links(*each) &&
            same_type(relation_of(*each), relation_of(lists)))
            (each->type.id.role == link_role ? types.node : types.list) = &each->type;
    return types;
}

void show_link_data(panel_context& context, relation_types types, entity source, entity target) {
    takt::world& world = context.world;
    const type_info& entry = types.node->fields[0].type().sequence->element();
    const field_info& data = entry.fields[1];
    if (data.type().life.empty) return;
    const link_range targets(world.storage(), *world_view(world).find_column(*types.node), source, entry.size);
    ImGui::Indent();
    if (std::optional<value_edit> edit = edit_value(context, data.type(), data.of(targets.item_of(target)), true))
        context.edits.emplace_back([&world, &data, types, source, target, change = std::move(*edit)] {
            change_link(world.storage(), types, source, target,
                        [&](void* link) { change.apply(data.type(), data.of(link)); });
        });
    ImGui::Unindent();
}

} // namespace

bool holds_many_links(const column& values) noexcept {
    const std::uint8_t role = values.type.id.role;
    return (role == link_role || role == link_target_role) &&
           has_trait(relation_of(values).traits, trait::many_targets);
}

void show_links(panel_context& context, entity e, const column& lists) {
    takt::world& world = context.world;
    const bool outgoing = lists.type.id.role == link_role;
    const link_range others(world.storage(), lists, e, lists.type.fields[0].type().sequence->element().size);
    const std::string title = relation_of(lists).display_name() + ": " + grouped(others.size()) +
                              (outgoing ? " target" : " source") + (others.size() == 1 ? "" : "s");
    if (!ImGui::CollapsingHeader((title + "###links").c_str(), ImGuiTreeNodeFlags_DefaultOpen)) return;
    const relation_types types = types_beside(world, lists);
    std::size_t shown = 0;
    for (const entity other : others) {
        if (shown++ == most_links_shown) return dim_text("and " + grouped(others.size() - most_links_shown) + " more");
        const entity source = outgoing ? e : other;
        const entity target = outgoing ? other : e;
        ImGui::PushID(static_cast<int>(other.index()));
        ImGui::AlignTextToFramePadding();
        dim_text(outgoing ? "to" : "from");
        ImGui::SameLine();
        if (ImGui::Button((entity_label(world, other) + "###other").c_str())) context.jump_to(other);
        if (!context.read_only) {
            ImGui::SameLine();
            if (ImGui::Button("Unlink"))
                context.edits.emplace_back(
                    [&world, types, source, target] { remove_link(world.storage(), types, source, target); });
        }
        show_link_data(context, types, source, target);
        ImGui::PopID();
    }
}

} // namespace takt::detail::inspector
