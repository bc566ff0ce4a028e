#pragma once

#include "commands/chunk_pool.hpp"
#include "edit/observer_table.hpp"
#include "edit/work_lists.hpp"
#include "external/external_table.hpp"
#include "query/match_pool.hpp"
#include "relations/relation_table.hpp"
#include "storage/id_allocator.hpp"
#include "storage/page_columns.hpp"
#include "system_outline.hpp"
#include "types/type_directory.hpp"

#include <takt/ecs/world.hpp>

#include <mutex>

// The whole of a world: it holds the parts together, and each of them has one job.
// Only ecs and app see it. The parts above them use `world_view` and `world_builder`.
namespace takt::detail {

class command_batch;
class name_index;
class snapshot_store;

/// The type of the columns that hold nothing but their masks.
struct bit_only {};

/// What an app does around its world's snapshots.
class world_owner {
public:
    /// Refuses a snapshot or restore in the middle of a tick.
    virtual void check_idle() const = 0;
    /// Refuses a compaction while other systems' commands may be waiting: their handles cannot be replaced.
    virtual void check_no_commands_wait() const {}
    /// `own` is false for a snapshot of another world, such as a loaded save.
    virtual void restored(bool own) noexcept = 0;
    /// The systems whose state the world holds, in the order added.
    [[nodiscard]] virtual std::vector<system_outline> outline() const { return {}; }

protected:
    ~world_owner() = default;
};

class registry : public store {
public:
    static registry* create(const world_options& options, world& front);
    static void destroy(registry* self) noexcept;

    /// Makes room in all that has an entry for each page or group, apart from the ids.
    void reserve_groups(std::uint32_t count);

    /// Calls `visit(column&)` for each component column that uses a page. It may empty the page.
    template <class Visit>
    void for_each_column_on(std::uint32_t page, Visit&& visit) const {
        columns_on.all_of(page, [&](std::size_t number) {
            visit(*types.columns()[number]);
            return true;
        });
    }

    /// Finds the columns that are no longer uniform, after pages were filled by other means than spawning.
    void check_uniformity() const noexcept;

    /// Brings change marks up to date, tentatively, and passes every dirty bit on. No later result depends on it.
    void flush_writes(open_writes mode);

    /// Refuses, as "a world cannot be <done>", what needs a world that is in the middle of nothing.
    void require_at_rest(const char* done) const;

    [[nodiscard]] std::pmr::memory_resource& memory() const noexcept { return *shared_memory; }
    [[nodiscard]] column& living_column() const noexcept { return *static_cast<column*>(living); }

    std::shared_ptr<world_memory> shared_memory;
    group empty_group; ///< Stands for every group that a column has not used.
    world* front;
    world_owner* owner = nullptr;
    std::uint64_t tick = 0; ///< The app's, for dating removals and snapshots.
    /// Worlds and snapshots with the same number have one past, so a handle names the same thing in them.
    std::uint64_t lineage;
    /// Held by all that takes a const world and yet updates it inside: snapshots, hashes, saves and diffs.
    std::recursive_mutex read_mutex;
    /// A snapshot, restore or hash with less work than copying this stays on the caller. It decides no result.
    std::size_t least_shared_bytes = std::size_t{256} << 10;

    page_columns columns_on{memory()};
    type_directory types{*this};
    id_allocator ids;
    relation_table relations{*this};
    observer_table observers{*this};
    external_table externals{*this};
    std::pmr::vector<column*> tracked{&memory()};
    owned<name_index> names;
    std::shared_ptr<snapshot_store> snapshots;
    std::shared_ptr<void> hash_cache; ///< Belongs to `takt::hash`.
    chunk_pool chunks;
    owned<command_batch> batch; ///< Null until commands are first applied on several threads.
    match_pool matches{memory()};
    work_lists work{memory()};
    std::pmr::monotonic_buffer_resource spawn_plans{&memory()};

private:
    registry(const world_options& options, world& handle);
    ~registry();
};

inline registry& registry_of(const store& world) noexcept { return static_cast<registry&>(const_cast<store&>(world)); }
inline registry& registry_of(const world& handle) noexcept { return registry_of(handle.storage()); }

} // namespace takt::detail
