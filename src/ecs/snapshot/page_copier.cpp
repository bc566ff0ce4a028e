#include "page_copier.hpp"

#include "ecs/storage/poison.hpp"

#include <takt/base/detail/processor.hpp>

#include <utility>

#ifdef __SSE2__
#include <immintrin.h>
#endif

// GCC does not align the stack for wide vectors on Windows.
#if defined(__SSE2__) && defined(__GNUC__) && !defined(_WIN32)
#define TAKT_STREAMS_WIDE 1
#endif

namespace takt::detail {
namespace {

#ifdef TAKT_STREAMS_WIDE
[[gnu::target("avx2")]] void stream_wide(std::byte* target, const std::byte* source, std::size_t size) noexcept {
    auto* to = reinterpret_cast<__m256i*>(target);
    const auto* from = reinterpret_cast<const __m256i*>(source);
    for (std::size_t lines = size / 64; lines != 0; --lines)
        for (int part = 0; part != 2; ++part) _mm256_stream_si256(to++, _mm256_load_si256(from++));
}
#endif

void stream_lines(std::byte* target, const std::byte* source, std::size_t size) noexcept {
#ifdef TAKT_STREAMS_WIDE
    if (has_avx2()) return stream_wide(target, source, size);
#endif
#ifdef __SSE2__
    auto* to = reinterpret_cast<__m128i*>(target);
    const auto* from = reinterpret_cast<const __m128i*>(source);
    for (std::size_t lines = size / 64; lines != 0; --lines)
        for (int part = 0; part != 4; ++part) _mm_stream_si128(to++, _mm_load_si128(from++));
#else
    copy_block(target, source, size);
#endif
}

} // namespace

page_copier::~page_copier() {
    flush();
#ifdef __SSE2__
    if (past_the_cache_) _mm_sfence();
#endif
}

void page_copier::flush() noexcept {
    const std::size_t size = std::exchange(size_, 0);
    if (size == 0) return;
    if (past_the_cache_ && !poisons_memory)
        stream_lines(to_, from_, size);
    else
        copy_block(to_, from_, size);
}

} // namespace takt::detail
