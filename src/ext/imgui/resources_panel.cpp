#include "value_editor.hpp"
#include "widgets.hpp"

#include <algorithm>

namespace takt::detail::inspector {
namespace {

bool is_local(const resource_slot& value) noexcept { return value.key.part == system_part::local; }

template <class Keep>
void show_slots(panel_context& context, const char* heading, bool writable, Keep keep) {
    std::vector<std::pair<std::string, const resource_slot*>> named;
    for (const auto* value : world_view(context.world).resources())
        if (value->value != nullptr && keep(*value)) named.emplace_back(slot_label(*value), value);
    if (named.empty()) return;
    std::ranges::sort(named, {}, [](const auto& each) { return std::tie(each.first, each.second->number); });
    ImGui::Spacing();
    dim_text(heading);
    for (const auto& [name, value] : named) {
        ImGui::PushID(value);
        const bool open_at_first = value->kind == slot_kind::resource && value->type.kind != type_kind::opaque;
        if (ImGui::CollapsingHeader(name.c_str(), open_at_first ? ImGuiTreeNodeFlags_DefaultOpen : 0))
            if (std::optional<value_edit> edit = edit_value(context, value->type, value->value, writable))
                context.edits.emplace_back([slot = value, change = std::move(*edit)] {
                    edit_resource(*slot, [&](void* to) { change.apply(slot->type, to); });
                });
        ImGui::PopID();
    }
}

} // namespace

void show_resources(panel_context& context) {
    const auto of_kind = [](slot_kind kind) {
        return [kind](const resource_slot& value) { return value.kind == kind; };
    };
    world_view(context.world).read_externals(external_reading::all);
    const float top = ImGui::GetCursorPosY();
    show_slots(context, "Resources", true, of_kind(slot_kind::resource));
    show_slots(context, "Locals", true, is_local);
    show_slots(context, "Input, by player", false, of_kind(slot_kind::input));
    show_slots(context, "Scratch", false, of_kind(slot_kind::scratch));
    show_slots(context, "Unread events, and the app's own state", false,
               [](const resource_slot& value) { return value.kind == slot_kind::named && !is_local(value); });
    if (ImGui::GetCursorPosY() == top) note("This world has no resources.");
}

} // namespace takt::detail::inspector
