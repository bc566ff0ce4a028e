#include "world_view.hpp"

#include "snapshot/snapshot_store.hpp"
#include "tracking/tracking.hpp"
#include "types/type_catalog.hpp"

namespace takt::detail {

std::span<const column* const> world_view::columns() const noexcept { return registry_of(store_).types.columns(); }

std::span<const resource_slot* const> world_view::resources() const noexcept {
    return registry_of(store_).types.resources();
}

const column* world_view::find_column(const type_info& type) const noexcept {
    return registry_of(store_).types.find_column(type);
}

const column* world_view::find_marks(const system_key& key) const { return registry_of(store_).types.find_marks(key); }

const resource_slot* world_view::find_slot(const type_info& type, slot_kind kind) const noexcept {
    return registry_of(store_).types.find_slot(type, kind);
}

std::vector<const type_info*> world_view::announced_types() const {
    const type_catalog* const catalog = registry_of(store_).types.find_catalog();
    return catalog != nullptr ? catalog->announced() : std::vector<const type_info*>();
}

const type_info* world_view::unused_link_type(std::string_view name) const {
    return registry_of(store_).types.find_catalog() != nullptr ? find_link_type(store_, name) : nullptr;
}

bool world_view::has_app() const noexcept { return registry_of(store_).owner != nullptr; }

std::vector<system_outline> world_view::systems() const {
    const world_owner* app = registry_of(store_).owner;
    return app != nullptr ? app->outline() : std::vector<system_outline>();
}

std::size_t world_view::bytes_of(const column& values) const noexcept {
    std::size_t bytes = values.bytes();
    if (&values == &living())
        bytes += store_.capacity * sizeof(*store_.generations) + store_.capacity / page_slots * sizeof(page_state);
    if (!values.tracking) return bytes;
    for (const column* marks : values.tracking->readers)
        bytes += marks->bytes() + (marks->reader.baseline != nullptr ? marks->reader.baseline->bytes() : 0);
    return bytes + values.tracking->shadow.bytes();
}

std::size_t world_view::id_limit() const noexcept { return registry_of(store_).ids.id_limit(); }

std::uint64_t world_view::used_pages(std::uint32_t group_index) const noexcept {
    return registry_of(store_).ids.used_pages(group_index);
}

std::uint32_t world_view::shape_count() const noexcept { return registry_of(store_).ids.shape_count(); }

std::span<const std::uint32_t> world_view::shape_columns(std::uint32_t shape) const noexcept {
    return registry_of(store_).ids.shape_at(shape).columns;
}

bool world_view::has_it_alone() const noexcept { return rule_against_change(store_) == nullptr; }
void world_view::require_at_rest(const char* done) const { registry_of(store_).require_at_rest(done); }

void world_view::read_externals(external_reading how) const { registry_of(store_).externals.read(how); }

std::unique_lock<std::recursive_mutex> world_view::flush_writes(open_writes mode) const {
    std::unique_lock lock(registry_of(store_).read_mutex);
    registry_of(store_).flush_writes(mode);
    return lock;
}

std::shared_ptr<void>& world_view::hash_cache() const noexcept { return registry_of(store_).hash_cache; }
std::pmr::memory_resource& world_view::memory() const noexcept { return registry_of(store_).memory(); }

snapshot world_view::checkpoint() const {
    check_change(store_);
    return snapshot(capture(registry_of(store_), open_writes::keep));
}

void edit_component(world& in, entity e, const column& values, function_ref<bool(void*)> change) {
    if (!in.alive(e) || !holds(values, e.index())) return;
    registry& self = registry_of(in);
    if (values.hooks.index == nullptr) {
        change(self.types.columns()[values.number]->edit(e.index()));
        return;
    }
    resource_slot copy(self.memory(), values.type);
    copy.set_copy(values.at(e.index()));
    if (change(copy.value)) add_value(self, e, values.type, copy.value);
}

void edit_resource(const resource_slot& slot, function_ref<void(void*)> change) {
    if (slot.value == nullptr) return;
    const_cast<resource_slot&>(slot).mark_dirty();
    change(slot.value);
}

} // namespace takt::detail
