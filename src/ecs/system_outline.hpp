#pragma once

#include <takt/base/type_info.hpp>

#include <string_view>
#include <vector>

// What a load has to know of a system, to tell whether a save fits the program.
// An app fills it in as the owner of its world, and the loader gets it from `world_view`.
namespace takt::detail {

class resource_slot;

struct system_outline {
    struct removal_reader {
        const resource_slot* inbox;
        const type_info* component;
    };

    std::string_view name;
    bool at_start = false;
    bool in_frames = false;
    bool enabled = true;
    bool writes_anything = false; ///< It takes the whole world, so it may set any resource.
    bool pulled_forward = false;  ///< `before` or `after` may put it ahead of systems that were added earlier.
    /// The resources without which its turn fails: its own, or if it has conditions those of the first.
    std::vector<const resource_slot*> needs;
    std::vector<removal_reader> removals;
};

} // namespace takt::detail
