#include "changes_panel.hpp"

#include "widgets.hpp"

#include <algorithm>

namespace takt::detail::inspector {
namespace {

/// ImGui's floats count pixels exactly only so far.
constexpr std::size_t most_rows = 10'000;

void show_fields(const std::vector<field_change>& changes) {
    std::vector<std::string> fields(changes.size());
    std::ranges::transform(changes, fields.begin(), change_text);
    text(joined(fields, ", "));
    if (fields.size() > 1 || ImGui::GetItemRectSize().x > ImGui::GetContentRegionAvail().x)
        tooltip(joined(fields, "\n"));
}

void show_paths(const std::vector<field_change>& changes) {
    std::vector<std::string> paths(changes.size());
    std::ranges::transform(changes, paths.begin(), &field_change::path);
    dim_text(joined(paths, ", "));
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

void changes_panel::show(panel_context& context) {
    subject& watched = context.watched;
    const history& ticks = watched.past;
    const std::uint64_t now = watched.app.clock().tick();
    if (!ticks.obstacle().empty()) return note(ticks.obstacle());
    if (!watched.app.loop().paused() || !ticks.has(now)) return note("Pause to see what changed between two ticks.");

    if (chosen_ && !ticks.has(*chosen_)) chosen_.reset();
    std::uint64_t other = chosen_.value_or(std::max(now, ticks.first() + 1) - 1);
    ImGui::SetNextItemWidth(-1);
    if (tick_slider("##since", "since tick ", other, ticks)) chosen_ = other;
    if (bool follow = !chosen_; ImGui::Checkbox("The tick before", &follow))
        chosen_ = follow ? std::nullopt : std::optional(other);
    ImGui::SameLine();
    ImGui::Checkbox("Only the selected entity", &only_selected_);

    const std::array wanted{other, now, watched.revision()};
    if (!changes_ || wanted != compared_) {
        const result<snapshot> present = watched.state_at(now);
        if (!present) return note(present.error().cause);
        changes_.emplace(context.world, *watched.state_at(other), *present);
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
    const std::optional<std::size_t> first = only_selected_ ? changes_->position_of(group, context.selected) : 0;
    const std::size_t count = only_selected_ ? 1 : group.size();
    if (!first || !begin_changes(group.title, count, count <= 10)) return;
    ImGuiListClipper clipper;
    for (clipper.Begin(static_cast<int>(std::min(count, most_rows))); clipper.Step();) {
        for (int i = clipper.DisplayStart; i != clipper.DisplayEnd; ++i) {
            const entity e = changes_->entity_at(group, *first + static_cast<std::size_t>(i));
            ImGui::TableNextRow();
            ImGui::TableNextColumn();
            ImGui::PushID(i);
            if (ImGui::Selectable(entity_label(e, changes_->name_of(e)).c_str(), e == context.selected))
                context.jump_to(e);
            ImGui::PopID();
            ImGui::TableNextColumn();
            const std::vector<field_change> fields = changes_->fields_of(group, e);
            group.kind == comparison::group_kind::component ? show_fields(fields) : show_paths(fields);
        }
    }
    ImGui::EndTable();
    if (count > most_rows) note("and " + grouped(count - most_rows) + " more");
}

} // namespace takt::detail::inspector
