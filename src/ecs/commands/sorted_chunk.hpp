#pragma once

#include "command_cursor.hpp"
#include "ecs/storage/column.hpp"

#include <array>

// The commands of one chunk, listed by who is to apply them. Any thread can sort a chunk, since that changes nothing.
// `command_batch` keeps one for each chunk that it works on.
namespace takt::detail {

/// Cuts the ids into *regions* of whole groups. Threads that edit different regions by mask share no word.
class regions {
public:
    static constexpr std::size_t most = 64;

    regions() noexcept = default;
    explicit regions(const store& world) noexcept {
        while (((std::uint64_t{world.page_end} * page_slots) >> shift_) >= most) ++shift_;
    }
    [[nodiscard]] std::size_t of(entity e) const noexcept { return (e.index() >> shift_) % most; }

private:
    unsigned shift_ = std::countr_zero(page_slots * group_pages);
};

/// The column that an add or a remove is about, or null if the world has not met the type.
inline column* column_of(const store& world, const command_kind& kind) noexcept {
    const store::entry& guess = world.index[kind.bucket & world.index_mask];
    auto* found =
        guess.key == kind.types[0] ? static_cast<page_table*>(guess.found) : find_table(world, *kind.types[0]);
    return found != world.nothing ? static_cast<column*>(found) : nullptr;
}

struct alignas(64) sorted_chunk {
    /// Of a record, in bytes from the chunk's first.
    using offset = std::uint16_t;
    static constexpr offset none = 0xFFFF;
    static constexpr std::size_t most_bytes = 8192;
    static constexpr std::size_t most_records = most_bytes / command_values_offset;

    /// What the caller needs of a command. Mostly that spares it the record, which is in another core's cache.
    struct ordered {
        union {
            std::uint64_t target;   ///< Of a destroy, as bits.
            const spawn_plan* plan; ///< Of a spawn.
        };
        offset record;
        command_form form; ///< Opaque stands for any other: read the record.
    };

    /// Returns the regions that have a list. Commands on dead entities are left out.
    std::uint64_t sort(const registry& world, chunk& recorded, regions cut) noexcept;

    [[nodiscard]] offset& after(offset record) noexcept { return next[record / command_values_offset]; }

    /// The lists reach up to here. From here on the commands have to run one by one.
    offset end;
    offset in_order_count;
    bool has_pending; ///< Some command is on an entity that an earlier one spawns.
    /// Those whose order in the whole world matters: spawns, destroys, and what goes beyond a mask and some bytes.
    std::array<ordered, most_records> in_order;
    /// For each region, a list of the adds and removes by mask on its living entities.
    alignas(64) std::array<offset, regions::most> first;
    std::array<offset, most_records> next;
};

} // namespace takt::detail
