#pragma once

#include "ecs/storage/resource_slot.hpp"

#include <takt/base/detail/values/list_view.hpp>
#include <takt/ecs/detail/inbox.hpp>

// The members of `inbox<T>`, for a `T` that is known only at run time.
// Run-time systems read their own inboxes with it, and fill those of any reader.
namespace takt::detail {

class inbox_view {
public:
    explicit inbox_view(value_slot& of) noexcept;

    [[nodiscard]] const_block items() const noexcept;
    [[nodiscard]] std::uint64_t missed() const noexcept { return missed_; }

    /// This and `clear` mark the slot dirty.
    void append(const_block more, send_time when, std::uint64_t backlog) const;
    void clear() const;
    void drop_after(send_time now) const;

private:
    resource_slot& slot_;
    mutable_list items_;
    std::vector<inbox_batch>& batches_;
    std::uint64_t& missed_;
};

} // namespace takt::detail
