#pragma once

#include "bits.hpp"
#include "memory.hpp"
#include "system_key.hpp"
#include "values.hpp"

#include <takt/ecs/detail/pages.hpp>

#include <string>
#include <string_view>

// The storage of one component type. Every change to its pages goes through the members here, or through `group`.
// Parts above ecs and app get columns from `world_view`, as const.
namespace takt::detail {

class column;
class field_indexes;
class registry;
struct column_observers;
struct tracker;

/// Where new values come from.
struct value_source {
    const void* value;               ///< Null for the default value, unless the type is trivial.
    bool move = false;               ///< For one slot only.
    const void* full_page = nullptr; ///< 64 copies of a trivial value, if the caller has them.
};

enum class column_kind : std::uint8_t {
    component,
    living,   ///< A bit for each entity.
    marks,    ///< A bit for each entity that one system has yet to see as added or changed.
    shadow,   ///< The values that a tracked column had when it was last compared.
    baseline, ///< For each mark that is only tentative, the value that would take it back. See `comparison`.
};

/// Why slots gain or lose their values.
enum class cause : std::uint8_t {
    edit,      ///< Anything. This ends the column's uniformity for good, since a snapshot may bring that state back.
    lifecycle, ///< Their entities are spawned or destroyed.
};

/// Data that is derived from a column's values, and follows them through every edit, restore and load.
class column_index {
public:
    virtual void after_insert(page_slots_ref where) noexcept = 0;
    virtual void before_erase(page_slots_ref where) noexcept = 0;

protected:
    ~column_index() = default;
};

/// What sets the library's own components apart.
struct column_hooks {
    column_index* index = nullptr; ///< With one, values are replaced and never written.
    bool (*same_value)(const void*, const void*) noexcept = nullptr; ///< For change detection, in place of all fields.
    bool kept_by_world = false; ///< The world alone adds, changes and copies these values.
};

/// What a column of marks knows of its reader.
struct mark_reader {
    bool attached = false; ///< Its system is in this world's app.
    bool present = true;   ///< It is attached, or the state that was last restored had these marks.
    bool running = false;  ///< Its system is writing through the whole world, and must not see that.
    column* baseline = nullptr;
};

/// The values of one type, by page. It knows nothing of entities, observers or relations.
class column : public page_table {
public:
    column(registry& world, std::uint32_t position, const type_info& of, column_kind purpose, bool is_state,
           const system_key& owner);
    column(column&& other) noexcept;
    column& operator=(const column&) = delete;
    ~column();

    const type_info& type;
    const column_kind kind;
    const bool state;
    const bool boxed;
    const bool tag;
    const bool bits_suffice;    ///< The values are bytes that need no constructor or destructor.
    const std::uint32_t number; ///< In order of first use, so it must decide no result.
    std::pmr::string name;      ///< Stable; empty for an undescribed type.
    system_key key;             ///< Of marks.
    column_hooks hooks;
    mark_reader reader;
    owned<column_observers> observed;
    owned<tracker> tracking;
    owned<field_indexes> by_field;

    [[nodiscard]] bool in_snapshots() const noexcept { return state || kind == column_kind::baseline; }
    [[nodiscard]] std::uint64_t mask(std::uint32_t page) const noexcept { return cell_of(page).mask; }
    [[nodiscard]] std::uint32_t group_count() const noexcept { return static_cast<std::uint32_t>(directory_.size()); }
    [[nodiscard]] bool uses_group(std::uint32_t index) const noexcept;
    [[nodiscard]] std::size_t block_size() const noexcept { return tag || boxed ? 0 : size_ * page_slots; }
    /// The value in a slot that has one.
    [[nodiscard]] void* at(const cell& page, unsigned slot) const noexcept {
        if (boxed) return box_at(page.data, page.mask, slot);
        return tag ? const_cast<column*>(this) : static_cast<void*>(static_cast<std::byte*>(page.data) + slot * size_);
    }
    [[nodiscard]] void* at(std::uint32_t index) const noexcept {
        return at(cell_of(index / page_slots), index % page_slots);
    }
    /// The same for writing.
    [[nodiscard]] void* edit(std::uint32_t index) noexcept {
        before_writing(*this);
        group_of(index / page_slots).mark_dirty(bit_at(index / page_slots));
        return at(index);
    }

    /// Calls `visit(page)` for each page that holds something, in order.
    template <class Visit>
    void for_each_page(Visit&& visit) const {
        for (std::uint32_t g = 0; g != group_count(); ++g)
            for_each_bit(groups[g]->occupied(), [&](unsigned page) { visit(g * group_pages + page); });
    }

    /// Fills empty slots; all or nothing.
    void insert(std::uint32_t page, std::uint64_t slot_bits, const value_source& from, cause why = cause::edit);
    /// Assigns to a slot that has a value.
    void replace(std::uint32_t index, const value_source& from);
    /// Empties those of `slot_bits` that have a value.
    void erase(std::uint32_t page, std::uint64_t slot_bits, cause why = cause::edit) noexcept;
    void clear() noexcept;

    // For a restore, which builds pages aside and then swaps them in without failing.
    /// `values` are packed for a boxed type and by slot otherwise. With null, a trivial type's block is left unfilled.
    [[nodiscard]] cell build_page(std::uint64_t slot_bits, const void* values);
    /// The same from a page of a column of this type.
    [[nodiscard]] cell copy_page(const cell& from);
    /// The same from values without gaps, which it moves from.
    [[nodiscard]] cell move_to_page(std::uint64_t slot_bits, const void* values);
    /// A page with one value more. User code finds the column whole, and if a constructor throws, nothing has changed.
    [[nodiscard]] cell with_value(cell page, unsigned slot, const value_source& from);
    /// Exchanges the memory of all values with a column of this type, in a world with the same `memory_ref`.
    void swap_blocks(column& other) noexcept;
    void drop_page(const cell& page) noexcept;
    group& open_group(std::uint32_t index);
    /// Puts a page in place, whose group must be open, and runs no user code. Returns what is left to drop of the old
    /// one. Pages that this column never had in that form need `check_uniformity` afterwards.
    cell swap_in(std::uint32_t page, const cell& next) noexcept;
    /// `spawned_with` are the slots of the page whose entities were spawned with this component.
    void check_uniformity(std::uint32_t page, std::uint64_t spawned_with) noexcept;

    /// For a redefined type: drops all values and becomes `fresh`, an empty column with this one's number. It keeps its
    /// address, its name and all that follows it.
    void take_over(column&& fresh) noexcept;

    /// Something must hear when an entity gains or loses a value: an observer, a tracker or a hook.
    void watch();
    [[nodiscard]] bool watched() const noexcept { return watched_; }
    /// Taking a value away changes its page's mask and nothing else, as long as another value stays.
    [[nodiscard]] bool erases_by_mask() const noexcept { return !slow_edits; }

    /// Neither an observer nor any of the user's code runs when a value comes or goes.
    [[nodiscard]] bool is_silent() const noexcept { return !observed && (type.life.trivial || type.id.role != 0); }

    // For a column that `erases_by_mask`, on a page that is open. They touch nothing outside its group.
    [[nodiscard]] bool is_open(std::size_t page) const noexcept {
        return (group_of(page).occupied() & bit_at(page)) != 0;
    }
    /// Fills or replaces a slot from bytes that need not be aligned.
    TAKT_DETAIL_INLINE void put_by_mask(std::size_t index, const void* value) const noexcept {
        group& pages = group_of(index / page_slots);
        const cell& page = pages.cell_of_entity(index);
        if (!tag) copy_bytes(static_cast<std::byte*>(page.data) + index % page_slots * size_, value, size_);
        pages.set_mask(page, index / page_slots, page.mask | bit_at(index), true);
    }
    /// False if the page is left without a value, and needs `close_if_empty`.
    TAKT_DETAIL_INLINE bool take_by_mask(std::size_t index) const noexcept {
        group& pages = group_of(index / page_slots);
        const cell& page = pages.cell_of_entity(index);
        pages.set_mask(page, index / page_slots, page.mask & ~bit_at(index), false);
        return page.mask != 0;
    }
    /// `put_by_mask` or `take_by_mask`. For a small value it does without a branch, which nothing could predict.
    TAKT_DETAIL_INLINE bool set_by_mask(std::size_t index, bool present, const void* value) const noexcept {
        constexpr std::size_t small = 32;
        if (size_ > small) return present ? put_by_mask(index, value), true : take_by_mask(index);
        group& pages = group_of(index / page_slots);
        const cell& page = pages.cell_of_entity(index);
        if (!tag) {
            static constexpr std::byte zeros[small]{};
            std::byte unused[small];
            void* const to[] = {unused, static_cast<std::byte*>(page.data) + index % page_slots * size_};
            const void* const from[] = {zeros, value};
            copy_bytes(to[present], from[present], size_);
        }
        const std::uint64_t mask = (page.mask & ~bit_at(index)) | std::uint64_t{present} << index % page_slots;
        pages.set_mask(page, index / page_slots, mask, present);
        return mask != 0;
    }
    /// Gives an unused page a block. Until it has a value or is closed again, nothing else may look at the column.
    void open_page(std::uint32_t page);
    void close_if_empty(std::uint32_t page) noexcept;

    /// For `before_writing`.
    void make_awaited_copy() const noexcept;
    /// Passes the dirty bits on to snapshots, hashes and change detection.
    void flush_dirty(open_writes mode = open_writes::end) noexcept;
    void reserve_groups(std::uint32_t count);
    void shrink();
    [[nodiscard]] std::size_t bytes() const noexcept;
    /// Null, or the invariant that does not hold.
    [[nodiscard]] const char* broken_invariant() const noexcept;

private:
    /// The one way in which a page's cell changes, apart from the bits that inline code sets and clears.
    void set_cell(std::uint32_t page, cell to, cause why) noexcept;
    void end_uniformity() noexcept;
    /// It runs user code, which finds the column whole.
    void erase_value(std::uint32_t page, unsigned slot, cause why) noexcept;
    void* with_room_for_a_box(const cell& page);
    void free_data(void* data) noexcept;
    void free_group(std::uint32_t index) noexcept;
    void poison_empty_slots(const cell& page) const noexcept;

    void list_blocks(std::uint32_t opening);
    void list_block(std::uint32_t page) noexcept;
    void drop_block_list() noexcept;

    registry& world_;
    std::size_t size_;
    bool watched_ = false;
    std::pmr::vector<group*> directory_;
    std::uint32_t open_groups_ = 0;
    std::pmr::vector<std::uintptr_t> blocks_; ///< Behind `direct`.
    block_pool values_;                       ///< Blocks of 64, or single boxes.
    block_pool short_lists_;
    block_pool long_lists_;
};

} // namespace takt::detail
