#include "inspect/world/resources.hpp"
#include "value_editor.hpp"
#include "widgets.hpp"

namespace takt::detail::inspector {

void show_resources(panel_context& context) {
    constexpr const char* headings[] = {"Resources", "Locals", "Input, by player", "Scratch",
                                        "Unread events, and the app's own state"};
    std::optional<slot_group> group;
    for (const resource_slot* slot : slots_of(context.world)) {
        if (std::exchange(group, group_of(*slot)) != group_of(*slot)) {
            ImGui::Spacing();
            dim_text(headings[static_cast<std::size_t>(group_of(*slot))]);
        }
        ImGui::PushID(slot);
        const bool open_at_first = group == slot_group::resource && slot->type.kind != type_kind::opaque;
        if (ImGui::CollapsingHeader(slot_label(*slot).c_str(), open_at_first ? ImGuiTreeNodeFlags_DefaultOpen : 0))
            show_value(context, {nullptr, {}, slot});
        ImGui::PopID();
    }
    if (!group) note("This world has no resources.");
}

} // namespace takt::detail::inspector
