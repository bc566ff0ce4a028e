#include "ecs/edit/name_index.hpp"

#include "registry.hpp"
#include <takt/jobs/executor.hpp>

#include <algorithm>

namespace takt::detail {
namespace {

struct bit_only {};

// A type's resource slots need keys of their own, beside that of its column.
const void* key_of(const type_info& type, slot_kind kind) noexcept {
    return reinterpret_cast<const char*>(&type) + 1 + static_cast<int>(kind);
}

bool is_transient(const type_info& type) noexcept { return has_trait(type.traits, trait::transient); }

} // namespace

registry::registry(const world_options& options, world& handle)
    : shared_memory(world_memory::make(options.memory)), front(&handle),
      chunks(memory(), options.pool != nullptr ? options.pool->thread_count() : 1), ids(*this, options.id_limit) {
    pool = options.pool;
    index_.resize(64);
    buckets_.resize(64);
    index = index_.data();
    index_mask = index_.size() - 1;
    living = &add_column(type_of<bit_only>(), column_kind::living, "", true);
    nothing = &add_column(type_of<bit_only>(), column_kind::shadow, "", false);
    nothing->signature = 0;
}

registry::~registry() {
    // Destructors of components may still look at the world, so it stays whole until they have run.
    const guard_scope user_code({access_guard::kind::lifetime, this});
    names.reset();
    for (const auto& each : columns)
        if (!each->type.life.trivial) each->clear();
    for (std::size_t i = resources.size(); i != 0; --i) resources[i - 1]->reset();
    snapshots.reset();
}

registry* registry::create(const world_options& options, world& front) {
    void* place = options.memory.allocate(sizeof(registry), alignof(registry));
    scope_guard give_back{[&] { options.memory.deallocate(place, sizeof(registry), alignof(registry)); }};
    auto* made = ::new (place) registry(options, front);
    give_back.dismiss();
    return made;
}

void registry::destroy(registry* self) noexcept {
    const memory_ref upstream = self->shared_memory->upstream();
    self->~registry();
    upstream.deallocate(self, sizeof(registry), alignof(registry));
}

void* registry::find_key(const void* key, std::uint32_t bucket) const noexcept {
    std::size_t at = bucket & index_mask;
    while (index[at].key != key && index[at].key != nullptr) at = (at + 1) & index_mask;
    return index[at].found;
}

void registry::add_key(const void* key, std::uint32_t bucket, void* found) {
    const auto place = [this](entry item, std::uint32_t first) {
        std::size_t at = first & index_mask;
        while (index[at].key != nullptr) at = (at + 1) & index_mask;
        index[at] = item;
        buckets_[at] = first;
    };
    // Inline code looks at one entry only, so the table is kept sparse, and grown further to part two that collide.
    const bool collides = index[bucket & index_mask].key != nullptr && buckets_[bucket & index_mask] != bucket;
    if (++key_count_ * (collides ? 64 : 4) > index_.size()) {
        std::pmr::vector<entry> entries(2 * index_.size(), &memory());
        std::pmr::vector<std::uint32_t> buckets(entries.size(), &memory());
        index_.swap(entries);
        buckets_.swap(buckets);
        index = index_.data();
        index_mask = index_.size() - 1;
        for (std::size_t i = 0; i != entries.size(); ++i)
            if (entries[i].key != nullptr) place(entries[i], buckets[i]);
    }
    place({key, found}, bucket);
}

void registry::set_page_count(std::size_t page_count) {
    dying.resize(std::max(dying.size(), page_count));
    columns_on.reserve(page_count, columns.size());
}

void registry::watch(column& target) noexcept {
    note_layout();
    target.watched = true;
    any_watched = true;
}

void registry::check_uniformity() noexcept {
    living_column().for_each_page([&](std::uint32_t page) {
        const auto& spawned_with = ids.shape_at(pages[page].shape).columns;
        for (const std::uint32_t number : spawned_with)
            if (columns[number]->mask(page) != living_column().mask(page)) columns[number]->end_uniformity();
        for_each_column_on(page, [&](column& values) {
            if (!std::binary_search(spawned_with.begin(), spawned_with.end(), values.number)) values.end_uniformity();
        });
    });
}

column& registry::add_column(const type_info& type, column_kind kind, std::string_view name, bool state) {
    columns_on.reserve(capacity / page_slots, columns.size() + 1);
    make_room(columns);
    columns.push_back(make_owned<column>(memory(), *this, type, kind, name, state));
    return *columns.back();
}

column* registry::find_column(const type_info& type) const noexcept {
    if (void* known = find_key(&type, type.id.bucket)) return static_cast<column*>(static_cast<page_table*>(known));
    // Another shared library may have brought the same type.
    if (type.id.name == nullptr) return nullptr;
    if (void* known = aliases_.find(&type, type.id.bucket)) return static_cast<column*>(known);
    for (const auto& [name, candidate] : components_by_name_)
        if (same_type(candidate->type, type)) return aliases_.remember(&type, type.id.bucket, candidate);
    return nullptr;
}

column& registry::column_for(const type_info& type) {
    if (void* known = find_key(&type, type.id.bucket)) return *static_cast<column*>(static_cast<page_table*>(known));
    const std::string name = type.stable_name();
    column* found = nullptr;
    if (const auto named = components_by_name_.find(name); named != components_by_name_.end()) {
        found = named->second;
        if (!same_type(found->type, type)) refuse_same_name(found->type, type);
    } else {
        make_room(transient);
        make_room(relations);
        found = &add_column(type, column_kind::component, name, !is_transient(type));
        scope_guard undo{[&] {
            if (!name.empty()) components_by_name_.erase(name);
            columns.pop_back();
        }};
        if (!name.empty()) components_by_name_.emplace(found->name, found);
        if (type.id.role == name_role)
            names = make_owned<name_index>(memory(), memory(), *found);
        else if (type.id.role != ordinary_role)
            register_relation(*found);
        undo.dismiss();
        if (type.id.role != ordinary_role) watch(*found);
        if (!found->state) transient.push_back(found);
    }
    add_key(&type, type.id.bucket, static_cast<page_table*>(found));
    return *found;
}

void registry::register_relation(column& made) {
    const type_info& tag = made.type.id.arguments[0].type();
    const std::string name = tag.stable_name();
    auto at = std::find_if(relations.begin(), relations.end(),
                           [&](const relation& r) { return r.tag->stable_name() >= name; });
    if (at == relations.end() || at->tag->stable_name() != name)
        at = relations.insert(at, {&tag, nullptr, nullptr, same_type(tag, type_of<child_of>())});
    (made.type.id.role == link_role ? at->nodes : at->lists) = &made;
}

column* registry::find_marks(std::string_view name) const noexcept {
    const auto known = marks_by_name_.find(name);
    return known != marks_by_name_.end() ? known->second : nullptr;
}

column& registry::marks_named(std::string_view name, bool state) {
    if (column* known = find_marks(name)) return *known;
    column& made = add_column(type_of<bit_only>(), column_kind::marks, name, state);
    scope_guard undo{[&] { columns.pop_back(); }};
    marks_by_name_.emplace(made.name, &made);
    undo.dismiss();
    return made;
}

resource_slot& registry::add_slot(const type_info& type, slot_kind kind, std::string_view name, bool state) {
    if (const auto named = slots_by_name_.find({kind, name}); named != slots_by_name_.end()) {
        if (same_type(named->second->type, type)) return *named->second;
        if (kind != slot_kind::named) refuse_same_name(named->second->type, type);
        fail("'" + std::string(name) + "' holds a " + named->second->type.display_name() + ", not a " +
             type.display_name());
    }
    make_room(resources);
    auto made = make_owned<resource_slot>(memory(), memory(), type, kind, name, state,
                                          static_cast<std::uint32_t>(resources.size()));
    if (!name.empty()) slots_by_name_.emplace(std::pair{kind, std::string_view(made->name)}, made.get());
    resources.push_back(std::move(made));
    return *resources.back();
}

resource_slot& registry::slot_named(std::string_view name, const type_info& type, bool state) {
    return add_slot(type, slot_kind::named, name, state && !is_transient(type));
}

resource_slot* registry::find_slot(const type_info& type, slot_kind kind) const noexcept {
    if (void* known = find_key(key_of(type, kind), type.id.bucket + 1)) return static_cast<resource_slot*>(known);
    if (void* known = aliases_.find(key_of(type, kind), type.id.bucket + 1)) return static_cast<resource_slot*>(known);
    for (const auto& candidate : resources)
        if (candidate->kind == kind && same_type(candidate->type, type))
            return aliases_.remember(key_of(type, kind), type.id.bucket + 1, candidate.get());
    return nullptr;
}

resource_slot& registry::slot_for(const type_info& type, slot_kind kind) {
    if (void* known = find_key(key_of(type, kind), type.id.bucket + 1)) return *static_cast<resource_slot*>(known);
    resource_slot* found = find_slot(type, kind);
    if (found == nullptr)
        found = &add_slot(type, kind, type.stable_name(), kind == slot_kind::resource && !is_transient(type));
    add_key(key_of(type, kind), type.id.bucket + 1, found);
    return *found;
}

page_table* find_table(const store& world, const type_info& type) noexcept {
    column* found = registry_of(world).find_column(type);
    return found != nullptr ? found : world.nothing;
}

value_slot* find_resource(const store& world, const type_info& type) noexcept {
    return registry_of(world).find_slot(type, slot_kind::resource);
}

void* set_resource(store& world, const type_info& type, void* value) {
    check_change(world);
    resource_slot& target = registry_of(world).slot_for(type, slot_kind::resource);
    const guard_scope user_code({access_guard::kind::lifetime, &world});
    target.set(value);
    return target.value;
}

} // namespace takt::detail
