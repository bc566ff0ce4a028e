#include "inspect/world/components.hpp"
#include "inspect/world/links.hpp"
#include "value_editor.hpp"
#include "widgets.hpp"

#include <takt/ecs/by_name.hpp>

#include <algorithm>

namespace takt::detail::inspector {
namespace {

void show_actions(panel_context& context, entity e) {
    takt::world& world = context.world;
    const float width = ImGui::CalcTextSize("AddDestroy").x + 4 * ImGui::GetStyle().FramePadding.x;
    ImGui::SameLine();
    const float spare = ImGui::GetContentRegionAvail().x - width - ImGui::GetStyle().ItemSpacing.x;
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + std::max(spare, 0.0f));
    if (ImGui::Button("Add")) ImGui::OpenPopup("add");
    ImGui::SameLine();
    if (ImGui::Button("Destroy")) context.edits.emplace_back([&world, e] { world.destroy(e); });
    if (!ImGui::BeginPopup("add")) return;
    const std::vector<const column*> missing =
        columns_by_name(world, [&](const column& values) { return is_addable(values) && !holds(values, e.index()); });
    if (missing.empty()) dim_text("It has every component that can be added.");
    for (const column* values : missing) {
        ImGui::PushID(values);
        if (ImGui::Selectable(values->type.display_name().c_str()))
            context.edits.emplace_back(
                [&world, e, values] { static_cast<void>(add_component(world, e, {values->type})); });
        ImGui::PopID();
    }
    ImGui::EndPopup();
}

void show_component(panel_context& context, entity e, const column& values) {
    takt::world& world = context.world;
    const bool editable = is_editable(values);
    const bool has_rows = !values.tag && (values.type.kind != type_kind::structure || !values.type.fields.empty());
    const ImGuiTreeNodeFlags flags = !has_rows  ? ImGuiTreeNodeFlags_Leaf | ImGuiTreeNodeFlags_Bullet
                                     : editable ? ImGuiTreeNodeFlags_DefaultOpen
                                                : ImGuiTreeNodeFlags_None;
    bool kept = true;
    const bool open = ImGui::CollapsingHeader(values.type.display_name().c_str(),
                                              editable && !context.read_only ? &kept : nullptr, flags);
    if (!kept)
        context.edits.emplace_back(
            [&world, e, &values] { static_cast<void>(remove_component(world, e, values.type)); });
    if (!open || !has_rows) return;
    show_value(context, {&values, e, nullptr});
}

} // namespace

void show_entity_details(panel_context& context) {
    const entity e = context.selected;
    if (!e) return note("Select an entity to see its components.");
    if (!context.world.alive(e)) return note(entity_label(context.world, e) + " is not alive at this tick.");
    ImGui::AlignTextToFramePadding();
    text(entity_label(context.world, e));
    ImGui::SameLine();
    dim_text("generation " + std::to_string(e.generation()));
    if (!context.read_only) show_actions(context, e);
    for (const column* values : components_of(context.world, e)) {
        ImGui::PushID(values);
        holds_many_links(*values) ? show_links(context, e, *values) : show_component(context, e, *values);
        ImGui::PopID();
    }
}

} // namespace takt::detail::inspector
