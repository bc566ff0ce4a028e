#pragma once

#include "state/save/save_file.hpp"

#include <takt/ecs/world.hpp>

namespace takt::detail::saves {

/// A component whose saved bytes are its values, already checked, and that nothing tracks or links to. Such columns are
/// the bulk of most saves, so they skip the temporary world and its snapshot.
struct plain_column {
    const type_info* type;
    const saved_part* part;
};

/// Restores `rest`, and copies the plain columns straight from the save: all or nothing.
void restore_with(world& into, const snapshot& rest, std::span<const plain_column> columns);

} // namespace takt::detail::saves
