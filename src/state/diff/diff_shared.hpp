#pragma once

#include "difference_list.hpp"
#include "ecs/world_view.hpp"

// Compares in memory the components and resources that hold a `paged_vector`, since only there can it be seen which
// pages two worlds share. `takt::diff` leaves these out of the saves that it compares.
namespace takt::detail::saves {

class shared_parts {
public:
    /// Finds those that both worlds have, with one type.
    shared_parts(world_view left, world_view right);

    /// The columns and resource slots of either world.
    [[nodiscard]] std::span<const void* const> all() const noexcept { return all_; }
    void compare(difference_list& report) const;

private:
    void compare(const column& left, const column& right, difference_list& report) const;

    world_view left_;
    world_view right_;
    std::vector<std::pair<const column*, const column*>> columns_;
    std::vector<std::pair<const resource_slot*, const resource_slot*>> slots_;
    std::vector<const void*> all_;
};

} // namespace takt::detail::saves
