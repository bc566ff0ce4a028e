#pragma once

#include "inspect/world/entity_rows.hpp"
#include "panel.hpp"

namespace takt::detail::inspector {

/// The tree of one world's entities, over the components of the selected one.
class entities_panel {
public:
    void show(panel_context& context);
    /// Opens its ancestors and scrolls to it, and ends a search that hides it.
    void reveal(const takt::world& world, entity e);

    entity selected;

private:
    void show_tree(panel_context& context, float height);
    void show_row(panel_context& context, entity_rows::row line);

    entity_rows rows_;
    std::string search_;
    std::uint64_t first_row_ = 0;
    float wheel_rows_ = 0; ///< Less than one, left over from a touchpad.
};

} // namespace takt::detail::inspector
