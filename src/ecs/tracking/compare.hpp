#pragma once

#include "ecs/storage/column.hpp"

// Finds the values of a tracked column that differ from their shadow. Only change detection uses it.
namespace takt::detail {

[[nodiscard]] bool same_tracked_value(const column& values, const void* a, const void* b) noexcept;

/// Whether two values of a column, such as `sample`, can only be equal if their bytes are or they hold NaNs.
[[nodiscard]] bool bytes_decide(const column& values, const void* sample) noexcept;
/// `same_tracked_value` for such a column, mostly without the walker.
[[nodiscard]] bool same_by_bytes(const column& values, const void* a, const void* b) noexcept;

/// Of the slots that both pages have.
[[nodiscard]] std::uint64_t differing(const column& values, const cell& now, const cell& before) noexcept;

} // namespace takt::detail
