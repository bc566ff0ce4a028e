#pragma once

#include <takt/ecs/entity.hpp>

#include <cstddef>
#include <cstdint>
#include <vector>

namespace takt {

namespace detail {
class compaction_plan;
} // namespace detail

/// Where `world::compact` has put each entity: for the handles that you keep outside the world, or in fields that are
/// not described.
///
///     const takt::entity_remap moved = world.compact();
///     selected = moved(selected);
class entity_remap {
public:
    /// The entity's handle after the compaction. Any handle that did not move comes back as it is, also a stale one.
    [[nodiscard]] entity operator()(entity old) const noexcept {
        if (old.index() >= moves_.size()) return old;
        const move& found = moves_[old.index()];
        return found.to && found.generation == old.generation() ? found.to : old;
    }

    /// How many entities got a new handle.
    [[nodiscard]] std::size_t size() const noexcept { return size_; }

private:
    friend detail::compaction_plan;

    struct move {
        entity to;                    // null if nothing moved from this index
        std::uint32_t generation = 0; // of the old handle
    };

    std::vector<move> moves_; // by old index
    std::size_t size_ = 0;
};

} // namespace takt
