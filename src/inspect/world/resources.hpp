#pragma once

// A world's resources, locals and other single values, sorted into the groups that both inspectors show.

#include "ecs/world_view.hpp"

#include <array>
#include <string>
#include <vector>

namespace takt::detail::inspector {

/// The first two can be edited.
enum class slot_group : std::uint8_t { resource, local, input, scratch, internal };

[[nodiscard]] slot_group group_of(const resource_slot& slot) noexcept;
[[nodiscard]] inline std::string_view name_of(slot_group group) noexcept {
    return std::array{"resource", "local", "input", "scratch", "internal"}[static_cast<std::size_t>(group)];
}
[[nodiscard]] std::string slot_label(const resource_slot& slot);

/// The slots that have a value, by group and then by label. External state is read anew.
[[nodiscard]] std::vector<const resource_slot*> slots_of(const takt::world& world);

} // namespace takt::detail::inspector
