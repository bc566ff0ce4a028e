#pragma once

#include "load.hpp"

#include "app/app_state.hpp"

// Finds what each name in a save stands for in today's program, before any value is loaded.
// A load starts with it, and a save uses it to make sure that it will load.
namespace takt::detail::saves {

struct meaning {
    const type_info* type = nullptr; ///< Null if it is left out. For marks, the component that they are about.
    std::string name;
    system_key key = {}; ///< Of a system's state. It points into the target.
};

struct save_meanings {
    std::vector<meaning> parts; ///< One for each of the file's.
    std::vector<std::vector<const type_info*>> shapes;
    schedule_state flags; ///< By today's names.
};

/// Applies a schema's renames and drops, and finds today's types among those of the schema and the target. The error
/// lists all that has no place.
result<save_meanings> resolve_names(world_view target, const schema_rules& rules, const save_file& file, purpose use);

/// `load_world` for names that have been resolved.
result<> load_as(world& into, const save_file& file, const schema_rules& rules, const save_meanings& names,
                 purpose use);

} // namespace takt::detail::saves
