#pragma once

#include "image_filler.hpp"
#include "image_set.hpp"
#include "late_copies.hpp"
#include "packed_column.hpp"
#include "restore_lists.hpp"

#include "ecs/registry.hpp"

#include <atomic>
#include <deque>
#include <map>
#include <mutex>

// A snapshot is a tree of counted copies, called images, which it shares with the snapshots around it.
// `capture` makes them and `restore` reads them.
namespace takt::detail {

struct snapshot_data {
    struct entry {
        std::uint32_t index; ///< Of the group in its column.
        group_image* image;
    };

    explicit snapshot_data(std::pmr::memory_resource& memory)
        : entries(&memory), column_ends(&memory), absent_marks(&memory), resources(&memory) {}

    [[nodiscard]] std::span<const entry> entries_of(std::size_t column_number) const noexcept {
        const std::size_t first = column_number == 0 ? 0 : column_ends[column_number - 1];
        return std::span(entries).subspan(first, column_ends[column_number] - first);
    }

    std::atomic<std::size_t> references{0};
    std::shared_ptr<snapshot_store> home;
    snapshot_data* next_spare = nullptr;
    std::uint64_t tick = 0;
    std::uint64_t lineage = 0;
    std::pmr::vector<entry> entries;
    std::pmr::vector<std::size_t> column_ends;
    std::pmr::vector<std::size_t> absent_marks; ///< Ascending: columns that are left from an earlier state.
    std::pmr::vector<value_image*> resources;   ///< Null where absent or not state.
};

/// The memory of one world's snapshots. It is reused, and freed when the world and all of them are gone.
/// Everything but a snapshot's own count is guarded by `mutex`, which is recursive since state may hold a snapshot.
class snapshot_store {
public:
    explicit snapshot_store(std::shared_ptr<world_memory> source);
    snapshot_store(const snapshot_store&) = delete;
    snapshot_store& operator=(const snapshot_store&) = delete;
    ~snapshot_store();

    /// The world's snapshot store. It is made at the first call.
    static snapshot_store& of(registry& world);
    /// Adds image sets and shapes for what the world has met since the last call.
    void catch_up(const registry& world);

    value_image* new_image(image_set& of, std::size_t bytes) {
        return (of.page_pool != nullptr ? *of.page_pool : pool_for(of, bytes)).take();
    }
    /// Whether the images are too many to stay in a cache.
    [[nodiscard]] bool is_large() const noexcept;
    /// An image without pages.
    group_image* new_group();
    /// For a column of plain bytes: an image whose `pages` have `bytes` of memory each. The caller fills it.
    group_image* new_group(image_set& of, std::uint32_t index, std::uint64_t pages, std::size_t bytes);
    snapshot_data* new_snapshot();
    void drop(image_set& of, std::uint32_t index, group_image* image) noexcept;
    void drop(image_set& of, value_image* slot_image) const noexcept;
    void drop(snapshot_data& data) noexcept;
    /// Stops sharing with the world: for every type, or only for those whose copies could be noticed living on.
    void forget_latest(bool all) noexcept;
    /// Lets go of all that was kept for the world's sake. It may hold a snapshot, which would keep this store for ever.
    void end_world() noexcept;

    std::shared_ptr<world_memory> memory;
    std::recursive_mutex mutex;
    std::pmr::deque<image_set> columns;
    std::pmr::deque<image_set> resources;
    std::pmr::vector<std::pmr::vector<std::uint32_t>> shapes;
    image_filler filler;
    restore_lists work;

private:
    void drop_images(snapshot_data& data) noexcept;
    /// Gives the memory of one spare group, if there is one, back to the pools.
    void break_up_spare(image_set& of) noexcept;
    image_pool& pool_for(image_set& of, std::size_t bytes);

    std::pmr::map<std::pair<const image_set*, std::size_t>, image_pool> pools_;
    block_pool groups_;
    std::size_t spare_groups_ = 0; ///< Of all columns.
    snapshot_data* spare_snapshots_ = nullptr;
    snapshot_data* to_drop_ = nullptr;
    std::size_t live_snapshots_ = 0;
    bool dropping_ = false;
    bool world_ended_ = false;
};

/// Makes `pages` of the image `with` those of an earlier image of the group. Only once for each.
void share_pages(image_set& of, group_image& from, group_image& with, std::uint64_t pages) noexcept;

snapshot_data* capture(registry& world, open_writes mode, copy_time when = copy_time::now);
/// `world::snapshot`, with a choice.
snapshot take_snapshot(const world& of, copy_time when);
/// All or nothing. The `packed` columns take the place of what the snapshot has of their types.
/// Only external state can give an error.
result<> restore(registry& world, const snapshot_data& from, std::span<const packed_column> packed = {});

/// In checked builds: fails if a page that has no dirty bit differs from its latest image.
void check_unwritten(const column& values, const image_set& kept, std::uint32_t group_index);
void check_unwritten(const resource_slot& value, const image_set& kept);

} // namespace takt::detail
