#include "flat_layout.hpp"

#include <takt/base/detail/bytes.hpp>

#include <algorithm>
#include <cmath>
#include <cstring>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

namespace takt::detail {
namespace {

template <class Bits, Bits Infinity>
void make_nan_canonical(void* at) noexcept {
    constexpr Bits magnitude = ~Bits{0} >> 1;
    constexpr Bits quiet = Infinity | Infinity >> 1;
    if ((number_at<Bits>(at) & magnitude) > Infinity) std::memcpy(at, &quiet, sizeof quiet);
}

template <class Float>
bool any_nan(const std::byte* first, std::size_t count, std::size_t stride) noexcept {
    bool found = false;
    for (std::size_t i = 0; i != count; ++i) found |= std::isnan(number_at<Float>(first + i * stride));
    return found;
}

// Takes every four bytes for a float.
bool any_nan_word(const std::byte* at, std::size_t size) noexcept {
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
    return any_nan<float>(at, size / 4, 4);
}

// Most runs are a number or two, for which a call to memcpy costs more than the copy.
void copy_short_run(std::byte* to, const std::byte* from, std::size_t size) noexcept {
    const auto both_ends = [&]<std::size_t Width>() {
        std::memcpy(to, from, Width);
        std::memcpy(to + size - Width, from + size - Width, Width);
    };
    if (size > 16 || size == 3 || size == 2)
        std::memcpy(to, from, size);
    else if (size >= 8)
        both_ends.operator()<8>();
    else if (size >= 4)
        both_ends.operator()<4>();
    else
        *to = *from;
}

void append_raw(const void* bytes, std::size_t size, std::vector<std::byte>& out) {
    out.insert(out.end(), static_cast<const std::byte*>(bytes), static_cast<const std::byte*>(bytes) + size);
}

} // namespace

void make_canonical(void* number, std::size_t size) noexcept {
    if (size == 4)
        make_nan_canonical<std::uint32_t, 0x7F80'0000U>(number);
    else
        make_nan_canonical<std::uint64_t, 0x7FF0'0000'0000'0000U>(number);
}

bool flat_layout::add_runs(const type_info& type, const std::byte* base, const void* value) {
    if (type.kind == type_kind::structure) {
        for (const field_info& field : type.fields)
            if (!add_runs(field.type(), base, field.of(value))) return false;
        return true;
    }
    if (type.kind == type_kind::array) {
        const type_info& element = type.sequence->element();
        const auto* first = static_cast<const std::byte*>(type.sequence->data(value));
        // Some other libraries' arrays keep their elements elsewhere.
        if (first != value) return false;
        for (std::size_t i = 0; i != type.sequence->size(value); ++i)
            if (!add_runs(element, base, first + i * element.size)) return false;
        return true;
    }
    if (type.sequence != nullptr || type.kind == type_kind::opaque) return false;
    const auto offset = static_cast<std::uint32_t>(static_cast<const std::byte*>(value) - base);
    if (type.kind == type_kind::floating) floats_.push_back({packed_size_, type.size});
    if (!runs_.empty() && runs_.back().offset + runs_.back().size == offset)
        runs_.back().size += type.size;
    else
        runs_.push_back({offset, type.size});
    packed_size_ += type.size;
    return true;
}

std::optional<flat_layout> flat_layout::of(const type_info& type, const void* sample) {
    flat_layout layout;
    if (!layout.add_runs(type, static_cast<const std::byte*>(sample), sample)) return std::nullopt;
    layout.dense_ = layout.runs_.size() == 1 && layout.packed_size_ == type.size;
    layout.narrow_words_ = layout.packed_size_ % 4 == 0 &&
                           std::all_of(layout.floats_.begin(), layout.floats_.end(),
                                       [](const run& number) { return number.size == 4 && number.offset % 4 == 0; });
    return layout;
}

bool flat_layout::holds_nan(const std::byte* packed, std::size_t count) const noexcept {
    if (floats_.empty()) return false;
    // Where integers lie between the floats, one quick pass over everything mostly settles it.
    if (narrow_words_ && !any_nan_word(packed, count * packed_size_)) return false;
    return any_field_is_nan(packed, count);
}

TAKT_DETAIL_NOINLINE bool flat_layout::any_field_is_nan(const std::byte* packed, std::size_t count) const noexcept {
    return std::any_of(floats_.begin(), floats_.end(), [&](const run& number) {
        return number.size == 4 ? any_nan<float>(packed + number.offset, count, packed_size_)
                                : any_nan<double>(packed + number.offset, count, packed_size_);
    });
}

std::span<const std::byte> flat_layout::pack(const column& values, const cell& page,
                                             std::vector<std::byte>& scratch) const {
    const std::size_t size = packed_size_;
    const auto* block = static_cast<const std::byte*>(page.data);
    if (is_packed(values, page)) return {block, size * page_slots};

    const auto count = static_cast<std::size_t>(std::popcount(page.mask));
    if (scratch.size() < size * count) scratch.resize(size * count);
    std::byte* to = scratch.data();
    if (dense_ && !values.boxed) {
        for_each_bit_run(page.mask, [&](unsigned first, unsigned slots) {
            std::memcpy(to, block + first * size, slots * size);
            to += slots * size;
        });
    } else {
        for_each_bit(page.mask, [&](unsigned slot) {
            const auto* from = static_cast<const std::byte*>(values.at(page, slot));
            for (const run& each : runs_) {
                copy_short_run(to, from + each.offset, each.size);
                to += each.size;
            }
        });
    }
    if (holds_nan(scratch.data(), count))
        for (std::size_t i = 0; i != count; ++i)
            for (const run& number : floats_) make_canonical(&scratch[i * size + number.offset], number.size);
    return {scratch.data(), size * count};
}

void append_canonical(const type_info& type, const void* value, std::vector<std::byte>& out) {
    if (type.kind == type_kind::structure) {
        for (const field_info& field : type.fields) append_canonical(field.type(), field.of(value), out);
    } else if (type.sequence != nullptr) {
        const std::uint64_t count = type.sequence->size(value);
        const type_info& element = type.sequence->element();
        const auto* first = static_cast<const std::byte*>(type.sequence->data(value));
        if (type.kind != type_kind::array) append_raw(&count, sizeof count, out);
        if (element.kind <= type_kind::entity && element.kind != type_kind::floating)
            append_raw(first, static_cast<std::size_t>(count) * element.size, out);
        else
            for (std::size_t i = 0; i != count; ++i) append_canonical(element, first + i * element.size, out);
    } else {
        append_raw(value, type.size, out);
        if (type.kind == type_kind::floating) make_canonical(out.data() + out.size() - type.size, type.size);
    }
}

} // namespace takt::detail
