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
    if (a.size() != b.size()) return false;
    element_cursor left = a.elements();
    element_cursor right = b.elements();
    for (skip_equal(left, right); left.left() != 0; skip_equal(left, right))
        for (std::size_t in_block = left.block().count; in_block != 0; --in_block)
            if (!surely_equal(left.next(), right.next())) return false;
    return true;
}

/// The number of the alternative, and the size for none.
std::size_t index_of(const const_choice& choice) noexcept {
    const auto held = choice.held();
    return held ? held->index : choice.size();
}

int order_choices(const_choice a, const_choice b) noexcept {
    if (index_of(a) != index_of(b)) return index_of(a) < index_of(b) ? -1 : 1;
    const auto left = a.held();
    const auto right = b.held();
    return left && right ? order_values(*left->value.type, left->value.address, right->value.address) : 0;
}

/// Bits that sort as the numbers do, with -0 before 0 and NaN last.
std::uint64_t sortable_bits(const const_scalar& scalar) noexcept {
    const std::uint64_t bits = comparable_bits(scalar);
    const std::uint64_t sign = std::uint64_t{1} << (8 * scalar.size() - 1);
    const std::uint64_t all = sign | (sign - 1);
    if (scalar.kind() == type_kind::signed_integer) return bits ^ sign;
    if (scalar.kind() != type_kind::floating || bits == all) return bits;
    return bits ^ ((bits & sign) != 0 ? all : sign);
}

TAKT_DETAIL_NOINLINE int order_lists(const_list a, const_list b) noexcept {
    element_cursor left = a.elements();
    element_cursor right = b.elements();
    while (left.left() != 0 && right.left() != 0) {
        const const_value first = left.next();
        if (const int order = order_values(*first.type, first.address, right.next().address)) return order;
    }
    return left.left() != 0 ? 1 : right.left() != 0 ? -1 : 0;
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
                      [&](const_choice choice) {
                          hash = mix(hash, index_of(choice));
                          if (const auto held = choice.held()) mix_value(hash, held->value);
                      },
                      [](const_opaque) {}});
    return true;
}

} // namespace

std::size_t skip_equal(element_cursor& a, element_cursor& b) noexcept {
    for (std::size_t skipped = 0;;) {
        const std::size_t count = std::min(a.block().count, b.block().count);
        const std::size_t equal = a.block().first == b.block().first ? count // a page that both share
                                  : count < fewest_for_bulk          ? 0
                                                                     : count_equal(a.block(), b.block(), count);
        a.skip(equal);
        b.skip(equal);
        skipped += equal;
        if (equal == 0 || equal != count) return skipped;
    }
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
                               [](const_choice x, const_choice y) { return order_choices(x, y) == 0; },
                               [](const_opaque, const_opaque) { return true; }},
                         a, b);
}

int order_values(const type_info& type, const void* a, const void* b) noexcept {
    const auto order_scalars = [](const_scalar x, const_scalar y) {
        const std::uint64_t left = sortable_bits(x);
        const std::uint64_t right = sortable_bits(y);
        return left < right ? -1 : left > right ? 1 : 0;
    };
    const auto order_records = [](const_record x, const_record y) {
        for (std::size_t i = 0; i != x.size(); ++i)
            if (const int order = order_values(x.field_type(i), x.address_of(i), y.address_of(i))) return order;
        return 0;
    };
    return walk_together(type,
                         cases{order_scalars, order_records,
                               [](const_text x, const_text y) { return x.letters().compare(y.letters()); },
                               [](const_list x, const_list y) { return order_lists(x, y); },
                               [](const_choice x, const_choice y) { return order_choices(x, y); },
                               [](const_opaque, const_opaque) { return 0; }},
                         a, b);
}

std::uint64_t hash_value(const type_info& type, const void* value) noexcept {
    std::uint64_t hash = 1;
    mix_value(hash, {&type, value});
    return mix(hash, 0);
}

} // namespace takt::detail
