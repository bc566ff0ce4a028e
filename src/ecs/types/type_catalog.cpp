#include "type_catalog.hpp"

#include "ecs/runtime/convert.hpp"

#include <takt/ecs/name.hpp>

namespace takt {
namespace detail {
namespace {

bool is_defined(const type_info& type) noexcept { return type.id.made != nullptr && type.id.made->defined; }

/// Calls `visit(name, part)` for the types that can be found by name once a world has met `type`. Of Takt's own
/// structs and the containers, those are only the ones that are `stored`.
template <class Visit>
void for_each_named(const type_info& type, bool stored, Visit visit) {
    for_each_type_in(type, [&](const type_info& part) {
        std::string name = part.stable_name();
        const bool has_own_name =
            !name.empty() && *part.id.name != '\0' && !part.id.name_may_repeat && !name.starts_with("takt.");
        if (has_own_name || (stored && &part == &type && !name.empty())) visit(std::move(name), part);
        return true;
    });
}

/// Calls `visit(type, stored)` for each type that a world has met, or always knows.
template <class Visit>
void for_each_in_use(const registry& world, Visit visit) {
    for (const column* values : world.types.columns())
        if (values->kind == column_kind::component) visit(values->type, true);
    for (const resource_slot* value : world.types.resources()) visit(value->type, value->kind == slot_kind::resource);
    visit(type_of<name>(), true);
    visit(type_of<child_of>(), true);
}

types_by_name names_in_use(const registry& world) {
    types_by_name names;
    for_each_in_use(world, [&](const type_info& type, bool stored) {
        for_each_named(type, stored,
                       [&](std::string name, const type_info& part) { names.emplace(std::move(name), &part); });
    });
    return names;
}

} // namespace

type_catalog::type_catalog(registry& world) : world_(world) {
    for_each_in_use(world, [&](const type_info& type, bool stored) { meet(type, stored); });
}

// Two C++ types of one name may lie inside others, as they always could, and so may two from a save.
std::string type_catalog::clash_of(const type_info& type, bool stored) const {
    std::string clash;
    if (met_.contains({&type, stored})) return clash;
    for_each_named(type, stored, [&](const std::string& name, const type_info& part) {
        const auto found = names_.find(name);
        if (!clash.empty() || found == names_.end() || found->second == &part) return;
        const type_info& known = *found->second;
        if (!is_defined(known) && !is_defined(part)) return;
        if (successors_.contains(&part))
            clash = '\'' + name + "' has been redefined: find the type again by its name";
        else if (!type_difference(known, part, stored && &part == &type ? likeness::memory : likeness::fields).empty())
            clash = name_clash(known, part);
    });
    return clash;
}

void type_catalog::keep(const type_info& type) {
    world_.shared_memory->types.keep(type);
    if (type.id.made == nullptr) return;
    world_.has_made_types = true;
    world_.nothing->slow_edits = true; // so that removing a type without a column looks for a clash
}

void type_catalog::meet(const type_info& type, bool stored) {
    if (met_.contains({&type, stored})) return;
    if (const std::string clash = clash_of(type, stored); !clash.empty()) fail(clash);
    keep(type);
    for_each_named(type, stored, [&](std::string name, const type_info& part) {
        if (part.id.made == nullptr) compiled_.insert(name);
        if (stored && &part == &type) stored_.insert(name);
        names_.emplace(std::move(name), &part);
    });
    met_.emplace(&type, stored);
}

std::vector<const type_info*> type_catalog::announced() const {
    std::vector<const type_info*> types;
    for (const auto& [name, type] : names_)
        if (is_defined(*type) || stored_.contains(name)) types.push_back(type);
    return types;
}

// Another world may have a type of its own for an earlier definition.
const type_info* type_catalog::successor_of(const type_info& type) const {
    if (type.id.made == nullptr || successors_.empty()) return nullptr;
    if (const auto next = successors_.find(&type); next != successors_.end()) return next->second;
    const auto named = names_.find(made_of(type)->name);
    if (named != names_.end() && named->second == &type) return nullptr;
    if (met_.contains({&type, true}) || clash_of(type, true).empty()) return nullptr;
    const type_info* latest = nullptr;
    for (const auto& [old, next] : successors_)
        if (same_type(*old, type) && (latest == nullptr || steps_from(*next) < steps_from(*latest))) latest = next;
    return latest;
}

std::size_t type_catalog::steps_from(const type_info& type) const {
    std::size_t steps = 0;
    for (auto next = successors_.find(&type); next != successors_.end(); next = successors_.find(next->second)) ++steps;
    return steps;
}

const type_info& type_catalog::current(const type_info& type) const {
    const type_info* now = &type;
    while (const type_info* next = successor_of(*now)) now = next;
    return *now;
}

const type_info& type_catalog::last_successor(const type_info& type) const noexcept {
    const type_info* now = &type;
    for (auto next = successors_.find(now); next != successors_.end(); next = successors_.find(now)) now = next->second;
    return *now;
}

void type_catalog::construct_current(void* at, const_value from) const {
    std::optional<temporary_value> steps[2];
    const type_info* next = successor_of(*from.type);
    if (next == nullptr) return copy_construct(*from.type, at, from.address);
    for (unsigned turn = 0; const type_info* after = successor_of(*next); next = after, turn ^= 1) {
        const mutable_value step =
            steps[turn].emplace(*next).make([&](void* room) { construct_converted({next, room}, from); });
        from = {step.type, step.address};
    }
    construct_converted({next, at}, from);
}

type_catalog::update::update(type_catalog& catalog, const types_by_name& defined, const type_successors& changes)
    : catalog_(catalog), names_(defined), successors_(changes) {
    for (const auto& [name, type] : defined) catalog.keep(*type);
    for (const auto& [name, type] : catalog.names_)
        if (const auto next = changes.find(type); next != changes.end()) names_.emplace(name, next->second);
}

void type_catalog::update::commit() noexcept {
    for (const auto& [name, type] : names_) catalog_.names_.erase(name);
    catalog_.names_.merge(names_);
    if (successors_.empty()) return;
    catalog_.successors_.merge(successors_);
    catalog_.met_.clear();
    catalog_.holders.clear();
}

} // namespace detail

// A definition comes before a C++ type of its name, so that its defaults hold whether or not that has been used.
const type_info* find_type(const world& in, std::string_view name) {
    const detail::registry& self = detail::registry_of(in);
    const type_info* const in_use = self.types.type_in_use(name);
    const detail::type_catalog* const catalog = self.types.find_catalog();
    if (catalog == nullptr && in_use != nullptr) return in_use;
    const auto find_in = [&](const detail::types_by_name& names) {
        const auto found = names.find(name);
        return found != names.end() && (in_use == nullptr || detail::is_defined(*found->second)) ? found->second
                                                                                                 : in_use;
    };
    return catalog != nullptr ? find_in(catalog->names()) : find_in(detail::names_in_use(self));
}

std::vector<const type_info*> list_types(const world& in) {
    const detail::registry& self = detail::registry_of(in);
    const detail::type_catalog* const catalog = self.types.find_catalog();
    std::vector<const type_info*> types;
    for (const auto& [name, type] : catalog != nullptr ? catalog->names() : detail::names_in_use(self))
        types.push_back(self.types.type_in_use(name) != nullptr ? find_type(in, name) : type);
    return types;
}

} // namespace takt
