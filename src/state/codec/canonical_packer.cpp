#include "canonical_packer.hpp"

#include <takt/base/detail/number_at.hpp>

#include <cmath>
#include <cstring>
#include <numeric>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

namespace takt::detail {
namespace {

// The mask is applied this many words at a time, which compilers turn into vector instructions.
constexpr std::size_t mask_step = 16;
// Fewer packed bytes do not repay making a mask.
constexpr std::size_t fewest_for_mask = 8192;

template <class Float>
bool any_float_is_nan(const std::byte* first, std::size_t count, std::size_t stride) noexcept {
    bool found = false;
    for (std::size_t i = 0; i != count; ++i) found |= std::isnan(number_at<Float>(first + i * stride));
    return found;
}

// Takes every four bytes for a float.
bool any_word_is_nan(const std::byte* at, std::size_t size) noexcept {
#ifdef __SSE2__
    // One comparison looks at two vectors.
    const auto either = [&](std::size_t offset) {
        const auto* numbers = reinterpret_cast<const float*>(at + offset);
        return _mm_cmpunord_ps(_mm_loadu_ps(numbers), _mm_loadu_ps(numbers + 4));
    };
    __m128 found = _mm_setzero_ps();
    for (; size >= 128; size -= 128, at += 128)
        found = _mm_or_ps(found, _mm_or_ps(_mm_or_ps(either(0), either(32)), _mm_or_ps(either(64), either(96))));
    if (_mm_movemask_ps(found) != 0) return true;
#endif
    return any_float_is_nan<float>(at, size / 4, 4);
}

template <class Bits>
void replace_nan(std::byte* at) noexcept {
    const Bits bits = canonical_float(number_at<Bits>(at));
    std::memcpy(at, &bits, sizeof bits);
}

} // namespace

canonical_packer::canonical_packer(const_value sample, std::size_t count) noexcept : layout(sample) {
    const std::size_t size = layout.packed_size();
    if (!layout || layout.floats().empty() || size % 4 != 0) return;
    bool narrow = true;
    for (const packed_layout::float_run& run : layout.floats()) {
        if (run.offset % 4 != 0) return;
        narrow = narrow && run.width == 4;
    }
    narrow_words_ = narrow;
    const bool only_floats = narrow && layout.floats().front().count * std::size_t{4} == size;
    if (!only_floats && count * size >= fewest_for_mask) make_mask();
}

void canonical_packer::make_mask() noexcept {
    const std::size_t words = layout.packed_size() / 4;
    const std::size_t period = std::lcm(words, mask_step);
    mask_words_ = most_mask_words / period * period;
    if (mask_words_ == 0) return;
    std::fill_n(mask_, words, 0);
    for (const packed_layout::float_run& run : layout.floats())
        for (std::size_t i = 1; i <= run.count; ++i) mask_[(run.offset + i * run.width) / 4 - 1] = 0x7FFF'FFFFU;
    for (std::size_t i = words; i != mask_words_; ++i) mask_[i] = mask_[i - words];
}

// The upper half of a double that is a NaN is a NaN as a float too. So is that of a few huge doubles.
bool canonical_packer::any_masked_word_is_nan(const std::byte* packed, std::size_t size) const noexcept {
    std::uint32_t found[mask_step] = {};
    for (std::size_t left = size / 4; left != 0;) {
        const std::size_t words = std::min(left, mask_words_);
        // The sum reaches the top bit exactly if the magnitude is above infinity's.
        const auto excess = [&](std::size_t i) {
            return (number_at<std::uint32_t>(packed + i * 4) & mask_[i]) + 0x007F'FFFFU;
        };
        std::size_t at = 0;
        for (; at + mask_step <= words; at += mask_step)
            for (std::size_t lane = 0; lane != mask_step; ++lane) found[lane] |= excess(at + lane);
        for (; at != words; ++at)
            if (excess(at) >> 31 != 0) return true;
        packed += words * 4;
        left -= words;
    }
    return std::any_of(found, found + mask_step, [](std::uint32_t lane) { return lane >> 31 != 0; });
}

bool canonical_packer::holds_nan(const std::byte* packed, std::size_t count) const noexcept {
    if (layout.floats().empty()) return false;
    const std::size_t size = count * layout.packed_size();
    // One quick pass over everything mostly settles it. Without a mask, a negative integer may pass for a NaN.
    if (mask_words_ != 0 ? !any_masked_word_is_nan(packed, size) : narrow_words_ && !any_word_is_nan(packed, size))
        return false;
    return any_field_is_nan(packed, count);
}

TAKT_DETAIL_NOINLINE bool canonical_packer::any_field_is_nan(const std::byte* packed,
                                                             std::size_t count) const noexcept {
    const std::size_t size = layout.packed_size();
    for (const packed_layout::float_run& run : layout.floats())
        for (std::size_t i = 0; i != run.count; ++i) {
            const std::byte* first = packed + run.offset + i * run.width;
            if (run.width == 4 ? any_float_is_nan<float>(first, count, size)
                               : any_float_is_nan<double>(first, count, size))
                return true;
        }
    return false;
}

void canonical_packer::replace_nans(std::byte* packed, std::size_t count) const noexcept {
    if (!holds_nan(packed, count)) return;
    for (; count != 0; --count, packed += layout.packed_size())
        for (const packed_layout::float_run& run : layout.floats())
            for (std::size_t i = 0; i != run.count; ++i) {
                std::byte* at = packed + run.offset + i * run.width;
                run.width == 4 ? replace_nan<std::uint32_t>(at) : replace_nan<std::uint64_t>(at);
            }
}

} // namespace takt::detail
