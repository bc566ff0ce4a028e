#include "app/engine.hpp"
#include <takt/app/schedule.hpp>
#include <takt/base/detail/sorted_order.hpp>

namespace takt {
namespace {

std::string heading(const system_info& system) {
    if (system.when == phase::start) return system.on_change.empty() ? "start-up" : system.on_change;
    return (system.when == phase::tick ? "tick, stage " : "frame, stage ") + std::to_string(system.stage + 1);
}

std::string joined(const std::vector<std::string>& items) {
    std::string text;
    for (const std::string& item : items) text += (text.empty() ? "" : ", ") + item;
    return text;
}

std::string remarks(const system_info& system) {
    std::vector<std::string> all;
    if (system.is_group) all.emplace_back("group");
    for (const std::string& group : system.groups) all.push_back("in group " + group);
    for (const std::string& modes : system.modes) all.push_back("in " + modes);
    if (!system.enabled) all.emplace_back("disabled");
    if (system.period != 1)
        all.push_back("every " + std::to_string(system.period) + " ticks from tick " + std::to_string(system.offset));
    if (system.conditional) all.emplace_back("on a condition");
    if (system.pinned) all.emplace_back("pinned");
    if (system.exclusive) all.emplace_back("whole world");
    return all.empty() ? "" : " (" + joined(all) + ")";
}

std::string quoted(const std::string& text) {
    std::string out = "\"";
    for (const char letter : text) {
        if (letter == '"' || letter == '\\') out += '\\';
        out += letter;
    }
    return out + '"';
}

bool modes_allow(const detail::system_record& system) noexcept {
    return std::ranges::all_of(system.modes, &detail::mode_limit::holds) &&
           std::ranges::all_of(system.groups, [](const detail::system_record* group) { return modes_allow(*group); });
}

void add_modes_and_groups(const detail::system_record& system, system_info& info) {
    info.is_group = system.is_group;
    for (const detail::system_record* group : system.groups) info.groups.push_back(group->name);
    for (const detail::mode_limit& limit : system.modes) {
        std::string& text = info.modes.emplace_back();
        for (const std::int64_t mode : limit.modes) text += (text.empty() ? "" : " or ") + limit.of->text(mode);
    }
    info.in_mode = modes_allow(system);
    if (const detail::mode_change& change = system.on_change; change.of != nullptr)
        info.on_change = (change.leaving ? "leaving " : "entering ") + change.of->text(change.mode);
}

std::string node_style(const system_info& system) {
    std::vector<std::string> all;
    if (!system.enabled) all.emplace_back("style=dashed");
    if (system.is_group) all.emplace_back("shape=ellipse");
    if (!system.modes.empty()) all.push_back("xlabel=" + takt::quoted(joined(system.modes)));
    return all.empty() ? "" : " [" + joined(all) + "]";
}

system_info info_of(const detail::system_record& system) {
    system_info info{system.name,
                     system.when,
                     system.stage,
                     system.enabled,
                     system.pinned,
                     system.exclusive,
                     system.period,
                     system.offset,
                     !system.conditions.empty(),
                     {},
                     {},
                     {},
                     system.runs,
                     system.total_time,
                     system.last_time};
    for (const auto& use : system.accesses) (use.writes ? info.writes : info.reads).push_back(use.what);
    for (const auto& earlier : system.waits) info.waits.push_back({earlier.on->name, earlier.reason});
    add_modes_and_groups(system, info);
    return info;
}

} // namespace

std::vector<system_info> list_systems(const app_ref& app) {
    detail::engine& self = app.internals();
    detail::check_change(self.world.storage());
    self.systems.plan();
    std::vector<system_info> all;
    for (const phase when : {phase::start, phase::tick, phase::frame})
        for (const detail::stage_plan& stage : self.systems.stages(when))
            for (const detail::system_record* system : stage.systems) all.push_back(info_of(*system));
    const auto key = [&](std::size_t i) { return std::tie(all[i].when, all[i].on_change); };
    std::vector<system_info> listed;
    listed.reserve(all.size());
    for (const std::size_t i : detail::sorted_order(all.size(), [&](auto a, auto b) { return key(a) < key(b); }))
        listed.push_back(std::move(all[i]));
    return listed;
}

std::string schedule_text(const app_ref& app) {
    std::string text;
    std::string last_heading;
    for (const system_info& system : list_systems(app)) {
        if (heading(system) != last_heading) text += (last_heading = heading(system)) + "\n";
        text += "  " + system.name + remarks(system) + "\n";
        if (!system.reads.empty()) text += "    reads " + joined(system.reads) + "\n";
        if (!system.writes.empty()) text += "    writes " + joined(system.writes) + "\n";
        for (const system_info::wait& earlier : system.waits)
            text += "    waits for " + earlier.system + ": " + earlier.reason + "\n";
    }
    return text;
}

std::string schedule_graphviz(const app_ref& app) {
    std::string nodes;
    std::string edges;
    std::string last_heading;
    for (const system_info& system : list_systems(app)) {
        if (heading(system) != last_heading) {
            if (!last_heading.empty()) nodes += "  }\n";
            last_heading = heading(system);
            nodes +=
                "  subgraph " + quoted("cluster " + last_heading) + " {\n    label=" + quoted(last_heading) + ";\n";
        }
        nodes += "    " + quoted(system.name) + node_style(system) + ";\n";
        for (const system_info::wait& earlier : system.waits)
            edges += "  " + quoted(earlier.system) + " -> " + quoted(system.name) +
                     " [label=" + quoted(earlier.reason) + "];\n";
    }
    return "digraph schedule {\n  node [shape=box];\n" + nodes + (nodes.empty() ? "" : "  }\n") + edges + "}\n";
}

} // namespace takt
