#pragma once

#include <takt/base/detail/config.hpp>

namespace takt::detail {

/// Asks for a cache line that will be needed soon. Any address will do.
TAKT_DETAIL_INLINE void prefetch([[maybe_unused]] const void* address) noexcept {
#if defined(__GNUC__)
    __builtin_prefetch(address);
#endif
}

} // namespace takt::detail
