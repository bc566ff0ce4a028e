#pragma once

#include "key_table.hpp"

#include <mutex>

// The field indexes of one column. They follow its dirty bits, as snapshots and hashes do, and so need no word from
// any edit, restore or load. `field_lookup` brings them up to date when it is asked something.
namespace takt::detail {

class field_indexes {
public:
    field_indexes(registry& world, column& values);

    [[nodiscard]] const key_table& table_for(const field_description& field);

    /// For when no writable reference is out, as at the start of a system.
    void update_closed();
    /// For when some may be. The pages stay open for the other followers, but their dirty bits are *held* here, so that
    /// the next call sees which were handed out again. With `recheck`, it looks at all held pages too.
    void update_open(bool recheck);
    /// The column calls it before each flush.
    void return_dirty_bits() noexcept;

    [[nodiscard]] const column& values() const noexcept { return values_; }

private:
    struct group_state {
        std::uint64_t held = 0;
        std::uint64_t listed = 0; ///< The pages that were occupied when last looked at.
    };

    void stop_listing_lookups() noexcept;
    void mark_all_pending() noexcept;
    void update_pending();

    registry& world_;
    column& values_;
    std::mutex mutex_; ///< Systems that only read start side by side. The first does the work.
    std::pmr::vector<owned<key_table>> tables_;
    std::pmr::vector<group_state> groups_;
    bool holds_bits_ = false;
};

} // namespace takt::detail
