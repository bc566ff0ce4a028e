#pragma once

#include "memory.hpp"
#include <takt/ecs/detail/pages.hpp>

#include <string>
#include <string_view>

namespace takt::detail {

class registry;
struct observers;
struct tracker;

/// Calls `visit(position)` for each set bit, lowest first.
template <class Visit>
void for_each_bit(std::uint64_t bits, Visit&& visit) {
    for (; bits != 0; bits &= bits - 1) visit(lowest_bit(bits));
}

// One value of a type that is known only at run time.
void copy_construct(const type_info& type, void* at, const void* from);
void move_construct(const type_info& type, void* at, void* from);
void destroy_value(const type_info& type, void* at) noexcept;

/// Where new values come from.
struct value_source {
    const void* value;
    bool move = false;               ///< For one slot only.
    const void* full_page = nullptr; ///< 64 copies of a trivial value, if the caller has them.
};

enum class column_kind : std::uint8_t {
    component,
    living, ///< A bit for each entity.
    marks,  ///< A bit for each entity that one system has yet to see as added or changed.
    shadow, ///< The values that a tracked column had when it was last compared.
};

/// The values of one type, by page. It knows nothing of entities, observers or relations.
class column : public page_table {
public:
    column(registry& world, const type_info& of, column_kind purpose, std::string_view called, bool is_state);
    column(const column&) = delete;
    column& operator=(const column&) = delete;
    ~column();

    const type_info& type;
    const column_kind kind;
    const bool state;
    const bool boxed;
    const bool tag;
    const bool bits_suffice;     ///< Clearing a bit is all that removing a value takes.
    const std::uint32_t number;  ///< In order of first use, so it must decide no result.
    const std::pmr::string name; ///< Stable; empty for an undescribed type.
    owned<observers> observed;
    owned<tracker> tracking;

    [[nodiscard]] std::uint64_t mask(std::uint32_t page) const noexcept { return cell_of(page).mask; }
    [[nodiscard]] std::uint32_t group_count() const noexcept { return static_cast<std::uint32_t>(directory_.size()); }
    [[nodiscard]] bool uses_group(std::uint32_t index) const noexcept;
    /// The value in a slot that has one.
    [[nodiscard]] void* at(const cell& page, unsigned slot) const noexcept {
        if (boxed) return box_at(page.data, page.mask, slot);
        return tag ? const_cast<column*>(this) : static_cast<void*>(static_cast<std::byte*>(page.data) + slot * size_);
    }
    [[nodiscard]] void* at(std::uint32_t index) const noexcept {
        return at(cell_of(index / page_slots), index % page_slots);
    }

    /// Calls `visit(page)` for each page that holds something, in order.
    template <class Visit>
    void for_each_page(Visit&& visit) const {
        for (std::uint32_t g = 0; g != group_count(); ++g)
            for_each_bit(groups[g]->occupied, [&](unsigned page) { visit(g * group_pages + page); });
    }

    /// Fills empty slots; all or nothing.
    void insert(std::uint32_t page, std::uint64_t slot_bits, const value_source& from);
    /// Assigns to a slot that has a value.
    void replace(std::uint32_t index, const value_source& from);
    /// Empties those of `slot_bits` that have a value.
    void erase(std::uint32_t page, std::uint64_t slot_bits) noexcept;
    void clear() noexcept;

    // For a restore, which builds pages aside and then swaps them in without failing.
    /// `values` are packed for a boxed type and by slot otherwise. With null, a trivial type's block is left unfilled.
    [[nodiscard]] cell build_page(std::uint64_t slot_bits, const void* values);
    /// The same from a page of a column of this type.
    [[nodiscard]] cell copy_page(const cell& from);
    void drop_page(const cell& page) noexcept;
    group& open_group(std::uint32_t index);
    /// The page's group must be open. What the cell held before is the caller's to drop.
    void set_cell(std::uint32_t page, cell to) noexcept;

    /// Before a living entity gains or loses a value. It is for good: a snapshot may bring that state back.
    void end_uniformity() noexcept {
        if (std::exchange(uniform, false)) drop_block_list();
    }

    /// Passes the dirty bits on to snapshots, hashes and change detection.
    void flush_dirty() noexcept;
    void reserve_groups(std::uint32_t count);
    void shrink();
    [[nodiscard]] std::size_t bytes() const noexcept;

private:
    void put_cell(std::uint32_t page, cell to) noexcept;
    void insert_one(cell& page, unsigned slot, const value_source& from);
    void erase_one(cell& page, unsigned slot) noexcept;
    void* with_room_for_a_box(const cell& page);
    void free_data(void* data) noexcept;
    void free_group(std::uint32_t index) noexcept;
    void list_blocks(std::uint32_t opening);
    void list_block(std::uint32_t page) noexcept;
    void drop_block_list() noexcept;

    registry& world_;
    std::size_t size_;
    std::pmr::vector<group*> directory_;
    std::uint32_t open_groups_ = 0;
    std::pmr::vector<std::uintptr_t> blocks_; ///< Behind `direct`.
    block_pool values_;                       ///< Blocks of 64, or single boxes.
    block_pool short_lists_;
    block_pool long_lists_;
};

} // namespace takt::detail
