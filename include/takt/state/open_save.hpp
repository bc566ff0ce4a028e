#pragma once

#include <takt/ecs/reflect.hpp>
#include <takt/ecs/world.hpp>
#include <takt/state/save_schema.hpp>

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

// Loads a save without the program that wrote it, for tools. Paths are UTF-8 on every system.
namespace takt {

/// One of the things that a save holds.
struct save_part {
    enum class kind : std::uint8_t {
        component,
        marks, ///< The entities that one system has yet to see as added or changed.
        resource,
        app_value, ///< A local, unread events, external state, the timeline or the schedule's flags.
    };

    kind of_kind = kind::component;
    std::string name;
    std::size_t count = 0; ///< Of entities. It is 1 for a resource or app value.
    std::size_t bytes = 0; ///< That its values take in the file.
    /// Marks have no type, and only a resource or app value has an address. That is valid until the state is changed.
    value_view view;
};

struct opened_save {
    /// Its types are made from the save's own list of types. It has no systems, but keeps their state.
    world state;
    std::uint32_t format_version = 0;
    std::uint32_t simulation_version = 0;
    std::uint32_t schema_version = 0; ///< Saving `state` with a `save_schema` of this version gives the same bytes.
    std::vector<save_part> parts;     ///< By kind and name.
};

/// `state` has the hash of the original, unless that held a `paged_vector` or one of two rare kinds of component:
/// docs/takt-state.md lists what a file does not say. The limit is as in `save_schema::limit_memory`.
result<opened_save> open_save(std::string_view path, std::size_t memory_limit = save_schema::default_memory_limit);
result<opened_save> open_save_bytes(std::string_view bytes,
                                    std::size_t memory_limit = save_schema::default_memory_limit);

} // namespace takt
