#pragma once

// Replaces operator new, so include it in one file of a program. Sanitizers bring their own, and offer a hook instead.

#include <atomic>
#include <cstdlib>
#include <new>

namespace support {

inline thread_local bool counting_this_thread = false;
inline std::atomic<bool> counting_all_threads{false};
inline std::atomic<int> allocations{0};

inline void note_allocation() {
    if (counting_this_thread || counting_all_threads) ++allocations;
}

} // namespace support

#ifdef __has_feature
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
#define SANITIZED
#endif
#endif

// NOLINTBEGIN(misc-definitions-in-headers, readability-identifier-naming)
#if defined(SANITIZED) || defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
extern "C" void __sanitizer_malloc_hook(const volatile void* /*memory*/, std::size_t /*size*/) {
    support::note_allocation();
}
#else
[[gnu::noinline]] void* operator new(std::size_t size) {
    support::note_allocation();
    void* const memory = std::malloc(size != 0 ? size : 1);
    return memory != nullptr ? memory : throw std::bad_alloc();
}
[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, std::size_t /*size*/) noexcept { std::free(memory); }

#ifndef _WIN32
[[gnu::noinline]] void* operator new(std::size_t size, std::align_val_t alignment) {
    support::note_allocation();
    const auto step = static_cast<std::size_t>(alignment);
    void* const memory = std::aligned_alloc(step, (size / step + 1) * step);
    return memory != nullptr ? memory : throw std::bad_alloc();
}
[[gnu::noinline]] void operator delete(void* memory, std::align_val_t /*alignment*/) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, std::size_t /*size*/, std::align_val_t /*alignment*/) noexcept {
    std::free(memory);
}
#endif
#endif
// NOLINTEND(misc-definitions-in-headers, readability-identifier-naming)
