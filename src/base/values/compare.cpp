#include <takt/base/detail/number_at.hpp>
#include <takt/base/detail/values/packed_layout.hpp>

#include <cstring>

namespace takt::detail {
namespace {

// A shorter list does not repay working out a layout.
constexpr std::size_t fewest_for_bulk = 8;

// All NaNs give the same bits. No arithmetic on floats, so that -ffast-math changes nothing.
TAKT_DETAIL_INLINE std::uint64_t comparable_bits(const const_scalar& scalar) noexcept {
    const bool is_float = scalar.kind() == type_kind::floating;
    if (scalar.size() == 4) {
        const auto bits = number_at<std::uint32_t>(scalar.address);
        return is_float && bits << 1 > 0xFF00'0000U ? ~std::uint32_t{0} : bits;
    }
    if (scalar.size() == 8) {
        const auto bits = number_at<std::uint64_t>(scalar.address);
        return is_float && bits << 1 > 0xFFE0'0000'0000'0000U ? ~std::uint64_t{0} : bits;
    }
    return scalar.size() == 1 ? number_at<std::uint8_t>(scalar.address) : number_at<std::uint16_t>(scalar.address);
}

TAKT_DETAIL_NOINLINE std::size_t count_equal(const const_block& a, const const_block& b, std::size_t count) noexcept {
    const type_info& element = *a.element;
    const packed_layout layout(a[0]);
    const auto same_bytes = [&](std::size_t first, std::size_t length) {
        if (layout) return layout.same_bytes(a[first].address, b[first].address, length);
        return std::memcmp(a[first].address, b[first].address, length * element.size) == 0;
    };
    if (!layout && !element.life.trivial) return 0;
    // Chunks start small, as a list that differs mostly does so at once.
    const std::size_t longest = values_per_chunk(element.size);
    for (std::size_t done = 0, length = 0; done != count; done += length) {
        length = std::min({count - done, done + fewest_for_bulk, longest});
        if (same_bytes(done, length)) continue;
        for (std::size_t i = done; i != done + length; ++i)
            if (!same_bytes(i, 1) && !surely_equal(a[i], b[i])) return i;
    }
    return count;
}

TAKT_DETAIL_NOINLINE bool equal_lists(const_list a, const_list b) noexcept {
    element_cursor left = a.elements();
    element_cursor right = b.elements();
    if (left.left() != right.left()) return false;
    skip_equal(left, right);
    while (left.left() != 0)
        if (!surely_equal(left.next(), right.next())) return false;
    return true;
}

std::uint64_t mix(std::uint64_t hash, std::uint64_t word) noexcept {
    hash = (hash ^ word) * 0x9E37'79B9'7F4A'7C15U;
    return hash ^ hash >> 32;
}

bool mix_value(std::uint64_t& hash, const_value value) noexcept {
    walk(value, cases{[&](const_scalar scalar) { hash = mix(hash, comparable_bits(scalar)); },
                      [&](const_text text) { hash = mix(hash, std::hash<std::string_view>{}(text.letters())); },
                      [&](const_list list) {
                          hash = mix(hash, list.size());
                          list.for_each([&](const_value element) { return mix_value(hash, element); });
                      },
                      [&](const_record record) {
                          record.for_each([&](const char*, const_value field) { return mix_value(hash, field); });
                      },
                      [](const_opaque) {}});
    return true;
}

} // namespace

std::size_t skip_equal(element_cursor& a, element_cursor& b) noexcept {
    const std::size_t count = std::min(a.block().count, b.block().count);
    const std::size_t equal = count < fewest_for_bulk ? 0 : count_equal(a.block(), b.block(), count);
    a.skip(equal);
    b.skip(equal);
    return equal;
}

bool equal_values(const type_info& type, const void* a, const void* b) noexcept {
    return walk_together(type,
                         cases{[](const_scalar x, const_scalar y) { return comparable_bits(x) == comparable_bits(y); },
                               [](const_text x, const_text y) { return x.letters() == y.letters(); },
                               [](const_list x, const_list y) { return equal_lists(x, y); },
                               [](const_record x, const_record y) {
                                   for (std::size_t i = 0; i != x.size(); ++i)
                                       if (!equal_values(x.field_type(i), x.address_of(i), y.address_of(i)))
                                           return false;
                                   return true;
                               },
                               [](const_opaque, const_opaque) { return true; }},
                         a, b);
}

std::uint64_t hash_value(const type_info& type, const void* value) noexcept {
    std::uint64_t hash = 1;
    mix_value(hash, {&type, value});
    return mix(hash, 0);
}

} // namespace takt::detail
