#include "flat_layout.hpp"

#include <bit>
#include <cstring>

namespace takt::detail {
namespace {

static_assert(std::endian::native == std::endian::little, "hashes and saves assume a little-endian machine");

template <class Bits, Bits Infinity>
void make_nan_canonical(std::byte* at) noexcept {
    constexpr Bits magnitude = ~Bits{0} >> 1;
    constexpr Bits quiet = Infinity | Infinity >> 1;
    Bits bits;
    std::memcpy(&bits, at, sizeof bits);
    if ((bits & magnitude) > Infinity) std::memcpy(at, &quiet, sizeof bits);
}

void make_canonical(std::byte* number, std::size_t size) noexcept {
    if (size == 4)
        make_nan_canonical<std::uint32_t, 0x7F80'0000U>(number);
    else
        make_nan_canonical<std::uint64_t, 0x7FF0'0000'0000'0000U>(number);
}

bool add_runs(const type_info& type, const std::byte* base, const void* value, flat_layout& layout) {
    if (type.kind == type_kind::structure) {
        for (const field_info& field : type.fields)
            if (!add_runs(field.type(), base, field.of(value), layout)) return false;
        return true;
    }
    if (type.kind == type_kind::array) {
        const type_info& element = type.sequence->element();
        const auto* first = static_cast<const std::byte*>(type.sequence->data(value));
        for (std::size_t i = 0; i != type.sequence->size(value); ++i)
            if (!add_runs(element, base, first + i * element.size, layout)) return false;
        return true;
    }
    if (type.sequence != nullptr || type.kind == type_kind::opaque) return false;
    const auto offset = static_cast<std::uint32_t>(static_cast<const std::byte*>(value) - base);
    if (type.kind == type_kind::floating) layout.floats.push_back({layout.packed_size, type.size});
    if (!layout.runs.empty() && layout.runs.back().offset + layout.runs.back().size == offset)
        layout.runs.back().size += type.size;
    else
        layout.runs.push_back({offset, type.size});
    layout.packed_size += type.size;
    return true;
}

void append_bytes(const void* bytes, std::size_t size, std::vector<std::byte>& out) {
    out.insert(out.end(), static_cast<const std::byte*>(bytes), static_cast<const std::byte*>(bytes) + size);
}

} // namespace

std::optional<flat_layout> flat_layout::of(const type_info& type, const void* sample) {
    flat_layout layout;
    if (!add_runs(type, static_cast<const std::byte*>(sample), sample, layout)) return std::nullopt;
    layout.dense = layout.runs.size() == 1 && layout.packed_size == type.size;
    return layout;
}

void flat_layout::pack(const void* value, std::byte* out) const noexcept {
    std::byte* at = out;
    for (const run& each : runs) {
        std::memcpy(at, static_cast<const std::byte*>(value) + each.offset, each.size);
        at += each.size;
    }
    for (const run& number : floats) make_canonical(out + number.offset, number.size);
}

bool flat_layout::is_canonical(const void* values, std::size_t count) const noexcept {
    if (!dense || floats.empty()) return dense;
    const auto* bytes = static_cast<const std::byte*>(values);
    const auto word_at = [&](std::size_t offset) {
        std::uint32_t word;
        std::memcpy(&word, bytes + offset, sizeof word);
        return word;
    };
    // The top word of a NaN of either width has these exponent bits set, and then the sum carries into the sign bit.
    const auto suspect = [](std::uint32_t word) { return (word & 0x7F80'0000U) + 0x0080'0000U; };
    std::uint32_t found = 0;
    if (floats.size() * 4 == packed_size) {
        for (std::size_t offset = 0; offset != count * packed_size; offset += 4) found |= suspect(word_at(offset));
    } else {
        for (const run& number : floats)
            for (std::size_t i = 0; i != count; ++i)
                found |= suspect(word_at(i * packed_size + number.offset + number.size - 4));
    }
    return (found >> 31) == 0;
}

void append_canonical(const type_info& type, const void* value, std::vector<std::byte>& out) {
    if (type.kind == type_kind::structure) {
        for (const field_info& field : type.fields) append_canonical(field.type(), field.of(value), out);
    } else if (type.sequence != nullptr) {
        const std::uint64_t count = type.sequence->size(value);
        const type_info& element = type.sequence->element();
        const auto* first = static_cast<const std::byte*>(type.sequence->data(value));
        if (type.kind != type_kind::array) append_bytes(&count, sizeof count, out);
        if (element.kind <= type_kind::entity && element.kind != type_kind::floating)
            append_bytes(first, static_cast<std::size_t>(count) * element.size, out);
        else
            for (std::size_t i = 0; i != count; ++i) append_canonical(element, first + i * element.size, out);
    } else {
        append_bytes(value, type.size, out);
        if (type.kind == type_kind::floating) make_canonical(out.data() + out.size() - type.size, type.size);
    }
}

} // namespace takt::detail
