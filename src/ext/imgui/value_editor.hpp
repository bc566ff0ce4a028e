#pragma once

#include "panel.hpp"
#include "value_edit.hpp"

#include <optional>

namespace takt::detail::inspector {

/// ImGui's name for an entity that is being dragged.
inline constexpr const char* entity_payload = "takt.entity";

/// Shows a value as a table of its described fields, and gives what the user did to it.
[[nodiscard]] std::optional<value_edit> edit_value(panel_context& context, const type_info& type, const void* value,
                                                   bool writable);

} // namespace takt::detail::inspector
