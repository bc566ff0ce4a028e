#include "changes_panel.hpp"

#include "widgets.hpp"

#include <algorithm>

namespace takt::detail::inspector {
namespace {

/// ImGui's floats count pixels exactly only so far.
constexpr std::size_t most_rows = 10'000;

void show_fields(const std::vector<std::string>& fields) {
    text(joined(fields, ", "));
    if (fields.size() > 1 || ImGui::GetItemRectSize().x > ImGui::GetContentRegionAvail().x)
        tooltip(joined(fields, "\n"));
}

bool begin_changes(const std::string& title, std::size_t count, bool open_at_first) {
    const std::string header = title + " (" + grouped(count) + ")###header";
    if (!ImGui::CollapsingHeader(header.c_str(), open_at_first ? ImGuiTreeNodeFlags_DefaultOpen : 0) ||
        !ImGui::BeginTable("rows", 2, list_table))
        return false;
    fixed_column("who", 16);
    ImGui::TableSetupColumn("what", ImGuiTableColumnFlags_WidthStretch);
    return true;
}

} // namespace

bool tick_slider(const char* label, const std::string& caption, std::uint64_t& tick, const history& ticks) {
    const std::uint64_t first = ticks.first();
    const std::uint64_t last = ticks.last();
    const std::uint64_t before = tick;
    ImGui::SliderScalar(label, ImGuiDataType_U64, &tick, &first, &last, (caption + "%llu").c_str());
    tick = std::clamp(tick, first, last); // A number that is typed in can be anything.
    return tick != before;
}

void changes_panel::show(panel_context& context, const history& ticks) {
    const std::uint64_t now = context.app.clock().tick();
    if (!ticks.obstacle().empty()) return note(ticks.obstacle());
    if (!context.app.loop().paused() || !ticks.has(now)) return note("Pause to see what changed between two ticks.");

    if (chosen_ && !ticks.has(*chosen_)) chosen_.reset();
    std::uint64_t other = chosen_.value_or(std::max(now, ticks.first() + 1) - 1);
    ImGui::SetNextItemWidth(-1);
    if (tick_slider("##since", "since tick ", other, ticks)) chosen_ = other;
    if (bool follow = !chosen_; ImGui::Checkbox("The tick before", &follow))
        chosen_ = follow ? std::nullopt : std::optional(other);
    ImGui::SameLine();
    ImGui::Checkbox("Only the selected entity", &only_selected_);

    const std::array wanted{other, now, ticks.version()};
    if (!changes_ || wanted != compared_) {
        if (!changes_) changes_.emplace();
        changes_->compare(ticks.at(other), context.world);
        compared_ = wanted;
    }
    if (ImGui::BeginChild("changes")) {
        const float top = ImGui::GetCursorPosY();
        if (!only_selected_ && !changes_->resources.empty() &&
            begin_changes("Resources and locals", changes_->resources.size(), true)) {
            for (const comparison::slot_change& each : changes_->resources) {
                ImGui::TableNextColumn();
                text(each.name);
                tooltip(each.name);
                ImGui::TableNextColumn();
                show_fields(each.fields);
            }
            ImGui::EndTable();
        }
        for (const comparison::group& group : changes_->groups) {
            ImGui::PushID(group.title.c_str());
            ImGui::PushID(only_selected_ ? 1 : 0);
            show_group(context, group);
            ImGui::PopID();
            ImGui::PopID();
        }
        if (ImGui::GetCursorPosY() == top)
            note(only_selected_ && !context.selected ? "No entity is selected." : "No described field differs.");
    }
    ImGui::EndChild();
}

void changes_panel::show_group(panel_context& context, const comparison::group& group) const {
    std::span<const entity> who = group.who;
    if (only_selected_) who = std::ranges::equal_range(who, context.selected);
    if (who.empty() || !begin_changes(group.title, who.size(), who.size() <= 10)) return;
    ImGuiListClipper clipper;
    for (clipper.Begin(static_cast<int>(std::min(who.size(), most_rows))); clipper.Step();) {
        for (int i = clipper.DisplayStart; i != clipper.DisplayEnd; ++i) {
            const entity e = who[static_cast<std::size_t>(i)];
            const takt::world& home = context.world.alive(e) ? context.world : changes_->reference();
            ImGui::TableNextRow();
            ImGui::TableNextColumn();
            ImGui::PushID(i);
            if (ImGui::Selectable(entity_label(home, e).c_str(), e == context.selected)) context.jump_to(e);
            ImGui::PopID();
            ImGui::TableNextColumn();
            if (group.type != nullptr)
                show_fields(changes_->describe(context.world, *group.type, e));
            else
                dim_text(component_list(home, e));
        }
    }
    ImGui::EndTable();
    if (who.size() > most_rows) note("and " + grouped(who.size() - most_rows) + " more");
}

} // namespace takt::detail::inspector
