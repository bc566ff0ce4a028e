#pragma once

#include "ecs/storage/poison.hpp"

#include <cstddef>
#include <cstring>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

// The bulk copy of plain pages, for taking a snapshot and for restoring one.
namespace takt::detail {

/// Copies blocks of values, which start at a multiple of 64 bytes and are a multiple of that long. It joins those that
/// follow each other on both sides, since one long copy is much faster than many short. All is done when it goes.
class page_copier {
public:
    /// With `past_the_cache`, the target is written without being read, and evicts nothing that the next tick needs.
    explicit page_copier(bool past_the_cache = false) noexcept : past_the_cache_(past_the_cache && !poisons_memory) {}
    page_copier(const page_copier&) = delete;
    page_copier& operator=(const page_copier&) = delete;
    ~page_copier() {
        flush();
#ifdef __SSE2__
        if (past_the_cache_) _mm_sfence();
#endif
    }

    void copy(void* to, const void* from, std::size_t size) noexcept {
        if (to != to_ + size_ || from != from_ + size_) {
            flush();
            to_ = static_cast<std::byte*>(to);
            from_ = static_cast<const std::byte*>(from);
            size_ = 0;
        }
        size_ += size;
    }

private:
    void flush() const noexcept {
#ifdef __SSE2__
        if (past_the_cache_) {
            auto* to = reinterpret_cast<__m128i*>(to_);
            const auto* from = reinterpret_cast<const __m128i*>(from_);
            for (std::size_t lines = size_ / 64; lines != 0; --lines)
                for (int part = 0; part != 4; ++part) _mm_stream_si128(to++, _mm_load_si128(from++));
            return;
        }
#endif
        if (size_ != 0) copy_block(to_, from_, size_);
    }

    [[maybe_unused]] bool past_the_cache_;
    std::byte* to_ = nullptr;
    const std::byte* from_ = nullptr;
    std::size_t size_ = 0;
};

} // namespace takt::detail
