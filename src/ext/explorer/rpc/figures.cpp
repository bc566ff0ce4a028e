#include "methods.hpp"

#include "inspect/figures/memory_use.hpp"
#include "inspect/labels.hpp"

namespace takt::detail::explore {
namespace {

json show_schedule(const call& asked) {
    inspector::system_times& times = asked.app.subject.times;
    json systems = json::array();
    for (const system_info& system : times.measure(asked.app.app)) {
        json waits = json::array();
        for (const auto& [earlier, reason] : system.waits) waits.push_back({{"system", earlier}, {"reason", reason}});
        systems.push_back({{"name", system.name},
                           {"phase", system.when == phase::tick    ? "tick"
                                     : system.when == phase::frame ? "frame"
                                                                   : "start"},
                           {"stage", system.stage},
                           {"section", inspector::section_of(system)},
                           {"waits", std::move(waits)},
                           {"reads", system.reads},
                           {"writes", system.writes},
                           {"groups", system.groups},
                           {"modes", system.modes},
                           {"enabled", system.enabled},
                           {"in_mode", system.in_mode},
                           {"exclusive", system.exclusive},
                           {"pinned", system.pinned},
                           {"conditional", system.conditional},
                           {"is_group", system.is_group},
                           {"period", system.period},
                           {"runs", system.runs},
                           {"microseconds", times.microseconds(system).value_or(0)}});
    }
    return {{"systems", std::move(systems)}};
}

json show_memory(const call& asked) {
    const inspector::memory_use memory = inspector::memory_of(asked.world());
    json types = json::array();
    for (const inspector::column_use& use : memory.columns)
        types.push_back({{"name", use.name},
                         {"count", use.values},
                         {"pages", use.pages},
                         {"bytes", use.bytes},
                         {"size", use.size},
                         {"remarks", use.remarks}});
    return {{"bytes", memory.bytes}, {"types", std::move(types)}};
}

json show_counters(const call& asked) {
    const inspector::counter_log& log = asked.app.subject.counters;
    json counters = json::array();
    counters.push_back({{"name", "entities"}, {"values", log.entities}});
    for (const auto& [name, values] : log.counters) counters.push_back({{"name", name}, {"values", values}});
    return {{"counters", std::move(counters)}};
}

json show_network(const call& asked) {
    const net::status_board& board = asked.app.subject.network;
    if (!board.has_client) return nullptr;
    const takt::net::client_status& status = board.status;
    const auto traffic = [](std::uint64_t bytes, double a_second, float loss) -> json {
        return {{"bytes", bytes}, {"bytes_a_second", a_second}, {"loss", loss}};
    };
    json events = json::array();
    for (const takt::net::client_event& each : board.events)
        events.push_back({{"tick", each.tick}, {"text", each.text}});
    return {{"state", inspector::state_name(status.state)},
            {"progress", status.progress},
            {"players", status.players},
            {"confirmed_tick", status.confirmed_tick},
            {"ping_ms", std::chrono::duration<double, std::milli>(status.ping).count()},
            {"input_delay", status.input_delay},
            {"late_inputs", status.replaced_inputs},
            {"rollbacks", status.rollbacks},
            {"rollback_depth", status.rollback_depth},
            {"snapshots", status.snapshots},
            {"up", traffic(status.bytes_sent, board.bytes_up_a_second, status.loss_up)},
            {"down", traffic(status.bytes_received, board.bytes_down_a_second, status.loss_down)},
            {"events", std::move(events)}};
}

} // namespace

std::span<const method> figure_methods() noexcept {
    constexpr auto looks = method::access::looks;
    static constexpr method all[] = {
        {"schedule", "", looks, show_schedule},
        {"memory", "world", looks, show_memory},
        {"counters", "", looks, show_counters},
        {"network", "", looks, show_network},
    };
    return all;
}

} // namespace takt::detail::explore
