#pragma once

#include <cstdint>

// The list of pointers that is a boxed column's page: see `box_at`. Only `column` makes them.
namespace takt::detail {

/// Most pages of a rare component hold one or two values, so they start with a short list.
inline constexpr std::uintptr_t short_list = 3;

inline std::uintptr_t& capacity_of(void* list) noexcept { return *static_cast<std::uintptr_t*>(list); }

} // namespace takt::detail
