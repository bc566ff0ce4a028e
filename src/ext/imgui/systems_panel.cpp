#include "systems_panel.hpp"

#include "widgets.hpp"

#include <algorithm>
#include <cmath>

namespace takt::detail::inspector {
namespace {

std::string duration_text(double microseconds) {
    return microseconds < 1000 ? with_decimals(microseconds, 1) + " us" : with_decimals(microseconds / 1000, 2) + " ms";
}

void show_fact(const char* title, const std::string& fact) {
    ImGui::TableNextColumn();
    dim_text(title);
    ImGui::TableNextColumn();
    ImGui::TextWrapped("%s", fact.c_str());
}

} // namespace

void systems_panel::show(panel_context& context) {
    system_times& times = context.watched.times;
    const std::vector<system_info> systems = times.measure(context.watched.app);
    if (systems.empty()) return note("The app has no systems.");
    if (const std::vector<std::string> modes = app_view(context.watched.app).modes(); !modes.empty())
        text("Mode: " + joined(modes, ", "));
    double longest = 1e-3;
    for (const system_info& system : systems)
        if (system.enabled && system.when != phase::start)
            longest = std::max(longest, times.microseconds(system).value_or(0));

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
                return section_of(system) != section_of(*first);
            });
            show_group(context, {first, last}, longest);
            first = last;
        }
        ImGui::EndTable();
    }
    if (ImGui::BeginChild("details")) {
        const auto chosen = std::ranges::find(systems, selected_, &system_info::name);
        chosen != systems.end() ? show_details(*chosen, times)
                                : note("Select a system to see what it uses and why it waits.");
    }
    ImGui::EndChild();
    ImGui::PopStyleVar();
}

void systems_panel::show_group(panel_context& context, std::span<const system_info> group, double longest) {
    ImGui::TableNextRow();
    ImGui::TableNextColumn();
    dim_text(section_of(group.front()));
    for (const system_info& system : group) {
        ImGui::PushID(system.name.c_str());
        ImGui::TableNextRow();
        ImGui::TableNextColumn();
        ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, 0});
        ImGui::BeginDisabled(context.read_only);
        if (bool enabled = system.enabled; ImGui::Checkbox("##enabled", &enabled))
            (system.when == phase::frame ? context.edits_outside_state : context.edits)
                .emplace_back([app = context.watched.app, name = system.name, enabled]() mutable {
                    app.set_enabled(name, enabled);
                });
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
        else if (const auto time = context.watched.times.microseconds(system); system.enabled && time)
            bar(*time / longest, duration_text(*time));
        ImGui::TableNextColumn();
        std::vector<std::string> earlier;
        earlier.reserve(system.waits.size());
        for (const system_info::wait& each : system.waits) earlier.push_back(each.system);
        system.exclusive ? dim_text("runs alone") : text(joined(earlier, ", "));
        ImGui::PopID();
    }
}

void systems_panel::show_details(const system_info& system, const system_times& times) {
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
    if (const auto time = times.microseconds(system))
        show_fact("Time", duration_text(*time) + " a run; " + grouped(system.runs) + " runs timed");
    ImGui::EndTable();
}

} // namespace takt::detail::inspector
