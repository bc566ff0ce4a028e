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

/// Asks for a line that will soon be written. Taking it from the cores that have read it is slow, and stores wait for
/// that one after another. Any address will do.
TAKT_DETAIL_INLINE void prefetch_for_writing([[maybe_unused]] const void* address,
                                             [[maybe_unused]] std::size_t offset) noexcept {
#if defined(__GNUC__) && defined(__x86_64__)
    // The builtin gives this instruction only with a flag.
    __asm__ volatile("prefetchw (%0,%1)" : : "r"(address), "r"(offset));
#elif defined(__GNUC__)
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    __builtin_prefetch(reinterpret_cast<const void*>(reinterpret_cast<std::uintptr_t>(address) + offset), 1);
#endif
}

} // namespace takt::detail
