#pragma once

#include "state/save/save_file.hpp"

#include <takt/state/detail/schema_rules.hpp>

// Turns a save that has been read into a world's state. `takt::load` calls it.
namespace takt::detail::saves {

/// All or nothing.
result<> load_world(world& into, const save_file& file, const schema_rules& rules);

/// What the app's own code relies on, and a file could break.
result<> check_app_state(world_view loaded);

} // namespace takt::detail::saves
