#include <takt/base/detail/values/walk.hpp>

#include "type_match.hpp"

#include <takt/base/detail/number_at.hpp>

#include <cstring>
#include <vector>

namespace takt::detail {
namespace {

using seen_types = std::vector<const type_info*>;

// False if `type` was met before: a type may hold a vector of itself.
bool first_visit(seen_types& seen, const type_info& type) {
    if (std::find(seen.begin(), seen.end(), &type) != seen.end()) return false;
    seen.push_back(&type);
    return true;
}

struct inner_type {
    std::string step;  ///< In a path.
    const char* field; ///< Null unless it is that of a record.
    const type_info* type;
};

std::optional<inner_type> inner_type_at(const type_info& type, std::size_t index) {
    using found = std::optional<inner_type>;
    if (type.kind == type_kind::converted)
        return index == 0 ? found({"", nullptr, &type.conversion->stored()}) : found();
    const auto in_record = [&](const_record record) {
        if (index >= record.size()) return found();
        // The fields of a pair or tuple are in no description.
        return found({std::string(".") + record.name(index), type.id.name_may_repeat ? nullptr : record.name(index),
                      &record.field_type(index)});
    };
    const auto in_choice = [&](const_choice choice) {
        return index < choice.size() ? found({'.' + choice.name(index), nullptr, &choice.alternative_type(index)})
                                     : found();
    };
    return walk_type(type, cases{[&](const_list list) {
                                     return index == 0 ? found({"[]", nullptr, &list.element_type()}) : found();
                                 },
                                 in_record, in_choice, [](const_scalar) { return found(); },
                                 [](const_text) { return found(); }, [](const_opaque) { return found(); }});
}

std::string plain_alternative_name(const type_info& type) {
    if (std::string name = type.stable_name(); !name.empty()) return name;
    const std::string name = kind_name(type.kind, type.size);
    return name.empty() ? "value" : name;
}

std::optional<found_part> find_inside(const type_info& type, function_ref<bool(const type_info&)> wanted,
                                      seen_types& seen) {
    if (!first_visit(seen, type)) return std::nullopt;
    if (wanted(type)) return found_part{&type, {}};
    for (std::size_t i = 0; const std::optional<inner_type> inner = inner_type_at(type, i); ++i) {
        std::optional<found_part> found = find_inside(*inner->type, wanted, seen);
        if (!found) continue;
        found->path.insert(0, inner->step);
        if (found->owner == nullptr && inner->field != nullptr) {
            found->owner = &type;
            found->field = inner->field;
        }
        return found;
    }
    return std::nullopt;
}

bool same_layout(const type_info& a, const type_info& b, seen_types& seen) {
    if (a.kind != b.kind || a.size != b.size || a.alignment != b.alignment || a.traits != b.traits ||
        a.fields.size() != b.fields.size())
        return false;
    if (!first_visit(seen, a)) return true;
    for (std::size_t i = 0;; ++i) {
        const std::optional<inner_type> left = inner_type_at(a, i);
        const std::optional<inner_type> right = inner_type_at(b, i);
        if (!left || !right) return !left && !right;
        if (left->step != right->step || !same_layout(*left->type, *right->type, seen)) return false;
    }
}

template <class Signed>
std::int64_t widened(type_kind kind, const void* bytes) noexcept {
    if (kind == type_kind::signed_integer) return number_at<Signed>(bytes);
    return static_cast<std::int64_t>(number_at<std::make_unsigned_t<Signed>>(bytes));
}

} // namespace

std::string kind_name(type_kind kind, std::size_t size) {
    const auto with_bits = [&](char letter) { return letter + std::to_string(size * 8); };
    switch (kind) {
    case type_kind::boolean: return "bool";
    case type_kind::signed_integer: return with_bits('i');
    case type_kind::unsigned_integer: return with_bits('u');
    case type_kind::floating: return with_bits('f');
    case type_kind::entity: return "entity";
    case type_kind::string: return "string";
    case type_kind::array: return "array";
    case type_kind::vector: return "vector";
    case type_kind::optional: return "optional";
    case type_kind::list: return "list";
    case type_kind::set: return "set";
    case type_kind::map: return "map";
    case type_kind::variant: return "variant";
    case type_kind::opaque:
    case type_kind::converted:
    case type_kind::structure: break;
    }
    return {};
}

std::int64_t integer_at(type_kind kind, std::size_t size, const void* bytes) noexcept {
    return size == 1   ? widened<std::int8_t>(kind, bytes)
           : size == 2 ? widened<std::int16_t>(kind, bytes)
           : size == 4 ? widened<std::int32_t>(kind, bytes)
                       : widened<std::int64_t>(kind, bytes);
}

std::string alternative_name(const type_info& choice, std::size_t index) {
    const std::span<const alternative_info> all = choice.choice->alternatives;
    if (all[index].name != nullptr) return all[index].name;
    const std::string name = plain_alternative_name(all[index].type());
    std::size_t number = 1;
    for (const alternative_info& earlier : all.first(index))
        if (plain_alternative_name(earlier.type()) == name) ++number;
    return number == 1 ? name : name + '#' + std::to_string(number);
}

std::string found_part::subject() const {
    return "type '" + type->display_name() + "'" + (path.empty() ? "" : " (in " + path + ")");
}

std::optional<found_part> find_part(const type_info& type, function_ref<bool(const type_info&)> wanted) {
    seen_types seen;
    std::optional<found_part> found = find_inside(type, wanted, seen);
    if (found && !found->path.empty()) found->path.insert(0, type.display_name());
    return found;
}

bool same_type(const type_info& a, const type_info& b) {
    if (&a == &b) return true;
    if (a.id.made != nullptr || b.id.made != nullptr) return are_twins(a, b, likeness::memory);
    if (a.id.module == b.id.module || a.id.name == nullptr || b.id.name == nullptr ||
        std::strcmp(a.id.name, b.id.name) != 0)
        return false;
    const std::string name = a.stable_name();
    if (name.empty() || name != b.stable_name()) return false;
    // Only the compiler's spelling tells a map from one with another order.
    if (has_loose_name(a) && spelling_in(a.id.signature()) != spelling_in(b.id.signature())) return false;
    seen_types seen;
    return same_layout(a, b, seen);
}

} // namespace takt::detail
