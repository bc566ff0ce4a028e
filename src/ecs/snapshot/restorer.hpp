#pragma once

#include "snapshot_store.hpp"

// One restore, from start to end. It first does all that can fail, without touching state, and then commits.
// Its three steps have a file each.
namespace takt::detail {

class restorer {
public:
    /// Both snapshot stores are locked.
    restorer(registry& world, const snapshot_data& from, std::span<const packed_column> packed) noexcept
        : world_(world), from_(from), packed_(packed), home_(*world.snapshots), origin_(*from.home),
          own_(&home_ == &origin_), strangers_(from.lineage != world.lineage), work_(home_.work) {}

    /// Finds, or for another world's snapshot makes, this world's counterpart of each column and resource slot.
    void match_up();
    /// Builds aside all that takes memory or runs a constructor. If that throws, it drops what it has built.
    void stage();
    /// Destructors of the old values run while the world is whole: before the first page changes, or after the last.
    void commit() noexcept;

private:
    static constexpr std::size_t no_source = ~std::size_t{0};

    column* counterpart(const image_set& theirs);
    void match_shape(std::uint32_t theirs);

    /// Calls `visit(group index, the snapshot's image or null)` for each group of a column.
    template <class Visit>
    void for_each_group(const column& values, Visit visit) const {
        const std::size_t source = work_.column_sources[values.number];
        auto entries = source != no_source ? from_.entries_of(source) : std::span<const snapshot_data::entry>{};
        for (std::uint32_t index = 0; index != world_.group_count(); ++index) {
            const bool present = !entries.empty() && entries.front().index == index;
            visit(index, present ? entries.front().image : nullptr);
            if (present) entries = entries.subspan(1);
        }
    }
    [[nodiscard]] value_image* image_of(const resource_slot& value) const noexcept {
        const std::size_t source = work_.slot_sources[value.number];
        return source != no_source ? from_.resources[source] : nullptr;
    }

    [[nodiscard]] std::uint64_t pages_to_restore(const column& values, std::uint32_t index,
                                                 const group_image* image) const;
    void stage(column& values);
    void stage(column& values, const packed_column& from);
    void stage(column& values, std::uint32_t index, group_image* image);
    void stage(resource_slot& value);
    void list_lost(const column& values);
    void stage_tracking(column& values);
    void abandon() noexcept;

    void forget_replaced_entities(std::uint32_t page, const id_page* ids) noexcept;
    void commit_pages() noexcept;
    void commit_resources() noexcept;
    void share_images() noexcept;
    void tell_readers() noexcept;

    registry& world_;
    const snapshot_data& from_;
    std::span<const packed_column> packed_;
    snapshot_store& home_;
    snapshot_store& origin_;
    bool own_;
    bool strangers_; ///< The snapshot has another past, so an equal handle is not the same entity.
    restore_lists& work_;
};

} // namespace takt::detail
