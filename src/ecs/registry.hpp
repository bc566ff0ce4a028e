#pragma once

#include "ecs/commands/chunk_pool.hpp"
#include "ecs/storage/alias_table.hpp"
#include "ecs/storage/column.hpp"
#include "ecs/storage/id_allocator.hpp"
#include "ecs/storage/page_columns.hpp"
#include "ecs/storage/resource_slot.hpp"
#include <takt/ecs/detail/inbox.hpp>
#include <takt/ecs/world.hpp>

#include <map>
#include <string_view>

// The whole of a world, for the library's own sources. No public header includes it.
namespace takt::detail {

class name_index;
class snapshot_store;

struct observers {
    observer_signal on_add;
    observer_signal on_replace;
    observer_signal on_remove;
};

/// Change detection for one column. It exists once a system asks for it.
struct tracker {
    struct reader {
        column* marks;
        bool wants_changes; ///< Otherwise only additions.
    };

    tracker(std::pmr::memory_resource& memory, column& copy)
        : shadow(copy), readers(&memory), removals(&memory), staged(&memory) {}

    column& shadow;
    std::pmr::vector<reader> readers;
    std::pmr::vector<subscription> removals;                 ///< Each is an `inbox<entity>` in a `resource slot`.
    std::pmr::vector<std::pair<std::uint32_t, cell>> staged; ///< Pages of the shadow that a restore has built aside.
    std::array<std::uint32_t, 1024> lookups{};               ///< Entity indices: see `page_table::next_lookup`.
};

/// The two columns of a relation. Either may be null until something is linked.
struct relation {
    const type_info* tag;
    column* nodes;
    column* lists;
    bool is_hierarchy;
};

/// What an app does around its world's snapshots.
class world_owner {
public:
    /// Refuses a snapshot or restore in the middle of a tick.
    virtual void check_idle() const = 0;
    /// `own` is false for a snapshot of another world, such as a loaded save.
    virtual void restored(bool own) = 0;

protected:
    ~world_owner() = default;
};

class registry : public store {
public:
    static registry* create(const world_options& options, world& front);
    static void destroy(registry* self) noexcept;

    /// These make the column, mark column or resource slot at its first use. Two types with one name are refused.
    column& column_for(const type_info& type);
    column& marks_named(std::string_view name, bool state);
    resource_slot& slot_for(const type_info& type, slot_kind kind);
    resource_slot& slot_named(std::string_view name, const type_info& type, bool state);
    column& add_column(const type_info& type, column_kind kind, std::string_view name, bool state);

    [[nodiscard]] column* find_column(const type_info& type) const noexcept;
    [[nodiscard]] column* find_marks(std::string_view name) const noexcept;
    [[nodiscard]] resource_slot* find_slot(const type_info& type, slot_kind kind) const noexcept;
    [[nodiscard]] void* find_key(const void* key, std::uint32_t bucket) const noexcept;
    void add_key(const void* key, std::uint32_t bucket, void* found);

    /// Sends adding to and removing from a column down the slow path.
    void watch(column& target) noexcept;
    void set_page_count(std::size_t page_count);

    /// Calls `visit(column&)` for each component column that uses a page. It may empty the page.
    template <class Visit>
    void for_each_column_on(std::uint32_t page, Visit&& visit) {
        columns_on.all_of(page, [&](std::size_t number) {
            visit(*columns[number]);
            return true;
        });
    }

    /// Finds the columns that are no longer uniform, after pages were filled by other means than spawning.
    void check_uniformity() noexcept;

    /// Ends all writing: brings change marks up to date and passes every dirty bit on.
    void flush_writes();

    [[nodiscard]] std::pmr::memory_resource& memory() const noexcept { return *shared_memory; }
    [[nodiscard]] column& living_column() const noexcept { return *static_cast<column*>(living); }

    std::shared_ptr<world_memory> shared_memory;
    group empty_group = blank_group;
    world* front;
    world_owner* owner = nullptr;
    std::uint64_t tick = 0; ///< The app's, for dating removals and snapshots.
    chunk_pool chunks;

    std::pmr::vector<owned<column>> columns{&memory()};
    std::pmr::vector<owned<resource_slot>> resources{&memory()};
    page_columns columns_on{memory()};
    bool any_watched = false; ///< Some column is, or destroying is observed.
    std::pmr::vector<column*> tracked{&memory()};
    std::pmr::vector<column*> transient{&memory()};
    std::pmr::vector<relation> relations{&memory()}; ///< By name.
    id_allocator ids;
    owned<name_index> names;
    std::shared_ptr<snapshot_store> snapshots;
    std::shared_ptr<void> hash_cache; ///< Belongs to `takt::hash`.

    observer_signal on_destroy;
    std::pmr::vector<column*> removal_order{&memory()}; ///< Columns with `on_remove` observers, first observed first.
    unsigned observers_running = 0;

    // Work lists. Observers may re-enter, so each user works above the size that it found.
    struct doomed_entity {
        entity who;
        std::uint8_t step;
    };
    std::pmr::vector<doomed_entity> doomed{&memory()};
    std::pmr::vector<std::uint64_t> dying{&memory()}; ///< For each page: the entities in `doomed`.
    std::pmr::vector<std::pair<const column*, entity>> leaving{&memory()};
    std::pmr::vector<entity> entity_work{&memory()};
    std::pmr::vector<page_slots_ref> page_work{&memory()};
    std::pmr::vector<std::uint32_t> number_work{&memory()};

private:
    registry(const world_options& options, world& handle);
    ~registry();

    void register_relation(column& made);
    resource_slot& add_slot(const type_info& type, slot_kind kind, std::string_view name, bool state);

    std::pmr::vector<entry> index_{&memory()};
    std::pmr::vector<std::uint32_t> buckets_{&memory()};
    std::size_t key_count_ = 0;
    mutable alias_table aliases_;
    std::pmr::map<std::string_view, column*> components_by_name_{&memory()};
    std::pmr::map<std::string_view, column*> marks_by_name_{&memory()};
    std::pmr::map<std::pair<slot_kind, std::string_view>, resource_slot*> slots_by_name_{&memory()};

public:
    std::pmr::monotonic_buffer_resource spawn_plans{&memory()};
};

inline registry& registry_of(const store& world) noexcept { return static_cast<registry&>(const_cast<store&>(world)); }
inline registry& registry_of(const world& handle) noexcept { return registry_of(handle.storage()); }

/// For checked builds: a value changed although nothing was handed out to write it with.
[[noreturn]] TAKT_DETAIL_COLD void fail_stale_write(const type_info& type);

/// Gives a work list back at the size that it had.
template <class Vector>
class work_scope {
public:
    explicit work_scope(Vector& list) noexcept : list_(list), base_(list.size()) {}
    work_scope(const work_scope&) = delete;
    work_scope& operator=(const work_scope&) = delete;
    ~work_scope() { list_.erase(list_.begin() + static_cast<std::ptrdiff_t>(base_), list_.end()); }

    [[nodiscard]] std::size_t size() const noexcept { return list_.size() - base_; }
    auto& operator[](std::size_t i) const noexcept { return list_[base_ + i]; }
    /// Valid until the list grows.
    [[nodiscard]] auto items() const noexcept { return std::span(list_).subspan(base_); }
    void push(const typename Vector::value_type& item) const { list_.push_back(item); }

private:
    Vector& list_;
    std::size_t base_;
};

} // namespace takt::detail
