#pragma once

#include "panel.hpp"

#include <takt/base/detail/values/walk.hpp>

#include <optional>

namespace takt::detail::inspector {

/// ImGui's name for an entity that is being dragged.
inline constexpr const char* entity_payload = "takt.entity";

/// A change to one part of a value. It names the part and does not point to it, as it is made later.
struct value_edit {
    std::vector<std::size_t>
        path; ///< Numbers of fields, elements and alternatives. In a map, it leads to the mapped value.
    std::function<void(mutable_value part)> change;

    /// No effect if the part has gone.
    void apply(const type_info& type, void* value) const;
};

/// Shows a value as a table of its described fields, and gives what the user did to it.
[[nodiscard]] std::optional<value_edit> edit_value(panel_context& context, const type_info& type, const void* value,
                                                   bool writable);

} // namespace takt::detail::inspector
