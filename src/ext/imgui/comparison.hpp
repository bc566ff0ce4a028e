#pragma once

#include "ecs/world_view.hpp"

#include <string>
#include <vector>

namespace takt::detail::inspector {

/// Everything in which a world differs from a snapshot. Where `takt::diff` lists the first few fields, this counts all
/// by component, puts a row into words only when asked, and passes over what is not described.
class comparison {
public:
    struct group {
        std::string title;
        const type_info* type; ///< Null for entities that only one side has.
        std::vector<entity> who;
    };
    struct slot_change {
        std::string name;
        std::vector<std::string> fields;
    };

    void compare(const snapshot& reference, const takt::world& world);

    /// Such as "x: 1 -> 2", from the snapshot to the world, for the first few fields.
    [[nodiscard]] std::vector<std::string> describe(const takt::world& world, const type_info& type, entity e) const;
    [[nodiscard]] const takt::world& reference() const noexcept { return reference_; }

    std::vector<group> groups;
    std::vector<slot_change> resources;

private:
    void compare_entities(world_view now);
    void compare_column(world_view now, const column& values);
    void compare_slot(const resource_slot& value);

    takt::world reference_;
    std::vector<std::uint64_t> in_both_; ///< For each page: the entities that both sides have.
};

} // namespace takt::detail::inspector
