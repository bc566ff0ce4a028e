#pragma once

#include "external/external_image.hpp"
#include "storage/column.hpp"
#include "storage/resource_slot.hpp"
#include "system_outline.hpp"

#include <takt/base/function_ref.hpp>
#include <takt/ecs/world.hpp>

#include <memory>
#include <mutex>
#include <span>

// What the parts above ecs and app see of a world's insides: hashes, saves, diffs and inspectors.
// They read columns and resource slots as const, and write only through the two functions at the end.
namespace takt::detail {

/// Valid as long as the world's storage, which follows a move.
class world_view {
public:
    explicit world_view(const world& of) noexcept : store_(of.storage()) {}

    /// By number, which is their order of first use.
    [[nodiscard]] std::span<const column* const> columns() const noexcept;
    [[nodiscard]] std::span<const resource_slot* const> resources() const noexcept;
    [[nodiscard]] const column* find_column(const type_info& type) const noexcept;
    [[nodiscard]] const column* find_marks(const system_key& key) const;
    [[nodiscard]] const resource_slot* find_slot(const type_info& type, slot_kind kind) const noexcept;
    /// The types that were defined or declared, whether or not they have a column or a slot.
    [[nodiscard]] std::vector<const type_info*> announced_types() const;
    /// A component of a relation that has had no link yet. Null in a world that has defined and declared nothing.
    [[nodiscard]] const type_info* unused_link_type(std::string_view name) const;
    [[nodiscard]] bool has_app() const noexcept;
    /// Those of the world's app, in the order added. None for a bare world.
    [[nodiscard]] std::vector<system_outline> systems() const;
    /// The memory of a column with its change detection, or for the living column with the ids.
    [[nodiscard]] std::size_t bytes_of(const column& values) const noexcept;

    [[nodiscard]] const column& living() const noexcept { return *static_cast<const column*>(store_.living); }
    [[nodiscard]] bool alive(entity e) const noexcept { return store_.alive(e); }
    [[nodiscard]] entity entity_at(std::uint32_t index) const noexcept { return store_.entity_at(index); }
    [[nodiscard]] std::size_t size() const noexcept { return store_.size; }
    /// Nothing lives at or past this page.
    [[nodiscard]] std::uint32_t page_end() const noexcept { return store_.page_end; }
    [[nodiscard]] std::uint32_t group_count() const noexcept { return store_.group_count(); }
    [[nodiscard]] std::size_t id_limit() const noexcept;
    /// The pages of a group in which an entity has ever lived.
    [[nodiscard]] std::uint64_t used_pages(std::uint32_t group_index) const noexcept;
    [[nodiscard]] std::span<const std::uint32_t, page_slots> generations(std::uint32_t page) const noexcept {
        return std::span<const std::uint32_t, page_slots>(store_.generations + std::size_t{page} * page_slots,
                                                          page_slots);
    }
    /// Zero for a page in which nothing lives.
    [[nodiscard]] std::uint32_t shape_of(std::uint32_t page) const noexcept { return store_.pages[page].shape; }
    [[nodiscard]] std::uint32_t shape_count() const noexcept;
    /// The numbers of the columns that a shape's entities were spawned with.
    [[nodiscard]] std::span<const std::uint32_t> shape_columns(std::uint32_t shape) const noexcept;

    /// False inside a parallel loop or a system that does not take the whole world.
    [[nodiscard]] bool has_it_alone() const noexcept;
    /// Refuses, as "a world cannot be <done>", a world that is in a tick, a loop or an observer.
    void require_at_rest(const char* done) const;

    /// Brings the slots of external state up to date. Call it before `flush_writes`.
    void read_externals(external_reading how) const;
    /// Brings change marks up to date and passes the dirty bits on. Until the lock goes, other threads' snapshots,
    /// hashes and saves of this world wait.
    [[nodiscard]] std::unique_lock<std::recursive_mutex> flush_writes(open_writes mode) const;
    /// The pages of a group that were written between the last `mark_hashed` and the last `flush_writes`.
    [[nodiscard]] static std::uint64_t unhashed(const column& values, std::uint32_t group_index) noexcept {
        return values.groups[group_index]->pending(follower::hash);
    }
    static void mark_hashed(const column& values, std::uint32_t group_index) noexcept {
        values.groups[group_index]->drop_pending(follower::hash, all_bits);
    }
    [[nodiscard]] static bool unhashed(const resource_slot& slot) noexcept { return slot.pending(follower::hash); }
    static void mark_hashed(const resource_slot& slot) noexcept {
        const_cast<resource_slot&>(slot).drop_pending(follower::hash);
    }
    /// Where the hash keeps what it has worked out about this world.
    [[nodiscard]] std::shared_ptr<void>& hash_cache() const noexcept;
    [[nodiscard]] std::pmr::memory_resource& memory() const noexcept;
    /// For `page_plan::run`.
    [[nodiscard]] const store& storage() const noexcept { return store_; }

    /// A snapshot that leaves writable references valid, and may be taken between two systems. An app cannot go on from
    /// one that was.
    [[nodiscard]] snapshot checkpoint() const;

private:
    const store& store_;
};

/// Lets `change` write the value that `e` has in a column, so that snapshots, hashes, change detection and the column's
/// hooks learn of it. `change` returns false if it has changed nothing. Without such a value nothing is done.
void edit_component(world& in, entity e, const column& values, function_ref<bool(void*)> change);
/// Likewise for a slot's value.
void edit_resource(const resource_slot& slot, function_ref<void(void*)> change);

} // namespace takt::detail
