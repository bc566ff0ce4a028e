#include "name_resolver.hpp"

#include "app/app_state.hpp"

#include <algorithm>

namespace takt::detail::saves {
namespace {

constexpr std::string_view delimiters = "<>,";

// Where `part` stands in `name` as the whole of it, a template or a template argument.
std::size_t find_whole(std::string_view name, std::string_view part, std::size_t from = 0) noexcept {
    const auto ends_a_name = [&](std::size_t at) {
        return at >= name.size() || delimiters.find(name[at]) != std::string_view::npos;
    };
    std::size_t at = name.find(part, from);
    while (at != std::string_view::npos && !((at == 0 || ends_a_name(at - 1)) && ends_a_name(at + part.size())))
        at = name.find(part, at + 1);
    return at;
}

// The relation of "takt.linked<owns>" or "takt.sources<owns>", or else the name itself.
std::string_view relation_in(std::string_view name) noexcept {
    for (const std::string_view front : {"takt.linked<", "takt.sources<"})
        if (name.starts_with(front) && name.ends_with('>'))
            return name.substr(front.size(), name.size() - front.size() - 1);
    return name;
}

std::string in_ticks(std::string_view name) { return "'" + std::string(name) + "'"; }

std::string unknown_system_state(std::string_view name) {
    return "holds " + in_ticks(name) +
           ", which no system has: add the systems before loading, or use save_schema::rename_system or drop";
}

} // namespace

name_resolver::name_resolver(world_view target, const schema_rules& rules, const save_file& file)
    : target_(target), rules_(rules), file_(file) {
    const auto know = [&](const type_info& type) {
        if (std::string name = type.stable_name(); !name.empty()) types_.emplace(std::move(name), &type);
    };
    for (const column* values : target.columns())
        if (values->kind == column_kind::component) know(values->type);
    for (const resource_slot* value : target.resources()) {
        if (value->kind == slot_kind::resource) know(value->type);
        if (value->kind == slot_kind::named && value->state)
            named_.emplace(value->name, meaning{&value->type, std::string(value->name), value->key});
    }
    for (const type_info* type : rules.types) know(*type);
    for (const type_info* type : {&type_of<name>(), &type_of<linked<child_of>>(), &type_of<link_sources<child_of>>()})
        know(*type);
    named_.emplace(timeline_slot, meaning{&type_of<timeline>(), std::string(timeline_slot)});
    named_.emplace(schedule_slot, meaning{&type_of<schedule_state>(), std::string(schedule_slot)});
}

bool name_resolver::dropped(std::string_view saved) const noexcept {
    return std::find(rules_.dropped.begin(), rules_.dropped.end(), saved) != rules_.dropped.end();
}

std::string name_resolver::renamed(std::string_view saved) const {
    std::string name(saved);
    for (const schema_rules::renaming& rule : rules_.type_names) {
        if (file_.schema_version >= rule.version) continue;
        for (std::size_t at = find_whole(name, rule.from); at != std::string::npos;
             at = find_whole(name, rule.from, at + rule.to.size()))
            name.replace(at, rule.from.size(), rule.to);
    }
    return name;
}

std::string name_resolver::of_system(std::string_view saved) const {
    if (dropped(saved)) return {};
    for (const schema_rules::renaming& rule : rules_.system_names)
        if (file_.schema_version < rule.version && saved == rule.from) saved = rule.to;
    return std::string(saved);
}

result<meaning> name_resolver::unknown(std::string cause) const {
    if (rules_.drop_unknown) return meaning{};
    return error{{}, {}, std::move(cause)};
}

result<meaning> name_resolver::of_type(std::string_view saved, const char* role) const {
    if (dropped(saved) || dropped(relation_in(saved))) return meaning{};
    std::string name = renamed(saved);
    const auto found = types_.find(name);
    if (found == types_.end() && relation_in(name) != name)
        return unknown("holds the unknown relation " + in_ticks(relation_in(name)) +
                       ": use save_schema::relations, rename or drop");
    if (found == types_.end())
        return unknown(std::string("holds the unknown ") + role + " " + in_ticks(name) +
                       ": use save_schema::types, rename or drop");
    if (has_trait(found->second->traits, trait::transient)) return meaning{};
    return meaning{found->second, std::move(name)};
}

result<meaning> name_resolver::of_marks(std::string_view saved) const {
    for (const system_key& key : system_key::of_marks(saved)) {
        const std::string system = of_system(key.system);
        if (system.empty() || dropped(saved)) return meaning{};
        result<meaning> component = of_type(key.subject, "component");
        if (component && component->type == nullptr) return component;
        if (!component) break;
        const column* marks = target_.find_marks({key.part, system, component->name});
        if (marks != nullptr && marks->state) return meaning{component->type, std::string(marks->name), marks->key};
    }
    return unknown(unknown_system_state(saved));
}

result<meaning> name_resolver::of_named(const saved_part& part) const {
    if (dropped(part.name)) return meaning{};
    std::string name(part.name);
    if (const std::optional<system_key> key = system_key::of_slot(part.name)) {
        const std::string system = of_system(key->system);
        if (system.empty()) return meaning{};
        name = system_key{key->part, system, {}, key->ordinal}.text();
    }
    const auto found = named_.find(name);
    if (found == named_.end()) return unknown(unknown_system_state(name));

    // A system's values are named by position. Without this, events of one type would load as defaults of another.
    const saved_type& saved = file_.types[part.type];
    const std::string today = found->second.type->stable_name();
    if (saved.kind == type_kind::structure && found->second.type->kind == saved.kind && renamed(saved.name) != today)
        return unknown("holds a " + in_ticks(saved.name) + " in " + in_ticks(name) + ", which is now a " +
                       in_ticks(today) + ": use save_schema::rename or drop");
    return found->second;
}

result<meaning> name_resolver::of_part(const saved_part& part) const {
    switch (part.kind) {
    case part_kind::component: return of_type(part.name, "component");
    case part_kind::resource: return of_type(part.name, "resource");
    case part_kind::marks: return of_marks(part.name);
    default: return of_named(part);
    }
}

} // namespace takt::detail::saves
