#pragma once

#include "fault_list.hpp"
#include "name_rules.hpp"
#include "state/save/save_file.hpp"
#include "value_loader.hpp"

// Finds today's place for each local and inbox in a save. Most are saved by their position among a system's
// parameters, so this also tells when a position can no longer be trusted. The name resolver calls it.
namespace takt::detail::saves {

struct value_place {
    const resource_slot* slot = nullptr; ///< Null if the program has none for it.
    std::string name;                    ///< After renaming.
    bool left_out = false;               ///< It is dropped, or has been reported.
};

/// One for each part of the file. Those that are in doubt are added to `faults`.
std::vector<value_place> place_system_values(world_view target, const name_rules& names, const save_file& file,
                                             fault_list& faults);

/// A part that holds one of the library's own types, ahead of the load. If it does not convert, the load will say so.
template <class T>
T peek(const save_file& file, const saved_part& part, std::size_t memory_limit) {
    schema_rules none;
    none.memory_limit = memory_limit;
    value_loader values(file.types, none, 0);
    T value;
    return values.read(values.conversion_for(part.type, type_of<T>()), part.value, &value) ? value : T();
}

} // namespace takt::detail::saves
