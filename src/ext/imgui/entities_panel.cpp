#include "entities_panel.hpp"

#include "inspect/world/components.hpp"
#include "value_editor.hpp"
#include "widgets.hpp"

#include <algorithm>
#include <cmath>

namespace takt::detail::inspector {
namespace {

/// ImGui scrolls by floats, which cannot tell the pixels of a million rows apart. This counts rows.
void scroll_bar(std::uint64_t& first, std::uint64_t last, std::uint64_t visible, ImVec2 size) {
    const float share = static_cast<float>(visible) / static_cast<float>(last + visible);
    ImGui::PushStyleVar(ImGuiStyleVar_GrabMinSize, std::max(size.y * share, ImGui::GetFontSize()));
    for (const ImGuiCol part : {ImGuiCol_FrameBg, ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive})
        ImGui::PushStyleColor(part, ImGui::GetStyleColorVec4(ImGuiCol_ScrollbarBg));
    ImGui::PushStyleColor(ImGuiCol_SliderGrab, ImGui::GetStyleColorVec4(ImGuiCol_ScrollbarGrab));
    ImGui::PushStyleColor(ImGuiCol_SliderGrabActive, ImGui::GetStyleColorVec4(ImGuiCol_ScrollbarGrabActive));
    const std::uint64_t bottom = 0;
    std::uint64_t below = last - first;
    if (ImGui::VSliderScalar("##scroll", size, ImGuiDataType_U64, &below, &bottom, &last, ""))
        first = last - std::min(below, last);
    ImGui::PopStyleColor(5);
    ImGui::PopStyleVar();
}

} // namespace

void entities_panel::reveal(const takt::world& world, entity e) {
    if (!world.alive(e)) return;
    rows_.update(world);
    if (!rows_.find(e)) {
        search_.clear();
        rows_.search({});
        for (entity above = e; (above = world.target<child_of>(above));) rows_.set_open(above, true);
        rows_.update(world);
    }
    constexpr std::size_t rows_above = 3;
    first_row_ = std::max(rows_.find(e).value_or(0), rows_above) - rows_above;
}

void entities_panel::show(panel_context& context) {
    ImGui::SetNextItemWidth(-ImGui::CalcTextSize("1,000,000 found...").x);
    if (input_text("##search", "Search", search_)) {
        rows_.search(search_);
        first_row_ = 0;
    }
    tooltip("Parts of a name or of a component's, or a #number.\nAll words must match. -word must not.");
    rows_.update(context.world);
    ImGui::SameLine();
    dim_text(rows_.flat() ? grouped(rows_.size()) + (rows_.searching() ? " so far" : " found")
                          : grouped(context.world.size()) + " in all");

    show_tree(context, std::floor(ImGui::GetContentRegionAvail().y * 0.42f));
    if (ImGui::BeginChild("details")) show_entity_details(context);
    ImGui::EndChild();
}

void entities_panel::show_tree(panel_context& context, float height) {
    const ImGuiStyle& style = ImGui::GetStyle();
    const float room = height - 2 * style.WindowPadding.y;
    const auto visible = static_cast<std::size_t>(std::max(room / ImGui::GetTextLineHeightWithSpacing(), 1.0f));
    const std::uint64_t last = rows_.size() - std::min(rows_.size(), visible);
    const float bar_width = last != 0 ? style.ScrollbarSize : 0;

    if (ImGui::BeginChild("tree", {-bar_width, height}, true,
                          ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse)) {
        if (ImGui::IsWindowHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem))
            wheel_rows_ -= 3 * ImGui::GetIO().MouseWheel;
        const float whole = std::trunc(wheel_rows_);
        wheel_rows_ -= whole;
        first_row_ = static_cast<std::uint64_t>(
            std::clamp(static_cast<double>(first_row_) + double{whole}, 0.0, static_cast<double>(last)));
        // Padding in place of spacing leaves no gap between rows where a click would do nothing.
        ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {style.FramePadding.x, style.ItemSpacing.y / 2});
        ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {style.ItemSpacing.x, 0});
        // A line's id is its place on the screen, as ImGui remembers every tree node that it has seen.
        for (std::size_t line = 0; line != std::min(visible, rows_.size()); ++line) {
            ImGui::PushID(static_cast<int>(line));
            show_row(context, rows_.at(context.world, static_cast<std::size_t>(first_row_) + line));
            ImGui::PopID();
        }
        ImGui::PopStyleVar(2);
    }
    ImGui::EndChild();
    if (last == 0) return;
    ImGui::SameLine(0, 0);
    first_row_ = std::min(first_row_, last);
    scroll_bar(first_row_, last, visible, {bar_width, std::max(height, 1.0f)});
}

void entities_panel::show_row(panel_context& context, entity_rows::row line) {
    const takt::world& world = context.world;
    const std::size_t children = rows_.flat() ? 0 : world.sources<child_of>(line.who).size();
    const float indent = static_cast<float>(line.depth) * ImGui::GetFontSize();
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + std::min(indent, ImGui::GetContentRegionAvail().x / 2));

    ImGuiTreeNodeFlags flags = ImGuiTreeNodeFlags_NoTreePushOnOpen | ImGuiTreeNodeFlags_OpenOnArrow |
                               ImGuiTreeNodeFlags_SpanAvailWidth | ImGuiTreeNodeFlags_FramePadding;
    if (children == 0) flags |= ImGuiTreeNodeFlags_Leaf;
    if (line.who == context.selected) flags |= ImGuiTreeNodeFlags_Selected;
    const std::string label = entity_label(world, line.who) + (children != 0 ? " (" + grouped(children) + ')' : "");
    ImGui::SetNextItemOpen(rows_.is_open(line.who));
    const bool open = ImGui::TreeNodeEx("row", flags, "%s", label.c_str());
    if (children != 0 && open != rows_.is_open(line.who)) rows_.set_open(line.who, open);
    // On release, so that a row can be dragged onto a field of the selected entity.
    const bool on_arrow = ImGui::GetMousePos().x < ImGui::GetItemRectMin().x + ImGui::GetTreeNodeToLabelSpacing();
    if (ImGui::IsItemDeactivated() && ImGui::IsItemHovered() && (children == 0 || !on_arrow))
        context.selected = line.who;
    if (ImGui::BeginDragDropSource()) {
        ImGui::SetDragDropPayload(entity_payload, &line.who, sizeof line.who, ImGuiCond_Once);
        text(label);
        ImGui::EndDragDropSource();
    }
    ImGui::SameLine(0, 2 * ImGui::GetStyle().ItemSpacing.x);
    (line.who == context.selected ? text : dim_text)(joined(component_names(world, line.who), ", "));
}

} // namespace takt::detail::inspector
