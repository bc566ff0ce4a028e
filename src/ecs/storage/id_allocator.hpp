#pragma once

#include "column.hpp"
#include "page_set.hpp"
#include <takt/ecs/detail/operations.hpp>

#include <map>

// Decides which id each new entity gets, and keeps the generations and the living column.
// The inline spawn takes slots from a page that it has handed out.
namespace takt::detail {

/// A set of state components that entities were spawned with, and the pages that it is filling.
struct shape {
    shape(std::pmr::memory_resource& memory, std::span<const std::uint32_t> numbers)
        : columns(numbers.begin(), numbers.end(), &memory), open(memory) {}

    std::pmr::vector<std::uint32_t> columns; ///< Column numbers, ascending.
    page_set open;
};

/// Hands out ids: the lowest free slot in the lowest page of the shape that has one, or else the lowest empty page.
/// Its state is each page's generations and shape; all else follows from those. A page that was never used is the same
/// whether or not memory has been reserved for it.
class id_allocator {
public:
    id_allocator(registry& world, std::size_t id_limit);

    /// The number of a shape, from ascending column numbers. Never zero, which is the shape of empty pages.
    std::uint32_t shape_for(std::span<const std::uint32_t> columns);
    [[nodiscard]] const shape& shape_at(std::uint32_t number) const noexcept { return *shapes_[number]; }
    [[nodiscard]] std::uint32_t shape_count() const noexcept { return static_cast<std::uint32_t>(shapes_.size()); }

    /// Refuses a count that can never fit, such as a negative one, before any memory is spent on it.
    void require_ids(std::size_t count) const;
    /// Whether the id limit leaves room for one more entity of a shape.
    [[nodiscard]] bool has_room(std::uint32_t shape_number) const noexcept;
    /// Where the next entities of a shape will go: at least one slot and at most `count`. Changes no state.
    page_slots_ref next_slots(std::uint32_t shape_number, std::size_t count);
    void claim(page_slots_ref where, std::uint32_t shape_number) noexcept;
    void release(page_slots_ref where) noexcept;
    /// `claim` for the next slot of a page that is in use.
    TAKT_DETAIL_INLINE entity claim_one(store& world, std::uint32_t page) noexcept {
        page_state& state = world.pages[page];
        const auto index = page * page_slots + static_cast<std::uint32_t>(lowest_slot(state.free));
        const place living(*world.living, index);
        living.pages.set_mask(living.page, page, living.page.mask | bit_at(index), true);
        state.free &= state.free - 1;
        if (state.free == 0) shapes_[state.shape]->open.erase(page);
        ++world.size;
        return entity_maker::make(index, world.generations[index] += 1 - dead_bit);
    }
    /// `release` for one entity.
    TAKT_DETAIL_INLINE void release_one(store& world, entity e) noexcept {
        const std::uint32_t page = e.index() / page_slots;
        const place living(*world.living, e.index());
        const std::uint64_t survivors = living.page.mask & ~bit_at(e.index());
        if (survivors == 0 || e.generation() == dead_bit - 1) [[unlikely]]
            return release(slot_of(e));
        page_state& state = world.pages[page];
        if (state.free == 0) shapes_[state.shape]->open.insert(page);
        state.free |= living.page.mask ^ survivors;
        living.pages.set_mask(living.page, page, survivors, true);
        world.generations[e.index()] = e.generation() | dead_bit;
        --world.size;
    }
    /// Takes back the last `claim`, as if it had not happened.
    void undo_claim(page_slots_ref where) noexcept;
    /// A page of a shape has just lost its last free slot to inline code.
    void page_filled(std::uint32_t page) noexcept;

    /// Overwrites a page with 64 generations, or with null makes it unused. Its group in the living column must be
    /// open. Call `find_page_end` after the last.
    void install(std::uint32_t page, const std::uint32_t* generations, std::uint32_t shape_number) noexcept;
    void find_page_end() noexcept;

    /// Makes room for whole groups here and in every column. More than the id limit is a broken precondition.
    void reserve_groups(std::size_t count);
    /// In whole pages.
    [[nodiscard]] std::size_t id_limit() const noexcept { return std::size_t{page_limit_} * page_slots; }
    /// The pages of a group in which an entity has ever lived.
    [[nodiscard]] std::uint64_t used_pages(std::uint32_t group_index) const noexcept { return used_[group_index]; }
    /// Null, or the invariant that does not hold.
    [[nodiscard]] const char* broken_invariant() const noexcept;

private:
    struct by_columns {
        bool operator()(std::span<const std::uint32_t> a, std::span<const std::uint32_t> b) const noexcept;
    };

    void set_page(std::uint32_t page, std::uint64_t living, std::uint64_t free, std::uint32_t shape_number) noexcept;

    registry& world_;
    std::uint32_t page_limit_;
    std::pmr::vector<std::uint32_t> generations_;
    std::pmr::vector<page_state> pages_;
    std::pmr::vector<std::uint64_t> used_;
    std::pmr::vector<owned<shape>> shapes_;
    std::pmr::map<std::span<const std::uint32_t>, std::uint32_t, by_columns> shape_numbers_;
};

} // namespace takt::detail
