#include "value_codec.hpp"

#include "checksum.hpp"
#include "flat_layout.hpp"
#include "type_table.hpp"

#include <algorithm>
#include <vector>

namespace takt::detail {
namespace saves {
namespace {

const type_info* without_default(const type_info& type, std::vector<const type_info*>& seen) {
    if (std::find(seen.begin(), seen.end(), &type) != seen.end()) return nullptr;
    seen.push_back(&type);
    if (const sequence_info* run = type.sequence)
        return type.kind != type_kind::array && run->resize == nullptr ? &run->element()
                                                                       : without_default(run->element(), seen);
    for (const field_info& field : type.fields)
        if (const type_info* found = without_default(field.type(), seen)) return found;
    return nullptr;
}

void encode_leaves(const type_info& type, const void* first, std::size_t count, std::string& out) {
    if (count == 0) return;
    const std::size_t start = out.size();
    out.append(static_cast<const char*>(first), count * type.size);
    if (type.kind == type_kind::floating)
        for (std::size_t i = 0; i != count; ++i) make_canonical(&out[start + i * type.size], type.size);
}

bool encode(const type_info& type, const void* value, std::string& out, unsigned depth) {
    if (is_leaf(type.kind)) {
        encode_leaves(type, value, 1, out);
        return true;
    }
    if (depth == deepest_value && type.kind != type_kind::string) return false;
    if (type.kind == type_kind::structure) {
        if (type.fields.empty()) out += '\0';
        return std::all_of(type.fields.begin(), type.fields.end(), [&](const field_info& field) {
            return encode(field.type(), field.of(value), out, depth + 1);
        });
    }
    const type_info& element = type.sequence->element();
    const std::size_t count = type.sequence->size(value);
    if (type.kind == type_kind::array ? count != array_length(type) : std::uint64_t{count} >> 32 != 0) return false;
    if (type.kind == type_kind::array && count == 0) out += '\0';
    if (type.kind == type_kind::optional)
        out += static_cast<char>(count);
    else if (type.kind != type_kind::array)
        put_count(out, count);

    const auto* first = static_cast<const std::byte*>(type.sequence->data(value));
    if (is_leaf(element.kind)) {
        encode_leaves(element, first, count, out);
        return true;
    }
    for (std::size_t i = 0; i != count; ++i)
        if (!encode(element, first + i * element.size, out, depth + 1)) return false;
    return true;
}

bool decode(const type_info& type, void* value, byte_cursor& in, unsigned depth) {
    if (is_leaf(type.kind)) {
        const std::string_view bytes = in.take(type.size);
        if (!in || !is_valid_leaf(type.kind, &bytes.front())) return false;
        std::memcpy(value, bytes.data(), type.size);
        return true;
    }
    if (depth == deepest_value && type.kind != type_kind::string) return false;
    if (type.kind == type_kind::structure) {
        if (type.fields.empty()) return in.number<std::uint8_t>() == 0 && in;
        return std::all_of(type.fields.begin(), type.fields.end(), [&](const field_info& field) {
            return decode(field.type(), field.of(value), in, depth + 1);
        });
    }
    const type_info& element = type.sequence->element();
    if (type.kind != type_kind::array) {
        const bool optional = type.kind == type_kind::optional;
        const std::size_t count = optional ? in.number<std::uint8_t>() : in.count(1);
        if (!in || (optional && count > 1)) return false;
        // Grown as elements prove to be there, or nested counts could each claim all the bytes that are left.
        const std::size_t step = is_leaf(element.kind) ? count : 1;
        type.sequence->resize(value, 0);
        for (std::size_t i = 0, made = 0; i != count; ++i) {
            if (i == made) type.sequence->resize(value, made = std::min(count, 2 * made + step));
            if (!decode(element, static_cast<std::byte*>(type.sequence->data(value)) + i * element.size, in, depth + 1))
                return false;
        }
        return true;
    }
    if (type.sequence->size(value) == 0) return in.number<std::uint8_t>() == 0 && in;
    for (std::size_t i = 0; i != type.sequence->size(value); ++i)
        if (!decode(element, static_cast<std::byte*>(type.sequence->data(value)) + i * element.size, in, depth + 1))
            return false;
    return true;
}

} // namespace
} // namespace saves

std::string codec_obstacle(const type_info& type) {
    if (std::string part = undescribed_part(type); !part.empty()) return part;
    std::vector<const type_info*> seen;
    const type_info* element = saves::without_default(type, seen);
    if (element == nullptr) return {};
    return "type '" + element->display_name() + "' (in " + type.display_name() + ") has no default constructor";
}

bool encode_value(const type_info& type, const void* value, std::string& out) {
    return saves::encode(type, value, out, 0);
}

bool decode_value(const type_info& type, void* value, std::string_view& bytes) {
    saves::byte_cursor in(bytes);
    if (!saves::decode(type, value, in, 0)) return false;
    bytes = in.rest();
    return true;
}

std::uint64_t layout_hash(const type_info& type) {
    saves::type_table_writer table;
    std::string bytes;
    saves::put(bytes, table.add(type));
    table.write(bytes);
    return saves::checksum(bytes);
}

} // namespace takt::detail
