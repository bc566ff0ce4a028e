#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>

#if defined(__SANITIZE_ADDRESS__)
#define TAKT_POISONS 1
#elif defined(__has_feature)
#if __has_feature(address_sanitizer)
#define TAKT_POISONS 1
#endif
#endif

#ifdef TAKT_POISONS
#include <sanitizer/asan_interface.h>
#endif

// Tells AddressSanitizer which of a world's memory holds no value, so that it reports a reference kept past a destroy.
// Columns and block pools use it. In other builds it is nothing.
namespace takt::detail {

#ifdef TAKT_POISONS
inline constexpr bool poisons_memory = true;

inline void set_poisoned(const void* first, std::size_t size, bool poisoned) noexcept {
    poisoned ? __asan_poison_memory_region(first, size) : __asan_unpoison_memory_region(first, size);
}

/// Copies whole words, poisoned or not. Volatile keeps the loop from becoming a checked `memcpy`.
[[gnu::no_sanitize_address]] inline void copy_block(void* to, const void* from, std::size_t size) noexcept {
    using word [[gnu::may_alias]] = std::uint64_t;
    for (std::size_t i = 0; i != size / sizeof(word); ++i)
        static_cast<volatile word*>(to)[i] = static_cast<const volatile word*>(from)[i];
}
#else
inline constexpr bool poisons_memory = false;

inline void set_poisoned(const void*, std::size_t, bool) noexcept {}
inline void copy_block(void* to, const void* from, std::size_t size) noexcept { std::memcpy(to, from, size); }
#endif

/// The sanitizer keeps track of memory in units of this many bytes.
inline constexpr std::size_t poison_unit = 8;

} // namespace takt::detail
