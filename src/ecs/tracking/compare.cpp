#include "compare.hpp"

#include <takt/base/detail/number_at.hpp>

#include <cstring>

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

} // namespace

bool same_tracked_value(const column& values, const void* a, const void* b) noexcept {
    if (values.hooks.same_value != nullptr) return values.hooks.same_value(a, b);
    return (values.type.life.trivial && same_bytes(a, b, values.type.size)) || equal_values(values.type, a, b);
}

std::uint64_t differing(const column& values, const cell& now, const cell& before) noexcept {
    if (values.tag) return 0;
    std::uint64_t suspects = now.mask & before.mask;
    if (values.bits_suffice && suspects == all_bits)
        suspects = slots_on_differing_lines(now.data, before.data, values.type.size);
    std::uint64_t found = 0;
    for_each_bit(suspects, [&](unsigned slot) {
        if (!same_tracked_value(values, values.at(now, slot), values.at(before, slot))) found |= bit_at(slot);
    });
    return found;
}

} // namespace takt::detail
