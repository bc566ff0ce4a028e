#pragma once

#include "ecs/registry.hpp"

#include <vector>

// Decides where `world::compact` puts each entity, and changes nothing. compact.cpp carries the plan out.
// The plan follows from state alone, never from the numbers of columns or shapes, and it is fixed for good.
namespace takt::detail {

/// Each shape gets a run of pages, so that no more are needed than before. Within it, entities with the same state
/// components lie together, in the order that they had. Shapes and sets come in the order of their first entities.
class compaction_plan {
public:
    explicit compaction_plan(const registry& world);

    /// The pages below it are all that the plan touches.
    [[nodiscard]] std::uint32_t page_end() const noexcept { return static_cast<std::uint32_t>(shapes.size()); }
    /// The index that a living entity goes to.
    [[nodiscard]] std::uint32_t target_of(std::uint32_t index) const noexcept {
        const entity to = remap.moves_[index].to;
        return to ? to.index() : index;
    }

    entity_remap remap;
    std::vector<std::uint32_t> sources;     ///< For each index afterwards, the one that its entity had, or `no_page`.
    std::vector<std::uint32_t> generations; ///< For each index afterwards.
    std::vector<std::uint32_t> shapes;      ///< For each page afterwards.

private:
    /// Puts an entity at the first index from `next` on that it may have, and returns that.
    std::uint32_t place(entity e, std::uint32_t next, std::uint32_t shape);
    void add_page();

    const registry& world_;
};

} // namespace takt::detail
