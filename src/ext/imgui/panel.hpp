#pragma once

#include "inspect/subject.hpp"

#include <functional>
#include <vector>

// What the inspector gives to each of its panels.
// inspector.cpp fills it in once a frame.
namespace takt::detail::inspector {

using edit_list = std::vector<std::function<void()>>;

/// What every panel is given. Panels only read the app: they ask for changes, which are made once it is idle.
struct panel_context {
    subject& watched;
    takt::world& world; ///< The simulation's or the cosmetic one, as the user chose.
    bool read_only;
    entity& selected; ///< In `world`.
    edit_list& edits; ///< Of `world`.
    edit_list& edits_outside_state;
    bool jumped = false;

    /// Selects an entity and brings it into view.
    void jump_to(entity e) noexcept {
        selected = e;
        jumped = true;
    }
};

void show_entity_details(panel_context& context);
void show_links(panel_context& context, entity e, const column& lists);
void show_resources(panel_context& context);
void show_memory(const takt::world& world);

} // namespace takt::detail::inspector
