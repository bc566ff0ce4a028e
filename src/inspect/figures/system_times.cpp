#include "system_times.hpp"

namespace takt::detail::inspector {

std::string section_of(const system_info& system) {
    if (!system.on_change.empty())
        return static_cast<char>(system.on_change[0] - 'a' + 'A') + system.on_change.substr(1);
    if (system.when == phase::start) return "Start-up";
    return (system.when == phase::tick ? "Tick, stage " : "Frame, stage ") + std::to_string(system.stage + 1);
}

std::vector<system_info> system_times::measure(const app_ref& app) {
    std::vector<system_info> systems = list_systems(app);
    const auto now = std::chrono::steady_clock::now();
    const bool due = now - measured_at_ >= std::chrono::milliseconds(500);
    if (due) measured_at_ = now;
    for (const system_info& system : systems) {
        timing& known = timings_[system.name];
        if (system.runs < known.runs || system.total_time < known.total) known = {}; // another has taken the name
        if (system.is_group || system.runs == known.runs || (!due && known.runs != 0)) continue;
        const std::chrono::duration<double, std::micro> spent = system.total_time - known.total;
        known = {system.runs, system.total_time, spent.count() / static_cast<double>(system.runs - known.runs)};
    }
    return systems;
}

std::optional<double> system_times::microseconds(const system_info& system) const {
    const auto found = timings_.find(system.name);
    if (found == timings_.end() || found->second.runs == 0) return std::nullopt;
    return found->second.microseconds;
}

} // namespace takt::detail::inspector
