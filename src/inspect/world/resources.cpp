#include "resources.hpp"

#include "inspect/labels.hpp"

namespace takt::detail::inspector {

slot_group group_of(const resource_slot& slot) noexcept {
    if (slot.key.part == system_part::local) return slot_group::local;
    if (slot.kind == slot_kind::resource) return slot_group::resource;
    if (slot.kind == slot_kind::input) return slot_group::input;
    return slot.kind == slot_kind::scratch ? slot_group::scratch : slot_group::internal;
}

std::string slot_label(const resource_slot& slot) {
    if (slot.kind == slot_kind::named) return std::string(slot.name);
    return (slot.kind == slot_kind::input ? slot.type.sequence->element() : slot.type).display_name();
}

std::vector<const resource_slot*> slots_of(const takt::world& world) {
    world_view(world).read_externals(external_reading::all);
    std::vector<const resource_slot*> slots;
    for (const auto* slot : world_view(world).resources())
        if (slot->value != nullptr) slots.push_back(slot);
    sort_by_name(slots, [](const resource_slot* slot) { return std::pair(group_of(*slot), slot_label(*slot)); });
    return slots;
}

} // namespace takt::detail::inspector
