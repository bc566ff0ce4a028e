#pragma once

// One side of an entity's links in a relation with many targets, as both inspectors list it.
// Links are edited through the world's own operations, so that both directions stay in step.

#include "inspect/values/place.hpp"

namespace takt::detail::inspector {

struct link_side {
    struct row {
        entity source, target;
        const void* data; ///< A value of the relation, or null if that has no fields.
    };

    const type_info& relation;
    bool outgoing;
    std::size_t total;
    std::vector<row> rows; ///< The first 200.
};

/// Whether a column is such a side.
[[nodiscard]] bool holds_many_links(const column& values) noexcept;
[[nodiscard]] link_side links_of(const takt::world& world, entity e, const column& lists);
/// `lists` is either side's column. No effect if there is no such link.
void change_link_data(takt::world& world, const column& lists, entity source, entity target, value_change how);

} // namespace takt::detail::inspector
