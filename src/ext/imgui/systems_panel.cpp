#include "systems_panel.hpp"

#include "widgets.hpp"

#include <algorithm>
#include <cmath>

namespace takt::detail::inspector {
namespace {

std::string duration_text(double microseconds) {
    return microseconds < 1000 ? with_decimals(microseconds, 1) + " us" : with_decimals(microseconds / 1000, 2) + " ms";
}

std::string group_title(const system_info& system) {
    if (!system.on_change.empty())
        return static_cast<char>(system.on_change[0] - 'a' + 'A') + system.on_change.substr(1);
    if (system.when == phase::start) return "Start-up";
    return (system.when == phase::tick ? "Tick, stage " : "Frame, stage ") + std::to_string(system.stage + 1);
}

void show_fact(const char* title, const std::string& fact) {
    ImGui::TableNextColumn();
    dim_text(title);
    ImGui::TableNextColumn();
    ImGui::TextWrapped("%s", fact.c_str());
}

} // namespace

void systems_panel::measure(const std::vector<system_info>& systems) {
    const bool due = std::abs(ImGui::GetTime() - measured_at_) >= 0.5;
    if (due) measured_at_ = ImGui::GetTime();
    for (const system_info& system : systems) {
        timing& known = timings_[system.name];
        if (system.is_group) continue; // its time is only that of its conditions
        if (system.runs == known.runs || (!due && known.runs != 0)) continue;
        const std::chrono::duration<double, std::micro> spent = system.total_time - known.total;
        known = {system.runs, system.total_time, spent.count() / static_cast<double>(system.runs - known.runs)};
    }
}

void systems_panel::show(panel_context& context) {
    const std::vector<system_info> systems = list_systems(context.app);
    if (systems.empty()) return note("The app has no systems.");
    measure(systems);
    if (const std::vector<std::string> modes = app_view(context.app).modes(); !modes.empty())
        text("Mode: " + joined(modes, ", "));
    double longest = 1e-3;
    for (const system_info& system : systems)
        if (system.enabled && system.when != phase::start)
            longest = std::max(longest, timings_[system.name].microseconds);

    const float height = std::floor(ImGui::GetContentRegionAvail().y * 0.65f);
    ImGui::PushStyleVar(ImGuiStyleVar_CellPadding, {ImGui::GetFontSize() * 0.75f, ImGui::GetStyle().CellPadding.y});
    if (ImGui::BeginTable("systems", 3, list_table | ImGuiTableFlags_ScrollY | ImGuiTableFlags_BordersOuterH,
                          {0, height})) {
        ImGui::TableSetupScrollFreeze(0, 1);
        ImGui::TableSetupColumn("System", ImGuiTableColumnFlags_WidthStretch);
        fixed_column("Time", 14);
        ImGui::TableSetupColumn("Waits for", ImGuiTableColumnFlags_WidthStretch);
        ImGui::TableHeadersRow();
        for (auto first = systems.begin(); first != systems.end();) {
            const auto last = std::find_if(first, systems.end(), [&](const system_info& system) {
                return group_title(system) != group_title(*first);
            });
            show_group(context, {first, last}, longest);
            first = last;
        }
        ImGui::EndTable();
    }
    if (ImGui::BeginChild("details")) {
        const auto chosen = std::ranges::find(systems, selected_, &system_info::name);
        chosen != systems.end() ? show_details(*chosen) : note("Select a system to see what it uses and why it waits.");
    }
    ImGui::EndChild();
    ImGui::PopStyleVar();
}

void systems_panel::show_group(panel_context& context, std::span<const system_info> group, double longest) {
    ImGui::TableNextRow();
    ImGui::TableNextColumn();
    dim_text(group_title(group.front()));
    for (const system_info& system : group) {
        ImGui::PushID(system.name.c_str());
        ImGui::TableNextRow();
        ImGui::TableNextColumn();
        ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, 0});
        ImGui::BeginDisabled(context.read_only);
        if (bool enabled = system.enabled; ImGui::Checkbox("##enabled", &enabled))
            (system.when == phase::frame ? context.edits_outside_state : context.edits)
                .emplace_back(
                    [app = context.app, name = system.name, enabled]() mutable { app.set_enabled(name, enabled); });
        ImGui::EndDisabled();
        ImGui::PopStyleVar();
        ImGui::SameLine();
        const std::string label = system.name + (system.is_group ? " (group)" : "");
        if (ImGui::Selectable(label.c_str(), system.name == selected_)) selected_ = system.name;
        if (const std::string where = joined(system.groups, ", "); !where.empty()) {
            ImGui::SameLine();
            dim_text("in " + where);
        }

        ImGui::TableNextColumn();
        if (!system.in_mode)
            dim_text("other mode");
        else if (const timing& time = timings_[system.name]; system.enabled && time.runs != 0)
            bar(time.microseconds / longest, duration_text(time.microseconds));
        ImGui::TableNextColumn();
        std::vector<std::string> earlier;
        earlier.reserve(system.waits.size());
        for (const system_info::wait& each : system.waits) earlier.push_back(each.system);
        system.exclusive ? dim_text("runs alone") : text(joined(earlier, ", "));
        ImGui::PopID();
    }
}

void systems_panel::show_details(const system_info& system) {
    text(system.name);
    if (!ImGui::BeginTable("facts", 2)) return;
    fixed_column("what", 9);
    ImGui::TableSetupColumn("fact", ImGuiTableColumnFlags_WidthStretch);
    if (!system.on_change.empty()) show_fact("Runs", "on " + system.on_change);
    for (const std::string& modes : system.modes) show_fact("Runs", "in " + modes);
    if (!system.groups.empty()) show_fact("Groups", joined(system.groups, ", "));
    if (system.exclusive) show_fact("Runs", "alone, as it takes the whole world");
    if (system.pinned) show_fact("Runs", "on the app's own thread");
    if (!system.reads.empty()) show_fact("Reads", joined(system.reads, ", "));
    if (!system.writes.empty()) show_fact("Writes", joined(system.writes, ", "));
    for (const system_info::wait& each : system.waits) show_fact("Waits for", each.system + ": " + each.reason);
    if (system.waits.empty() && !system.exclusive) show_fact("Waits for", "no system of its stage");
    if (const timing& time = timings_[system.name]; time.runs != 0)
        show_fact("Time", duration_text(time.microseconds) + " a run; " + grouped(system.runs) + " runs timed");
    ImGui::EndTable();
}

} // namespace takt::detail::inspector
