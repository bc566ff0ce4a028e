#pragma once

// Reads a snapshot where it lies, without restoring it, and finds the pages that two snapshots do not share.
// The inspectors' history uses it, so that a look into the past costs what changed.

#include "storage/column.hpp"
#include "storage/resource_slot.hpp"

#include <takt/base/function_ref.hpp>
#include <takt/ecs/snapshot.hpp>

namespace takt::detail {

/// Valid as long as the snapshot. Columns and slots are those of the world that took it, and may be newer than it.
class snapshot_view {
public:
    struct page {
        std::uint64_t mask = 0;
        const std::byte* values = nullptr;

        /// The value in a slot that has one.
        [[nodiscard]] const void* at(const column& of, unsigned slot) const noexcept {
            if (of.tag) return &of;
            const unsigned place = of.boxed ? static_cast<unsigned>(std::popcount(mask & (bit_at(slot) - 1))) : slot;
            return values + std::size_t{place} * of.type.size;
        }
    };

    /// An empty snapshot reads as a world that holds nothing.
    explicit snapshot_view(const snapshot& of) noexcept : data_(of.data()) {}

    /// Null if nothing lives there.
    [[nodiscard]] entity entity_at(std::uint32_t index) const noexcept;
    [[nodiscard]] bool alive(entity e) const noexcept { return e && entity_at(e.index()) == e; }
    /// The slots of a page in which both have the same living entity.
    [[nodiscard]] std::uint64_t alive_in_both(snapshot_view other, std::uint32_t page_index) const noexcept;

    [[nodiscard]] page page_of(const column& values, std::uint32_t page_index) const noexcept;
    /// Null if the entity is not alive or has none.
    [[nodiscard]] const void* find(const column& values, entity e) const noexcept;
    /// Null without a value. Snapshots that share the value give the same address.
    [[nodiscard]] const void* find(const resource_slot& slot) const noexcept;

    /// Visits in order the pages of a column that may differ from those of `other`. It skips shared groups whole.
    void for_each_unshared_page(snapshot_view other, const column& values,
                                function_ref<void(std::uint32_t page_index)> visit) const;

private:
    const snapshot_data* data_;
};

} // namespace takt::detail
