#include <takt/base/precondition.hpp>
#include <takt/base/type_info.hpp>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <string_view>
#include <vector>

namespace takt {
namespace {

std::string compiler_spelling(const type_info& type) { return detail::spelling_in(type.id.signature()); }

std::string built_in_name(const type_info& type) {
    const std::string bits = std::to_string(type.size * 8);
    const std::string element = type.sequence != nullptr ? type.sequence->element().stable_name() : "";
    if (type.sequence != nullptr && element.empty()) return {};
    switch (type.kind) {
    case type_kind::boolean: return "bool";
    case type_kind::signed_integer: return "i" + bits;
    case type_kind::unsigned_integer: return "u" + bits;
    case type_kind::floating: return "f" + bits;
    case type_kind::entity: return "entity";
    case type_kind::string: return "string";
    case type_kind::array:
        return "array<" + element + "," + std::to_string(type.size / type.sequence->element().size) + ">";
    case type_kind::vector: return "vector<" + element + ">";
    case type_kind::optional: return "optional<" + element + ">";
    default: return {};
    }
}

using type_path = std::vector<const type_info*>;

// False if `type` was met before: a type may hold a vector of itself.
bool first_visit(type_path& seen, const type_info& type) {
    if (std::find(seen.begin(), seen.end(), &type) != seen.end()) return false;
    seen.push_back(&type);
    return true;
}

std::string find_undescribed(const type_info& type, const std::string& path, type_path& seen) {
    if (type.kind == type_kind::opaque) {
        const std::string name = compiler_spelling(type);
        return "type '" + name + "'" + (path.empty() ? "" : " (in " + path + ")") + " has no TAKT_DESCRIBE";
    }
    if (!first_visit(seen, type)) return {};
    const std::string here = path.empty() ? type.display_name() : path;
    if (type.sequence != nullptr) return find_undescribed(type.sequence->element(), here + "[]", seen);
    for (const field_info& field : type.fields)
        if (std::string found = find_undescribed(field.type(), here + "." + field.name, seen); !found.empty())
            return found;
    return {};
}

bool same_layout(const type_info& a, const type_info& b, type_path& seen) {
    if (a.kind != b.kind || a.size != b.size || a.alignment != b.alignment || a.traits != b.traits ||
        a.fields.size() != b.fields.size())
        return false;
    if (!first_visit(seen, a)) return true;
    if (a.sequence != nullptr) return same_layout(a.sequence->element(), b.sequence->element(), seen);
    return std::equal(a.fields.begin(), a.fields.end(), b.fields.begin(), [&](const auto& x, const auto& y) {
        return std::strcmp(x.name, y.name) == 0 && same_layout(x.type(), y.type(), seen);
    });
}

template <class Float>
bool is_nan(const void* at) noexcept {
    Float value;
    std::memcpy(&value, at, sizeof value);
    return std::isnan(value);
}

std::uint64_t mix(std::uint64_t hash, std::uint64_t word) noexcept {
    hash = (hash ^ word) * 0x9E37'79B9'7F4A'7C15U;
    return hash ^ hash >> 32;
}

std::uint64_t mix_value(std::uint64_t hash, const type_info& type, const void* value) noexcept {
    if (type.kind == type_kind::opaque) return hash;
    if (type.kind == type_kind::structure) {
        for (const field_info& field : type.fields) hash = mix_value(hash, field.type(), field.of(value));
        return hash;
    }
    if (const sequence_info* run = type.sequence) {
        const std::size_t count = run->size(value);
        const auto* first = static_cast<const std::byte*>(run->data(value));
        hash = mix(hash, count);
        for (std::size_t i = 0; i != count; ++i)
            hash = mix_value(hash, run->element(), first + i * run->element().size);
        return hash;
    }
    std::uint64_t word = ~std::uint64_t{0};
    if (type.kind != type_kind::floating || !(type.size == 4 ? is_nan<float>(value) : is_nan<double>(value)))
        std::memcpy(&word, value, type.size);
    return mix(hash, word);
}

} // namespace

std::string type_info::stable_name() const {
    if (id.name == nullptr) return {};
    if (*id.name == '\0') return built_in_name(*this);
    std::string_view written = id.name;
    if (written.front() == '(') written = written.substr(1, written.size() - 2);
    if (id.arguments.empty()) return std::string(written);

    std::string name(written.substr(0, written.find('<')));
    char separator = '<';
    for (const detail::name_argument& argument : id.arguments) {
        const std::string part = argument.type ? argument.type().stable_name() : std::to_string(argument.value);
        if (part.empty()) return {};
        name += separator;
        name += part;
        separator = ',';
    }
    return name + '>';
}

std::string type_info::display_name() const {
    std::string name = stable_name();
    return name.empty() ? compiler_spelling(*this) : name;
}

std::string detail::undescribed_part(const type_info& type) {
    type_path seen;
    return find_undescribed(type, "", seen);
}

bool detail::same_type(const type_info& a, const type_info& b) {
    if (&a == &b) return true;
    if (a.id.module == b.id.module || a.id.name == nullptr || b.id.name == nullptr ||
        std::strcmp(a.id.name, b.id.name) != 0)
        return false;
    const std::string name = a.stable_name();
    type_path seen;
    return !name.empty() && name == b.stable_name() && same_layout(a, b, seen);
}

std::string detail::spelling_in(std::string_view text) {
    if (const auto start = text.find("T = "); start != std::string_view::npos)
        return std::string(text.substr(start + 4, text.rfind(']') - start - 4));
    text.remove_prefix(text.find('<') + 1);
    return std::string(text.substr(0, text.rfind('>')));
}

void detail::refuse_same_name(const type_info& a, const type_info& b) {
    if (const std::string name = a.stable_name(); !name.empty() && name == b.stable_name())
        fail("two different types are described under the name '" + name +
             "': give one another name with TAKT_DESCRIBE_AS, or build all modules with the same definition");
}

bool detail::equal_values(const type_info& type, const void* a, const void* b) noexcept {
    if (type.kind == type_kind::opaque) return true;
    if (type.kind == type_kind::structure)
        return std::all_of(type.fields.begin(), type.fields.end(), [&](const field_info& field) {
            return equal_values(field.type(), field.of(a), field.of(b));
        });
    if (const sequence_info* run = type.sequence) {
        const std::size_t count = run->size(a);
        if (count != run->size(b)) return false;
        const type_info& element = run->element();
        const auto* left = static_cast<const std::byte*>(run->data(a));
        const auto* right = static_cast<const std::byte*>(run->data(b));
        for (std::size_t i = 0; i < count; ++i)
            if (!equal_values(element, left + i * element.size, right + i * element.size)) return false;
        return true;
    }
    if (std::memcmp(a, b, type.size) == 0) return true;
    if (type.kind != type_kind::floating) return false;
    return type.size == 4 ? is_nan<float>(a) && is_nan<float>(b) : is_nan<double>(a) && is_nan<double>(b);
}

std::uint64_t detail::hash_value(const type_info& type, const void* value) noexcept {
    return mix(mix_value(1, type, value), 0);
}

void detail::for_each_entity_field(const type_info& type, void* value, function_ref<void(entity&)> visit) {
    if (type.kind == type_kind::entity) return visit(*static_cast<entity*>(value));
    for (const field_info& field : type.fields) for_each_entity_field(field.type(), field.of(value), visit);
    if (type.sequence == nullptr) return;
    const type_info& element = type.sequence->element();
    if (element.kind != type_kind::entity && element.fields.empty() && element.sequence == nullptr) return;
    auto* first = static_cast<std::byte*>(type.sequence->data(value));
    for (std::size_t i = 0, n = type.sequence->size(value); i != n; ++i)
        for_each_entity_field(element, first + i * element.size, visit);
}

} // namespace takt
