#include "definition.hpp"

#include "holder_types.hpp"

#include <takt/base/detail/text.hpp>
#include <takt/base/detail/values/value.hpp>

#include <algorithm>
#include <charconv>
#include <set>

namespace takt::detail {
namespace {

constexpr std::size_t longest_defined_name = 256;
constexpr std::size_t most_defined_fields = 1024;
constexpr unsigned deepest_type_text = 16;

const type_info* built_in(std::string_view name) {
    for (const type_info* type : {&type_of<bool>(), &type_of<std::int8_t>(), &type_of<std::int16_t>(),
                                  &type_of<std::int32_t>(), &type_of<std::int64_t>(), &type_of<std::uint8_t>(),
                                  &type_of<std::uint16_t>(), &type_of<std::uint32_t>(), &type_of<std::uint64_t>(),
                                  &type_of<float>(), &type_of<double>(), &type_of<entity>(), &type_of<std::string>()})
        if (kind_name(type->kind, type->size) == name) return type;
    return nullptr;
}

std::string_view trimmed(std::string_view text) noexcept {
    while (text.starts_with(' ')) text.remove_prefix(1);
    while (text.ends_with(' ')) text.remove_suffix(1);
    return text;
}

/// Empty, or why `name` is none. `marks` may stand between its letters.
std::string name_fault(std::string_view name, std::string_view marks) {
    const auto is_letter = [](char c) { return c == '_' || ((c | ' ') >= 'a' && (c | ' ') <= 'z'); };
    if (name.size() > longest_defined_name) return "a name has at most 256 bytes";
    if (!name.empty() && is_letter(name.front()) && marks.find(name.back()) == std::string_view::npos &&
        std::ranges::all_of(name, [&](char c) {
            return is_letter(c) || (c >= '0' && c <= '9') || marks.find(c) != std::string_view::npos;
        }))
        return {};
    return in_quotes(name) + " is not a name: start with a letter or '_', and go on with those" +
           (marks.empty() ? " and digits" : ", digits, '.' and '::'");
}

template <class Item>
std::string names_fault(const std::vector<Item>& items) {
    std::set<std::string_view> seen;
    for (const Item& each : items) {
        if (std::string fault = name_fault(each.name, {}); !fault.empty()) return fault;
        if (!seen.insert(each.name).second) return in_quotes(each.name) + " is given twice";
    }
    return {};
}

std::string enum_fault(const type_definition& definition) {
    if (!definition.fields.empty()) return "a type has fields or enumerators, not both";
    if (definition.enumerators.size() > most_enumerators) return "an enum has at most 4,096 enumerators";
    const type_info* const number = built_in(definition.underlying);
    if (number == nullptr || (number->kind != type_kind::signed_integer && number->kind != type_kind::unsigned_integer))
        return "an enum's underlying type is an integer such as \"u8\", not " + in_quotes(definition.underlying);
    for (const enumerator_definition& each : definition.enumerators)
        if (integer_at(number->kind, number->size, &each.value) != each.value)
            return "the value of " + in_quotes(each.name) + " does not fit in " + definition.underlying;
    return names_fault(definition.enumerators);
}

std::string definition_fault(const type_definition& definition) {
    if (std::string fault = name_fault(definition.name, ".:"); !fault.empty()) return fault;
    if (built_in(definition.name) != nullptr || definition.name.starts_with("takt.") ||
        definition.name.starts_with("std::"))
        return "this name is Takt's own";
    if (static_cast<unsigned>(definition.traits) >= 2 * static_cast<unsigned>(trait::many_targets))
        return "there is no such trait";
    if (!definition.enumerators.empty()) return enum_fault(definition);
    if (definition.fields.size() > most_defined_fields) return "a type has at most 1,024 fields";
    return names_fault(definition.fields);
}

class type_maker {
public:
    explicit type_maker(const world& known) : known_(known), made_{std::make_shared<type_set>(), {}} {}

    result<defined_types> run(std::span<const type_definition> definitions) {
        std::vector<made_type*> types;
        for (const type_definition& each : definitions) {
            std::string fault = definition_fault(each);
            if (fault.empty() && made_.by_name.contains(each.name)) fault = "it is defined twice";
            if (!fault.empty())
                return error{{}, name_fault(each.name, ".:").empty() ? each.name : "", std::move(fault)};
            types.push_back(&add_named(each));
        }
        for (std::size_t i = 0; i != types.size(); ++i)
            for (const field_definition& field : definitions[i].fields) {
                const type_info* const type = parse(field.type, 0);
                if (type == nullptr) return error{{}, definitions[i].name + '.' + field.name, problem_};
                types[i]->parts.push_back({field.name, type, field.value, field.was});
            }
        if (std::string problem = made_.owner->finish(largest_defined_size); !problem.empty())
            return error{{}, {}, std::move(problem)};
        return made_;
    }

private:
    made_type& add_named(const type_definition& definition) {
        const type_info* const number = definition.enumerators.empty() ? nullptr : built_in(definition.underlying);
        made_type& type = number != nullptr
                              ? made_.owner->add(number->kind, made_storage::scalar, definition.name)
                              : made_.owner->add(type_kind::structure, made_storage::fields, definition.name);
        type.defined = true;
        type.info.size = number != nullptr ? number->size : 0;
        type.info.traits = definition.traits;
        type.enumerators = definition.enumerators;
        made_.by_name.emplace(definition.name, &type.info);
        return type;
    }

    const type_info* refuse(std::string cause) {
        problem_ = std::move(cause);
        return nullptr;
    }

    const type_info* parse(std::string_view text, unsigned depth) {
        text = trimmed(text);
        if (depth == deepest_type_text) return refuse("the type is nested more than 16 levels deep");
        if (const type_info* type = built_in(text)) return type;
        if (const auto own = made_.by_name.find(text); own != made_.by_name.end()) return own->second;
        const std::size_t open = text.find('<');
        const std::string_view head = trimmed(text.substr(0, open));
        if (open == std::string_view::npos || !text.ends_with('>')) return look_up(text);
        const std::string_view inside = text.substr(open + 1, text.size() - open - 2);
        if (head == "array") return parse_array(inside, depth);
        if (head != "vector" && head != "optional" && text != "std::vector<bool>") return look_up(text);
        const type_info* const element = parse(inside, depth + 1);
        if (element == nullptr) return nullptr;
        if (head == "optional")
            return &made_.owner->add_list(type_kind::optional, made_storage::optional, *element).info;
        if (element->id.module != made_.owner.get()) return &add_holder(*made_.owner, holder::vector, *element);
        return &made_.owner->add_list(type_kind::vector, made_storage::vector, *element).info;
    }

    const type_info* parse_array(std::string_view inside, unsigned depth) {
        const std::size_t comma = inside.rfind(',');
        const std::string_view digits = comma != std::string_view::npos ? trimmed(inside.substr(comma + 1)) : "";
        std::uint32_t length = 0;
        if (std::from_chars(digits.data(), digits.data() + digits.size(), length).ptr !=
                digits.data() + digits.size() ||
            length == 0)
            return refuse("an array has a type and a length from 1, as in \"array<f32,3>\"");
        const type_info* const element = parse(inside.substr(0, comma), depth + 1);
        return element != nullptr ? &made_.owner->add_list(type_kind::array, made_storage::array, *element, length).info
                                  : nullptr;
    }

    const type_info* look_up(std::string_view name) {
        const type_info* const type = find_type(known_, name);
        if (type == nullptr)
            return refuse("there is no type " + in_quotes(name) +
                          ": use bool, i8 to i64, u8 to u64, f32, f64, entity, string, array<T,N>, vector<T>, "
                          "optional<T>, or a type that was defined or declared");
        if (std::string part = undescribed_part(*type); !part.empty()) return refuse(std::move(part));
        if (type->life.construct == nullptr || !type->life.copyable || type->id.role == link_role ||
            type->id.role == link_target_role)
            return refuse(in_quotes(name) + " cannot be a field, which has a default value and can be copied");
        return type;
    }

    const world& known_;
    defined_types made_;
    std::string problem_;
};

} // namespace

result<defined_types> make_types(std::span<const type_definition> definitions, const world& known) {
    return type_maker(known).run(definitions);
}

type_definition definition_of(const made_type& type) {
    type_definition definition{type.name, {}, type.info.traits, type.enumerators};
    if (!type.enumerators.empty()) definition.underlying = kind_name(type.info.kind, type.info.size);
    for (const made_part& field : type.parts)
        definition.fields.push_back({field.name, field.type->stable_name(), field.value, field.was});
    return definition;
}

} // namespace takt::detail
