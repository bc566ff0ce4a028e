#pragma once

#include "ecs/registry.hpp"
#include "sorted_chunk.hpp"

// Applies a long journal of commands on the world's pool, with the result of applying them one by one.
// `apply_commands` makes one at the first need, and the world keeps it for its memory.
namespace takt::detail {

/// Only the ids depend on the order of commands on different entities. So a run of commands goes through three steps:
///
/// 1. All threads sort its chunks.
/// 2. The caller goes through the spawns and destroys, and changes the ids. It also makes every change to a column that
///    takes more than a mask: tracked ones, names and links.
/// 3. All threads change the other columns, a region each.
///
/// Between the last two the world is not whole. So a run ends before any command that would call an observer or other
/// code of the user's, or that may fail. The rest of that chunk is then applied one by one.
class command_batch {
public:
    explicit command_batch(registry& world) noexcept;

    /// Whether there are enough commands to repay sharing them, and nothing forbids it.
    [[nodiscard]] static bool suits(const registry& world, chunk* first) noexcept;
    /// Applies all from the start of the cursor's chunk on.
    void apply(command_cursor& cursor);

private:
    using offset = sorted_chunk::offset;
    static constexpr std::size_t most_chunks = 256;
    static constexpr std::size_t most_steps = 8192;

    /// What step 2 leaves for step 3 to do to one entity.
    struct step {
        std::byte* record; ///< Null for a destroy.
        const spawn_plan* plan;
        entity who;
        offset next; ///< In its region.
    };

    /// The chunks from `first` on, up to an offset in the last.
    struct run {
        std::size_t first;
        std::size_t last;
        offset end;
    };

    // command_batch.cpp
    std::size_t sort_chunks(chunk* first);
    bool find_slow_columns();
    run take_run(std::size_t first, std::size_t count) noexcept;
    void prefetch_ahead(std::size_t number, std::size_t count) const noexcept;
    offset take_chunk(std::size_t number) noexcept;
    bool take_destroy(entity e);
    bool take_spawn(const spawn_plan& how, std::byte* record);
    entity spawn_with_new_pages(const spawn_plan& how, const std::byte* values);
    bool take_other(std::byte* record);
    [[nodiscard]] bool goes_silently(entity e) const noexcept;
    void leave(entity e, std::byte* record, const spawn_plan* plan) noexcept;

    // batch_regions.cpp
    void finish_run(const run& taken);
    bool edit_region(const run& taken, std::size_t region) noexcept;
    bool edit_by_step(const step& todo) noexcept;
    bool edit_by_mask(const std::byte* record, std::size_t index) noexcept;
    void close_empty_pages() noexcept;
    void apply_leftovers(const run& taken, std::size_t region);
    void note_maybe_empty(std::size_t page) noexcept { world_.work.maybe_empty[page / group_pages] |= bit_at(page); }

    registry& world_;
    regions cut_;
    bool has_pending_ = false;                     ///< In any of the sorted chunks.
    std::pmr::vector<std::uint64_t> slow_columns_; ///< A bit for each that does not erase by mask.
    std::uint64_t regions_in_run_ = 0;
    std::size_t step_count_ = 0;
    std::array<offset*, regions::most> last_step_;
    alignas(64) std::array<offset, regions::most> first_step_;
    std::array<chunk*, most_chunks> chunks_;
    std::array<std::uint64_t, most_chunks> regions_in_chunk_;
    std::array<step, most_steps> steps_;
    std::array<sorted_chunk, most_chunks> sorted_;
};

} // namespace takt::detail
