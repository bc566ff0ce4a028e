#include "inspect/figures/memory_use.hpp"
#include "panel.hpp"
#include "widgets.hpp"

namespace takt::detail::inspector {
namespace {

void show_use(const column_use& use) {
    ImGui::TableNextColumn();
    text(use.name);
    ImGui::SameLine();
    std::vector<std::string> remarks = use.remarks;
    if (use.size != 0) remarks.insert(remarks.begin(), byte_size(use.size));
    dim_text(joined(remarks, ", "));
    ImGui::TableNextColumn();
    figure(grouped(use.values));
    ImGui::TableNextColumn();
    figure(grouped(use.pages));
    ImGui::TableNextColumn();
    if (use.pages != 0) {
        const double fill = static_cast<double>(use.values) / static_cast<double>(use.pages * page_slots);
        bar(fill, with_decimals(fill * 100, 0) + '%');
    }
    ImGui::TableNextColumn();
    figure(byte_size(use.bytes));
}

} // namespace

void show_memory(const takt::world& world) {
    const memory_use memory = memory_of(world);
    note(byte_size(memory.bytes) +
         " in all, without snapshots and what values allocate themselves. A page has 64 slots, and "
         "loops are fastest over full ones.");

    if (!ImGui::BeginTable("memory", 5, list_table | ImGuiTableFlags_ScrollY)) return;
    ImGui::TableSetupScrollFreeze(0, 1);
    ImGui::TableSetupColumn("Component", ImGuiTableColumnFlags_WidthStretch);
    fixed_column("Count", 10);
    fixed_column("Pages", 7);
    fixed_column("Fill", 7);
    fixed_column("Memory", 10);
    ImGui::TableHeadersRow();
    for (const column_use& use : memory.columns) show_use(use);
    ImGui::EndTable();
}

} // namespace takt::detail::inspector
