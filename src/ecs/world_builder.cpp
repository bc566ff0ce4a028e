#include "world_builder.hpp"

#include "snapshot/snapshot_store.hpp"
#include "tracking/tracking.hpp"

#include <algorithm>

namespace takt::detail {

world_builder::world_builder(const world& target)
    : world_({nullptr, registry_of(target).shared_memory->upstream(), registry_of(target).ids.id_limit()}) {}

void world_builder::reserve_groups(std::size_t count) { registry_of(world_).ids.reserve_groups(count); }

std::uint32_t world_builder::shape_for(std::span<const type_info* const> components) {
    std::vector<std::uint32_t> numbers;
    for (const type_info* type : components) numbers.push_back(column_for(*type).number);
    std::ranges::sort(numbers);
    numbers.erase(std::unique(numbers.begin(), numbers.end()), numbers.end());
    return registry_of(world_).ids.shape_for(numbers);
}

void world_builder::set_ids(std::uint32_t page, std::span<const std::uint32_t, page_slots> generations,
                            std::uint32_t shape) {
    registry& self = registry_of(world_);
    self.living_column().open_group(page / group_pages);
    self.ids.install(page, generations.data(), shape);
}

column& world_builder::column_for(const type_info& type) { return registry_of(world_).types.column_for(type); }
column& world_builder::marks_for(const system_key& key) { return registry_of(world_).types.marks_for(key, true); }

resource_slot& world_builder::resource_for(const type_info& type) {
    return registry_of(world_).types.slot_for(type, slot_kind::resource);
}

resource_slot& world_builder::slot_named(std::string_view name, const system_key& key, const type_info& type) {
    return registry_of(world_).types.slot_named(name, key, type, true);
}

result<> world_builder::finish() {
    registry& self = registry_of(world_);
    self.ids.find_page_end();
    self.check_uniformity();
    return self.relations.check();
}

void world_builder::follow_changes(const type_info& component, const system_key& marks) {
    add_change_reader(registry_of(world_), column_for(component), marks, true);
}

void world_builder::follow_removals(const type_info& component, resource_slot& removed, std::uint64_t tick) {
    static constexpr std::uint64_t keep_all = ~std::uint64_t{0};
    registry& self = registry_of(world_);
    self.tick = tick;
    start_tracking(self, column_for(component)).removals.push_back({&removed, &keep_all});
}

result<> world_builder::move_into(world& target, std::span<const packed_column> packed) const {
    registry_of(target).require_at_rest("loaded");
    return restore(registry_of(target), *world_.snapshot().data(), packed);
}

} // namespace takt::detail
