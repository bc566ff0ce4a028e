#pragma once

#include "ecs/storage/column.hpp"

// Finds the values of a tracked column that differ from their shadow. Only change detection uses it.
namespace takt::detail {

[[nodiscard]] bool same_tracked_value(const column& values, const void* a, const void* b) noexcept;

/// Of the slots that both pages have.
[[nodiscard]] std::uint64_t differing(const column& values, const cell& now, const cell& before) noexcept;

} // namespace takt::detail
