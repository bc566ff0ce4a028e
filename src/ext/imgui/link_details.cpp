#include "inspect/world/links.hpp"
#include "value_editor.hpp"
#include "widgets.hpp"

#include <takt/ecs/by_name.hpp>

namespace takt::detail::inspector {

void show_links(panel_context& context, entity e, const column& lists) {
    takt::world& world = context.world;
    const link_side side = links_of(world, e, lists);
    const std::string title = side.relation.display_name() + ": " + grouped(side.total) +
                              (side.outgoing ? " target" : " source") + (side.total == 1 ? "" : "s");
    if (!ImGui::CollapsingHeader((title + "###links").c_str(), ImGuiTreeNodeFlags_DefaultOpen)) return;
    for (const link_side::row& link : side.rows) {
        const entity other = side.outgoing ? link.target : link.source;
        ImGui::PushID(static_cast<int>(other.index()));
        ImGui::AlignTextToFramePadding();
        dim_text(side.outgoing ? "to" : "from");
        ImGui::SameLine();
        if (ImGui::Button((entity_label(world, other) + "###other").c_str())) context.jump_to(other);
        if (!context.read_only) {
            ImGui::SameLine();
            if (ImGui::Button("Unlink"))
                context.edits.emplace_back([&world, &relation = side.relation, link] {
                    static_cast<void>(unlink_entities(world, relation, link.source, link.target));
                });
        }
        ImGui::Indent();
        if (auto edit = link.data != nullptr ? edit_value(context, side.relation, link.data, true) : std::nullopt)
            context.edits.emplace_back([&world, &lists, link, change = std::move(*edit)] {
                change_link_data(world, lists, link.source, link.target, change);
            });
        ImGui::Unindent();
        ImGui::PopID();
    }
    if (side.rows.size() != side.total) dim_text("and " + grouped(side.total - side.rows.size()) + " more");
}

} // namespace takt::detail::inspector
