#include "type_directory.hpp"

#include "base/values/type_match.hpp"
#include "ecs/registry.hpp"
#include "type_catalog.hpp"

namespace takt::detail {
namespace {

// A type's resource slots need keys of their own, beside that of its column.
const void* key_of(const type_info& type, slot_kind kind) noexcept {
    return reinterpret_cast<const char*>(&type) + 1 + static_cast<int>(kind);
}

bool is_transient(const type_info& type) noexcept { return has_trait(type.traits, trait::transient); }

/// Whether `type` yields its name to `holder`, which is another type that has it already.
bool goes_without_name(const type_info& type, const type_info& holder) {
    return !same_type(holder, type) && (has_loose_name(type) || has_loose_name(holder));
}

} // namespace

type_directory::type_directory(registry& world)
    : keys(world, world.memory()), world_(world), columns_(&world.memory()), resources_(&world.memory()),
      transient_(&world.memory()), components_by_name_(&world.memory()), marks_by_name_(&world.memory()),
      slots_by_name_(&world.memory()) {}

type_directory::~type_directory() {
    for (resource_slot* each : resources_) resource_delete<resource_slot>{&world_.memory()}(each);
    while (!columns_.empty()) drop_last_column();
}

column& type_directory::add_column(const type_info& type, column_kind kind, bool state, const system_key& key) {
    const auto number = static_cast<std::uint32_t>(columns_.size());
    world_.columns_on.reserve(world_.capacity / page_slots, number + std::size_t{1});
    make_room(columns_);
    return *columns_.emplace_back(
        make_owned<column>(world_.memory(), world_, number, type, kind, state, key).release());
}

void type_directory::drop_last_column() noexcept {
    resource_delete<column>{&world_.memory()}(columns_.back());
    columns_.pop_back();
}

void type_directory::note_module(const type_info& type) noexcept {
    if (first_module_ == nullptr) first_module_ = type.id.module;
    several_modules_ = several_modules_ || type.id.module != first_module_;
}

bool type_directory::may_have_alias(const type_info& type) const noexcept {
    return type.id.name != nullptr && (several_modules_ || type.id.module != first_module_);
}

type_catalog& type_directory::catalog() {
    if (!catalog_) catalog_ = make_owned<type_catalog>(world_.memory(), world_);
    return *catalog_;
}

void type_directory::meet(const type_info& type, bool stored) {
    if (catalog_ || type.id.made != nullptr) catalog().meet(type, stored);
}

// The address of a type that may end before the world could come to be that of another.
template <class Found>
Found* type_directory::remember(const type_info& type, const void* key, std::uint32_t bucket,
                                Found* found) const noexcept {
    return world_.shared_memory->types.keeps(type) ? aliases_.remember(key, bucket, found) : found;
}

void type_directory::forget_keys(const void* place) noexcept {
    keys.remove(place);
    aliases_.clear();
    several_modules_ = true;
}

const type_info* type_directory::type_in_use(std::string_view name) const noexcept {
    if (const auto named = components_by_name_.find(name); named != components_by_name_.end())
        return &named->second->type;
    const auto named = slots_by_name_.find({slot_kind::resource, name});
    return named != slots_by_name_.end() ? &named->second->type : nullptr;
}

std::string type_directory::clash_of(const type_info& type) const {
    if (keys.find(&type, type.id.bucket) != nullptr ||
        keys.find(key_of(type, slot_kind::resource), type.id.bucket + 1) != nullptr)
        return {};
    if (std::string clash = catalog_ ? catalog_->clash_of(type, true) : std::string(); !clash.empty()) return clash;
    const type_info* const holder = type_in_use(type.stable_name());
    return holder == nullptr || same_type(*holder, type) || goes_without_name(type, *holder)
               ? std::string()
               : name_clash(*holder, type);
}

bool type_directory::is_shadowed(const type_info& type) const noexcept {
    if (!catalog_ || type.id.name == nullptr || type.id.made != nullptr) return false;
    const auto named = catalog_->names().find(std::string_view(type.id.name));
    return named != catalog_->names().end() && named->second->id.made != nullptr && find_column(type) == nullptr &&
           find_slot(type, slot_kind::resource) == nullptr && !clash_of(type).empty();
}

column* type_directory::find_column(const type_info& type) const noexcept {
    if (void* known = keys.find(&type, type.id.bucket)) return static_cast<column*>(static_cast<page_table*>(known));
    if (!may_have_alias(type)) return nullptr;
    if (void* known = aliases_.find(&type, type.id.bucket)) return static_cast<column*>(known);
    for (const auto& [name, candidate] : components_by_name_)
        if (same_type(candidate->type, type)) return remember(type, &type, type.id.bucket, candidate);
    return nullptr;
}

column& type_directory::column_for(const type_info& type) {
    if (void* known = keys.find(&type, type.id.bucket)) return *static_cast<column*>(static_cast<page_table*>(known));
    meet(type, true);
    column* found = nullptr;
    if (const auto named = components_by_name_.find(type.stable_name());
        named != components_by_name_.end() && !goes_without_name(type, named->second->type)) {
        found = named->second;
        if (!same_type(found->type, type)) refuse_same_name(found->type, type);
    } else {
        make_room(transient_);
        note_module(type);
        found = &add_column(type, column_kind::component, !is_transient(type));
        scope_guard undo{[&] {
            components_by_name_.erase(found->name);
            drop_last_column();
        }};
        if (!found->name.empty()) components_by_name_.emplace(found->name, found);
        attach_role(world_, *found);
        undo.dismiss();
        if (!found->state) transient_.push_back(found);
    }
    keys.add(&type, type.id.bucket, static_cast<page_table*>(found));
    return *found;
}

std::string type_directory::name_for_component(const type_info& type) const {
    std::string name = type.stable_name();
    return components_by_name_.contains(name) ? std::string() : name;
}

column* type_directory::find_marks(const system_key& key) const {
    const auto known = marks_by_name_.find(key.text());
    return known != marks_by_name_.end() ? known->second : nullptr;
}

column& type_directory::marks_for(const system_key& key, bool state) {
    if (column* known = find_marks(key)) return *known;
    column& made = add_column(type_of<bit_only>(), column_kind::marks, state, key);
    scope_guard undo{[&] { drop_last_column(); }};
    marks_by_name_.emplace(made.name, &made);
    undo.dismiss();
    return made;
}

resource_slot& type_directory::add_slot(const type_info& type, slot_kind kind, std::string_view name,
                                        const system_key& key, bool state) {
    if (const auto named = slots_by_name_.find({kind, name}); named != slots_by_name_.end()) {
        if (same_type(named->second->type, type)) return *named->second;
        if (kind != slot_kind::named) refuse_same_name(named->second->type, type);
        fail("'" + std::string(name) + "' holds a " + named->second->type.display_name() + ", not a " +
             type.display_name());
    }
    make_room(resources_);
    if (kind != slot_kind::named) note_module(type);
    auto made = make_owned<resource_slot>(world_.memory(), world_.memory(), type, kind, name, key,
                                          state && !is_transient(type), static_cast<std::uint32_t>(resources_.size()));
    if (!name.empty()) slots_by_name_.emplace(std::pair{kind, std::string_view(made->name)}, made.get());
    return *resources_.emplace_back(made.release());
}

resource_slot& type_directory::slot_named(std::string_view name, const system_key& key, const type_info& type,
                                          bool state) {
    meet(type, false);
    return add_slot(type, slot_kind::named, name, key, state);
}

void type_directory::release_name(std::string_view name, const type_info& new_type) {
    const auto named = slots_by_name_.find({slot_kind::named, name});
    if (named == slots_by_name_.end() || !named->second->abandoned || same_type(named->second->type, new_type)) return;
    named->second->reset();
    named->second->state = false;
    slots_by_name_.erase(named);
}

resource_slot* type_directory::find_slot(const type_info& type, slot_kind kind) const noexcept {
    const void* const key = key_of(type, kind);
    if (void* known = keys.find(key, type.id.bucket + 1)) return static_cast<resource_slot*>(known);
    if (kind != slot_kind::named && !may_have_alias(type)) return nullptr;
    if (void* known = aliases_.find(key, type.id.bucket + 1)) return static_cast<resource_slot*>(known);
    for (resource_slot* candidate : resources_)
        if (candidate->kind == kind && same_type(candidate->type, type))
            return remember(type, key, type.id.bucket + 1, candidate);
    return nullptr;
}

resource_slot& type_directory::slot_for(const type_info& type, slot_kind kind) {
    if (void* known = keys.find(key_of(type, kind), type.id.bucket + 1)) return *static_cast<resource_slot*>(known);
    meet(type, kind == slot_kind::resource);
    resource_slot* found = find_slot(type, kind);
    if (found == nullptr) {
        std::string name = type.stable_name();
        const auto named = slots_by_name_.find({kind, name});
        if (named != slots_by_name_.end() && goes_without_name(type, named->second->type)) name.clear();
        found = &add_slot(type, kind, name, {}, kind == slot_kind::resource);
    }
    keys.add(key_of(type, kind), type.id.bucket + 1, found);
    return *found;
}

page_table* find_table(const store& world, const type_info& type) noexcept {
    column* found = registry_of(world).types.find_column(type);
    return found != nullptr ? found : world.nothing;
}

void refuse_clash(const store& world, const type_info& type) {
    const type_directory& types = registry_of(world).types;
    if (types.is_shadowed(type)) fail(types.clash_of(type));
}

value_slot* find_resource(const store& world, const type_info& type) noexcept {
    return registry_of(world).types.find_slot(type, slot_kind::resource);
}

} // namespace takt::detail
