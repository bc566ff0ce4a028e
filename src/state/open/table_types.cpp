#include "table_types.hpp"

#include "state/load/name_rules.hpp"

#include "ecs/reflect/scalar_parse.hpp"
#include <takt/ecs/name.hpp>

#include <algorithm>

namespace takt::detail::saves {
namespace {

// A larger value gets memory of its own, so that an empty optional claims little. So does one that may hold itself.
constexpr std::uint64_t largest_inline_optional = 1024;

/// The inverse of `unit_text`.
std::optional<unit_info> unit_in(std::string_view text) {
    const auto take = [&](char end) {
        const std::string_view word = text.substr(0, text.find(end));
        text.remove_prefix(std::min(word.size() + 1, text.size()));
        return word;
    };
    unit_info unit{};
    if (!parse_scalar(type_of<double>(), take('/'), &unit.numerator) ||
        !parse_scalar(type_of<double>(), take(' '), &unit.denominator))
        return std::nullopt;
    while (!text.empty()) {
        const std::string_view factor = take(' ');
        const std::size_t caret = std::min(factor.find('^'), factor.size());
        const auto* const symbol = std::ranges::find(unit_symbols, factor.substr(0, caret));
        if (symbol == std::end(unit_symbols) ||
            !parse_scalar(type_of<std::int8_t>(), caret != factor.size() ? factor.substr(caret + 1) : "1",
                          &unit.powers[symbol - unit_symbols]))
            return std::nullopt;
    }
    return unit;
}

/// See `has_loose_name`, on which a hash depends.
bool is_loose(std::string_view name) noexcept {
    return name == "none" || name.find("std::") != std::string_view::npos ||
           name.find("takt.paged_vector<") != std::string_view::npos;
}

} // namespace

made_type& table_types::add_named(type_kind kind, made_storage storage, std::string_view name) {
    made_type& made = set_->add(kind, storage, std::string(name));
    made.info.id.name_may_repeat = is_loose(name);
    return made;
}

made_type* table_types::add_entry(const saved_type& saved) {
    if (saved.kind == type_kind::string || saved.kind == type_kind::entity) return nullptr;
    if (saved.kind == type_kind::structure) return &add_named(saved.kind, made_storage::fields, saved.name);
    if (saved.kind == type_kind::variant) return &add_named(saved.kind, made_storage::box, saved.name);
    if (is_leaf(saved.kind)) {
        made_type& number = set_->add(saved.kind, made_storage::scalar);
        number.info.size = static_cast<std::uint32_t>(saved.size);
        number.unit = unit_in(saved.name);
        for (const auto& [name, value] : saved.enumerators_as_listed)
            number.enumerators.push_back({std::string(name), value});
        return &number;
    }
    if (saved.kind == type_kind::array)
        return saved.length != 0 ? &set_->add(saved.kind, made_storage::array)
                                 : &set_->add(type_kind::list, made_storage::vector);
    const saved_type& element = file_.types[saved.element];
    const bool is_inline =
        saved.kind == type_kind::optional &&
        (element.kind == type_kind::string || (element.fixed && element.size <= largest_inline_optional));
    return &set_->add(saved.kind, is_inline ? made_storage::optional : made_storage::vector);
}

std::string table_types::make(std::size_t largest_size) {
    const type_table& table = file_.types;
    for (std::uint32_t i = 0; i != table.size(); ++i) {
        if (table[i].enumerators_as_listed.size() > most_enumerators) return "an enum has more than 4,096 enumerators";
        made_type* const made = made_.emplace_back(add_entry(table[i]));
        entries_.push_back(made != nullptr                      ? &made->info
                           : table[i].kind == type_kind::entity ? &type_of<entity>()
                                                                : &type_of<std::string>());
    }
    for (std::uint32_t i = 0; i != table.size(); ++i) {
        if (has_elements(table[i].kind)) {
            made_[i]->element = entries_[table[i].element];
            made_[i]->length = table[i].length;
        }
        for (const saved_field& field : table[i].fields)
            made_[i]->parts.push_back({std::string(field.name), entries_[field.type]});
    }
    return finish(largest_size);
}

// The table has no name for an enum or a container, and for a converted type only that of its stored form.
const type_info* table_types::named(std::uint32_t number, std::string_view name) {
    const type_info& type = entry(number);
    if (name.empty()) return nullptr;
    if (type.stable_name() == name) return &type;
    const type_info*& known = renamed_[{number, name}];
    if (known != nullptr) return known;
    const made_type* const original = made_[number];
    if (original == nullptr || type.kind == type_kind::structure || type.kind == type_kind::variant) {
        made_type& wrapper = add_named(type_kind::converted, made_storage::fields, name);
        wrapper.parts.push_back({{}, &type});
        return known = &wrapper.info;
    }
    made_type& copy = add_named(type.kind, original->storage, name);
    copy.info.size = type.size;
    copy.element = original->element;
    copy.length = original->length;
    copy.enumerators = original->enumerators;
    copy.unit = original->unit;
    return known = &copy.info;
}

const saved_part* table_types::find_component(std::string_view name) const noexcept {
    const auto key = [](const saved_part& part) { return std::pair(part.kind, part.name); };
    const auto found = std::ranges::lower_bound(file_.parts, std::pair(part_kind::component, name), {}, key);
    return found != file_.parts.end() && key(*found) == std::pair(part_kind::component, name) ? &*found : nullptr;
}

// With many targets, `linked<R>` is a struct of a vector of links, and the second field of a link is an `R`.
const type_info* table_types::relation(std::string_view name) {
    if (const auto known = relations_.find(name); known != relations_.end()) return known->second;
    const saved_part* const links = find_component("takt.linked<" + std::string(name) + '>');
    const saved_type* const node = links != nullptr ? &file_.types[links->type] : nullptr;
    if (node == nullptr || node->fields.empty() || file_.types[node->fields[0].type].kind != type_kind::vector)
        return relations_[name] = &add_named(type_kind::structure, made_storage::fields, name).info;
    const saved_type& link = file_.types[file_.types[node->fields[0].type].element];
    made_type* const data = link.fields.size() == 2 ? made_[link.fields[1].type] : nullptr;
    if (data == nullptr || data->info.kind != type_kind::structure || data->name != name) return nullptr;
    data->info.traits = trait::many_targets;
    return relations_[name] = &data->info;
}

const type_info* table_types::new_component(std::string_view name) {
    for (const type_info* own :
         {&type_of<takt::name>(), &type_of<linked<child_of>>(), &type_of<link_sources<child_of>>()})
        if (own->stable_name() == name) return own;
    if (const std::string_view of = relation_in(name); of != name) {
        const type_info* const tag = of.empty() ? nullptr : relation(of);
        if (tag == nullptr) return nullptr;
        return &add_holder(*set_, name.starts_with("takt.linked<") ? holder::linked : holder::sources, *tag);
    }
    if (const saved_part* part = find_component(name)) return named(part->type, name);
    return name.empty() ? nullptr : &add_named(type_kind::structure, made_storage::fields, name).info;
}

const type_info* table_types::component(std::string_view name) {
    const auto known = components_.find(name);
    return known != components_.end() ? known->second : components_[name] = new_component(name);
}

} // namespace takt::detail::saves
