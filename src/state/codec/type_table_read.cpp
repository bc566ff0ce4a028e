#include "type_table.hpp"

#include <takt/base/detail/text.hpp>

#include <algorithm>
#include <utility>

namespace takt::detail::saves {
namespace {

constexpr const char* too_deep = "a value is nested more than 200 levels deep";
static_assert(deepest_value == 200);
// No value in memory is larger, and the product with any count fits 64 bits.
constexpr std::uint64_t largest_value = 0xFFFF'FFFF;

type_kind kind_with_code(std::uint8_t code, std::uint32_t version) noexcept {
    for (const kind_code& each : kind_codes)
        if (each.code == code && each.version <= version) return each.kind;
    return type_kind::opaque;
}

bool is_valid_width(type_kind kind, std::uint64_t size) noexcept {
    if (kind == type_kind::boolean) return size == 1;
    if (kind == type_kind::entity) return size == 8;
    return std::has_single_bit(size) && size <= 8 && (kind != type_kind::floating || size >= 4);
}

} // namespace

std::string_view take_name(byte_reader& in) noexcept {
    const std::string_view name = in.text();
    in.expect(name.size() <= longest_name, "a name is longer than 4096 bytes");
    in.expect(in && valid_utf8_length(name) == name.size() &&
                  std::none_of(name.begin(), name.end(), [](unsigned char c) { return c < ' '; }),
              "a name is not printable UTF-8");
    return name;
}

void type_table::read_entry(saved_type& type, byte_reader& in, std::uint32_t version) {
    const auto take_index = [&] {
        const auto index = in.fixed<std::uint32_t>();
        in.expect(index < types_.size(), "a type refers to one that is not in the table");
        return index;
    };
    type.kind = kind_with_code(in.fixed<std::uint8_t>(), version);
    if (is_leaf(type.kind)) {
        type.size = in.fixed<std::uint8_t>();
        type.fixed = in.expect(is_valid_width(type.kind, type.size), "a number has an impossible width");
        type.name = take_name(in);
        for (std::uint32_t left = in.count(12); left != 0 && in; --left) {
            const std::string_view name = take_name(in);
            type.enumerators.emplace(type.enumerators_as_listed.emplace_back(name, in.fixed<std::int64_t>()).second,
                                     name);
        }
    } else if (has_elements(type.kind)) {
        type.element = take_index();
        if (type.kind == type_kind::array)
            type.length = in.fixed<std::uint32_t>();
        else
            type.size = type.kind == type_kind::optional ? 1 : 4;
    } else if (type.kind == type_kind::structure || type.kind == type_kind::variant) {
        if (type.kind == type_kind::variant) type.size = 4;
        type.name = take_name(in);
        const std::uint32_t count = in.count(8);
        in.expect(count <= most_fields, "a structure has more than 1024 fields");
        std::vector<std::string_view> names;
        while (names.size() != count && in) {
            names.push_back(take_name(in));
            type.fields.push_back({names.back(), take_index()});
        }
        std::sort(names.begin(), names.end());
        in.expect(std::adjacent_find(names.begin(), names.end()) == names.end(), "two fields have one name");
    } else {
        in.expect(type.kind == type_kind::string, "a type is of an unknown kind");
        type.size = 4;
    }
}

// A structure or array that holds itself, with nothing of variable size between, ends at the limit on depth.
void type_table::measure(saved_type& type, byte_reader& in, unsigned depth) noexcept {
    if (type.size != 0 || !in.expect(depth != deepest_value, too_deep)) return;
    std::uint64_t size = 0;
    type.fixed = true;
    type.height = 1;
    const auto hold = [&](std::uint32_t index, std::uint64_t count) {
        saved_type& part = types_[index];
        if (in) measure(part, in, depth + 1);
        size += part.size * count;
        in.expect(size <= largest_value, "a type is larger than 4 GiB");
        type.fixed = type.fixed && part.fixed;
        type.height = std::max(type.height, part.height + 1);
    };
    if (type.kind == type_kind::array) hold(type.element, type.length);
    for (const saved_field& field : type.fields) hold(field.type, 1);
    type.size = std::max<std::uint64_t>(size, 1);
}

void type_table::read(byte_reader& in, std::uint32_t version) {
    const std::uint32_t count = in.count(1);
    if (!in.expect(count <= most_types, "there are more than 65,536 types")) return;
    types_.resize(count);
    for (saved_type& type : types_)
        if (in) read_entry(type, in, version);
    for (const saved_type& type : types_)
        if (in && type.kind == type_kind::map)
            in.expect(types_[type.element].kind == type_kind::structure && types_[type.element].fields.size() == 2,
                      "the element of a map is not a key and a value");
    for (saved_type& type : types_)
        if (in) measure(type, in, 0);
}

std::uint32_t type_table::take_count(const saved_type& type, byte_reader& in) const noexcept {
    if (type.kind == type_kind::array) {
        if (type.length == 0) in.take(1);
        return type.length;
    }
    if (type.kind != type_kind::optional) return in.count(types_[type.element].size);
    const auto present = in.fixed<std::uint8_t>();
    return in.expect(present <= 1, "an optional is neither empty nor set") ? present : 0;
}

TAKT_DETAIL_INLINE void type_table::skip(const saved_type& type, byte_reader& in, unsigned depth) const noexcept {
    if (type.kind == type_kind::string)
        in.text();
    else if (in.expect(depth + (type.fixed ? type.height : 1) <= deepest_value, too_deep))
        type.fixed ? void(in.take(type.size)) : skip_parts(type, in, depth);
}

void type_table::skip_parts(const saved_type& type, byte_reader& in, unsigned depth) const noexcept {
    if (type.kind == type_kind::structure) {
        for (const saved_field& field : type.fields)
            if (in) skip(types_[field.type], in, depth + 1);
    } else if (type.kind == type_kind::variant) {
        const auto index = in.fixed<std::uint32_t>();
        if (in && in.expect(index < type.fields.size(), "a variant holds an alternative that it does not have"))
            skip(types_[type.fields[index].type], in, depth + 1);
    } else {
        const saved_type& element = types_[type.element];
        std::uint32_t left = take_count(type, in);
        if (element.fixed && left > 1) in.take((std::exchange(left, 1) - 1) * element.size);
        for (; left != 0 && in; --left) skip(element, in, depth + 1);
    }
}

std::string_view type_table::take(std::uint32_t type, byte_reader& in) const noexcept {
    const char* start = in.rest().data();
    skip(types_[type], in, 0);
    return {start, static_cast<std::size_t>(in.rest().data() - start)};
}

std::string type_table::name_of(std::uint32_t type) const {
    std::string front;
    std::string back;
    // A vector may be its own element.
    for (int levels = 0; has_elements(types_[type].kind) && levels != 8; ++levels, type = types_[type].element) {
        const saved_type& run = types_[type];
        front += kind_name(run.kind, 0) + '<';
        back.insert(0, run.kind == type_kind::array ? "," + std::to_string(run.length) + ">" : ">");
    }
    const saved_type& inner = types_[type];
    if (is_leaf(inner.kind) || inner.kind == type_kind::string)
        return front + kind_name(inner.kind, static_cast<std::size_t>(inner.size)) + back;
    return front + std::string(inner.name.empty() ? "..." : inner.name) + back;
}

} // namespace takt::detail::saves
