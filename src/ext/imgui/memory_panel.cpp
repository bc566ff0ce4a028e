#include "panel.hpp"
#include "widgets.hpp"

#include <algorithm>

namespace takt::detail::inspector {
namespace {

struct column_use {
    std::string name;
    std::string remarks;
    std::size_t values = 0;
    std::size_t pages = 0;
    std::size_t bytes = 0;
};

column_use use_of(world_view world, const column& values, std::string name) {
    column_use use{std::move(name), {}, 0, 0, world.bytes_of(values)};
    values.for_each_page([&](std::uint32_t page) {
        use.values += static_cast<std::size_t>(std::popcount(values.mask(page)));
        ++use.pages;
    });
    if (values.kind != column_kind::component) return use;
    use.remarks = values.tag ? "tag" : byte_size(values.type.size);
    if (values.boxed) use.remarks += ", boxed";
    if (!values.state) use.remarks += ", transient";
    if (values.tracking) use.remarks += ", tracked";
    return use;
}

void show_use(const column_use& use) {
    ImGui::TableNextColumn();
    text(use.name);
    ImGui::SameLine();
    dim_text(use.remarks);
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
    const world_view all(world);
    std::vector<column_use> uses{use_of(all, all.living(), "(entities)")};
    for (const auto* values : all.columns())
        if (values->kind == column_kind::component) uses.push_back(use_of(all, *values, values->type.display_name()));
    std::sort(uses.begin() + 1, uses.end(), [](const column_use& a, const column_use& b) {
        return std::tie(b.bytes, a.name) < std::tie(a.bytes, b.name);
    });
    std::size_t total = 0;
    for (const column_use& use : uses) total += use.bytes;
    note(byte_size(total) + " in all, without snapshots and what values allocate themselves. A page has 64 slots, and "
                            "loops are fastest over full ones.");

    if (!ImGui::BeginTable("memory", 5, list_table | ImGuiTableFlags_ScrollY)) return;
    ImGui::TableSetupScrollFreeze(0, 1);
    ImGui::TableSetupColumn("Component", ImGuiTableColumnFlags_WidthStretch);
    fixed_column("Count", 10);
    fixed_column("Pages", 7);
    fixed_column("Fill", 7);
    fixed_column("Memory", 10);
    ImGui::TableHeadersRow();
    for (const column_use& use : uses) show_use(use);
    ImGui::EndTable();
}

} // namespace takt::detail::inspector
