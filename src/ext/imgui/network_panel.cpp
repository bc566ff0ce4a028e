#include "network_panel.hpp"

#include "widgets.hpp"

namespace takt::detail::inspector {
namespace {

std::string as_percent(float share) { return with_decimals(100.0 * share, 0) + "%"; }

std::string traffic(double a_second, std::uint64_t in_all, float loss) {
    return byte_size(static_cast<std::size_t>(a_second)) + "/s, " + byte_size(static_cast<std::size_t>(in_all)) +
           " in all, " + as_percent(loss) + " lost";
}

} // namespace

void show_network(const net::status_board& board) {
    const takt::net::client_status& status = board.status;
    const auto row = [](const char* name, const std::string& value) {
        ImGui::TableNextColumn();
        dim_text(name);
        ImGui::TableNextColumn();
        text(value);
    };
    if (ImGui::BeginTable("figures", 2, list_table | ImGuiTableFlags_SizingFixedFit)) {
        row("state", state_name(status.state) + (status.progress < 1 ? " " + as_percent(status.progress) : ""));
        row("players", grouped(status.players));
        row("confirmed tick", grouped(status.confirmed_tick));
        row("ping", with_decimals(std::chrono::duration<double, std::milli>(status.ping).count(), 0) + " ms");
        row("down", traffic(board.bytes_down_a_second, status.bytes_received, status.loss_down));
        row("up", traffic(board.bytes_up_a_second, status.bytes_sent, status.loss_up));
        row("input delay", grouped(status.input_delay) + " ticks");
        row("late inputs", grouped(status.replaced_inputs));
        row("rollbacks", grouped(status.rollbacks) + ", the last of " + grouped(status.rollback_depth) + " ticks");
        row("snapshots", grouped(status.snapshots));
        ImGui::EndTable();
    }
    ImGui::Separator();
    for (std::size_t i = board.events.size(); i-- != 0;)
        note("tick " + grouped(board.events[i].tick) + ": " + board.events[i].text);
}

} // namespace takt::detail::inspector
