#include "name_rules.hpp"
#include "value_loader.hpp"

// How a value_loader finds today's alternative of a variant or class hierarchy: by name, whatever its number.
namespace takt::detail::saves {
namespace {

/// Whether an alternative is named only after its form, so that a change of width or container changes the name.
bool is_named_by_form(const type_info& type) noexcept {
    return type.id.name == nullptr || *type.id.name == '\0' || type.id.name_may_repeat;
}

/// The number of the one alternative that is not `taken` and can stand for a saved number or container, or the size.
std::size_t successor_of(const saved_type& saved, const const_choice& today, const std::vector<bool>& taken,
                         function_ref<bool(const type_info&)> fits) {
    const value_form form = form_of(saved.kind);
    if (form != value_form::list && (form != value_form::scalar || !saved.enumerators.empty())) return today.size();
    std::size_t found = today.size();
    for (std::size_t i = 0; i != today.size(); ++i) {
        const type_info& type = today.alternative_type(i);
        if (taken[i] || form_of(type.kind) != form || !is_named_by_form(type) || !fits(type)) continue;
        if (found != today.size()) return today.size();
        found = i;
    }
    return found;
}

} // namespace

void value_loader::match_alternatives(conversion& how, const_choice today) {
    const saved_type& from = types_[how.from];
    std::vector<bool> taken(today.size());
    const auto by_name = [&](std::string_view name) {
        const std::size_t index = today.find(name_rules(rules_, version_).of_type(name)).value_or(today.size());
        if (index != today.size()) taken[index] = true;
        return index;
    };
    // The same elements in another container, or the same kind of number in another width.
    const auto by_likeness = [&](const saved_type& saved) {
        return successor_of(saved, today, taken, [&](const type_info& type) {
            if (!has_elements(saved.kind)) return type.kind == saved.kind;
            return const_list{type, nullptr}.element_type().stable_name() ==
                   name_rules(rules_, version_).of_type(types_.name_of(saved.element));
        });
    };
    const auto add_step = [&](std::uint32_t type, std::size_t index) {
        if (index == today.size()) index = by_likeness(types_[type]);
        if (index == today.size())
            index = successor_of(types_[type], today, taken, [](const type_info&) { return true; });
        how.fields.push_back(
            {index, index != today.size() ? &conversion_for(type, today.alternative_type(index)) : nullptr});
    };
    if (from.kind == type_kind::variant) {
        std::vector<std::size_t> indices;
        indices.reserve(from.fields.size());
        for (const saved_field& saved : from.fields) indices.push_back(by_name(saved.name));
        for (std::size_t i = 0; i != indices.size(); ++i)
            if (indices[i] == today.size()) indices[i] = by_likeness(types_[from.fields[i].type]);
        for (const std::size_t index : indices)
            if (index != today.size()) taken[index] = true;
        for (std::size_t i = 0; i != indices.size(); ++i) add_step(from.fields[i].type, indices[i]);
    } else if (const std::size_t whole = by_name(types_.name_of(how.from));
               whole != today.size() || from.kind != type_kind::optional) {
        add_step(how.from, whole);
    } else {
        add_step(from.element, by_name(types_.name_of(from.element)));
        how.fields.push_back({by_name("none"), nullptr});
    }
}

bool value_loader::convert_choice(conversion& how, byte_reader& in, mutable_choice to, unsigned depth) {
    const saved_type& from = types_[how.from];
    const type_kind kind = from.kind;
    std::size_t number = 0;
    if (kind == type_kind::variant)
        number = in.fixed<std::uint32_t>();
    else if (how.fields.size() == 2) // an optional: its element, or none
        number = in.fixed<std::uint8_t>() == 0 ? 1 : 0;
    const auto [index, inner] = how.fields[number];
    if (index == to.size() && kind != type_kind::variant) return mismatch(how);
    if (index == to.size())
        return misfit("holds the alternative '" + std::string(from.fields[number].name) + "', which is none of " +
                      to.names() + ": use save_schema::rename, or convert it with save_schema::migrate");
    if (!to.can_select(index)) return refuse(codec_obstacle(how.to));
    if (!charge(1, to.alternative_type(index).size)) return false;
    const mutable_value held = to.select(index);
    if (inner == nullptr || read(*inner, in, held.address, depth + 1)) return true;
    path_.insert(0, '.' + to.name(index));
    return false;
}

} // namespace takt::detail::saves
