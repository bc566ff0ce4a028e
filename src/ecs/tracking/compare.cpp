#include "compare.hpp"

#include <takt/base/detail/number_at.hpp>
#include <takt/base/detail/values/packed_layout.hpp>

#include <algorithm>
#include <cstring>
#include <optional>

namespace takt::detail {
namespace {

template <class Word>
Word difference_at(const void* a, const void* b, std::size_t offset) noexcept {
    return number_at<Word>(static_cast<const std::byte*>(a) + offset) ^
           number_at<Word>(static_cast<const std::byte*>(b) + offset);
}

// Most components are a few words long, and shorter to compare than a call to memcmp is to make.
bool same_bytes(const void* a, const void* b, std::size_t size) noexcept {
    if (size % 4 != 0 || size > 32) return std::memcmp(a, b, size) == 0;
    for (std::size_t offset = 0; offset != size; offset += 4)
        if (difference_at<std::uint32_t>(a, b, offset) != 0) return false;
    return true;
}

// The slots of two full blocks that touch a cache line in which the blocks differ.
std::uint64_t slots_on_differing_lines(const void* a, const void* b, std::uint32_t size) noexcept {
    constexpr std::size_t line = 64;
    std::uint64_t slot_bits = 0;
    for (std::size_t start = 0; start != std::size_t{size} * page_slots; start += line) {
        std::uint64_t difference = 0;
        for (std::size_t word = 0; word != line; word += 8)
            difference |= difference_at<std::uint64_t>(a, b, start + word);
        if (difference != 0) slot_bits |= all_bits << (start / size) & all_bits >> (63 - (start + line - 1) / size);
    }
    return slot_bits;
}

// Whether any float in some packed values is infinite or a NaN.
template <class Bits, Bits Exponent>
bool any_not_finite(const std::byte* packed, std::size_t stride, std::size_t count, std::size_t floats) noexcept {
    if (floats * sizeof(Bits) == stride) floats *= std::exchange(count, 1); // one loop, which is vectorised
    unsigned found = 0;
    for (; count != 0; --count, packed += stride)
        for (std::size_t i = 0; i != floats; ++i)
            found |= (number_at<Bits>(packed + i * sizeof(Bits)) & Exponent) == Exponent ? 1U : 0U;
    return found != 0;
}

// For many slots of plain values. Those with other packed bytes differ, unless NaNs are the reason. Nothing if the type
// or the page needs the walker.
std::optional<std::uint64_t> differing_bytes(const column& values, const cell& now, const cell& before,
                                             std::uint64_t slot_bits) noexcept {
    constexpr std::size_t largest = 64;
    const packed_layout layout({&values.type, values.at(now, lowest_bit(slot_bits))});
    if (!layout || layout.packed_size() > largest) return {};
    const std::size_t size = layout.packed_size();
    std::byte room[2][largest * page_slots];
    std::uint64_t found = 0;
    bool finite = true;
    for_each_bit_run(slot_bits, [&](unsigned first, unsigned count) {
        const auto packed = [&](const cell& page, std::byte* to) {
            if (layout.is_dense()) return static_cast<std::byte*>(values.at(page, first));
            layout.pack(values.at(page, first), count, to);
            return to;
        };
        const std::byte* const a = packed(now, room[0]);
        const std::byte* const b = packed(before, room[1]);
        for (const auto& [offset, width, floats] : layout.floats())
            finite =
                finite && !(width == 4 ? any_not_finite<std::uint32_t, 0x7F80'0000U>(a + offset, size, count, floats)
                                       : any_not_finite<std::uint64_t, std::uint64_t{0x7FF} << 52>(a + offset, size,
                                                                                                   count, floats));
        for (unsigned i = 0; i != count; ++i)
            found |= std::uint64_t{!same_bytes(a + i * size, b + i * size, size)} << (first + i);
    });
    return finite ? std::optional(found) : std::nullopt;
}

} // namespace

bool same_tracked_value(const column& values, const void* a, const void* b) noexcept {
    if (values.hooks.same_value != nullptr) return values.hooks.same_value(a, b);
    return (values.type.life.trivial && same_bytes(a, b, values.type.size)) || equal_values(values.type, a, b);
}

bool bytes_decide(const column& values, const void* sample) noexcept {
    if (!values.bits_suffice || values.hooks.same_value != nullptr || values.type.size % 4 != 0) return false;
    const packed_layout layout({&values.type, sample});
    return layout && layout.is_dense() && std::ranges::all_of(layout.floats(), [](const packed_layout::float_run& run) {
               return run.offset % 4 == 0;
           });
}

// Half of a double that is a NaN looks like such a float too.
bool same_by_bytes(const column& values, const void* a, const void* b) noexcept {
    const std::size_t size = values.type.size;
    return same_bytes(a, b, size) ||
           (any_not_finite<std::uint32_t, 0x7F80'0000U>(static_cast<const std::byte*>(a), size, 1, size / 4) &&
            equal_values(values.type, a, b));
}

std::uint64_t differing(const column& values, const cell& now, const cell& before) noexcept {
    if (values.tag) return 0;
    std::uint64_t suspects = now.mask & before.mask;
    if (values.bits_suffice && suspects == all_bits)
        suspects = slots_on_differing_lines(now.data, before.data, values.type.size);
    if (values.bits_suffice && values.hooks.same_value == nullptr && std::popcount(suspects) > 16)
        if (const auto found = differing_bytes(values, now, before, suspects)) return *found;
    std::uint64_t found = 0;
    for_each_bit(suspects, [&](unsigned slot) {
        if (!same_tracked_value(values, values.at(now, slot), values.at(before, slot))) found |= bit_at(slot);
    });
    return found;
}

} // namespace takt::detail
