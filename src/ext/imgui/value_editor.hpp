#pragma once

#include "inspect/values/place.hpp"
#include "inspect/values/value_edit.hpp"
#include "panel.hpp"

#include <optional>

namespace takt::detail::inspector {

/// ImGui's name for an entity that is being dragged.
inline constexpr const char* entity_payload = "takt.entity";

/// Shows a value as a table of its described fields, and gives what the user did to it.
[[nodiscard]] std::optional<value_edit> edit_value(panel_context& context, const type_info& type, const void* value,
                                                   bool writable);
/// The same for a component or a slot that has a value, and asks for the edit.
void show_value(panel_context& context, const value_root& root);

} // namespace takt::detail::inspector
