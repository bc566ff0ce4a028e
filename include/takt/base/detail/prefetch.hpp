#pragma once

#include <takt/base/detail/config.hpp>

#include <cstddef>
#include <cstdint>

namespace takt::detail {

/// Asks for a cache line that will be needed soon. Any address will do, and `offset` may lead out of its object.
TAKT_DETAIL_INLINE void prefetch([[maybe_unused]] const void* address,
                                 [[maybe_unused]] std::size_t offset = 0) noexcept {
#if defined(__GNUC__)
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    __builtin_prefetch(reinterpret_cast<const void*>(reinterpret_cast<std::uintptr_t>(address) + offset));
#endif
}

} // namespace takt::detail
