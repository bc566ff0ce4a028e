#include "snapshot_store.hpp"

#include <algorithm>

namespace takt::detail {

snapshot_store::snapshot_store(std::shared_ptr<world_memory> source)
    : memory(std::move(source)), columns(memory.get()), resources(memory.get()), shapes(memory.get()), filler(*memory),
      work(*memory), pools_(memory.get()), groups_(*memory, sizeof(group_image), alignof(group_image)) {}

snapshot_store::~snapshot_store() {
    end_world();
    while (spare_snapshots_ != nullptr)
        resource_delete<snapshot_data>{memory.get()}(std::exchange(spare_snapshots_, spare_snapshots_->next_spare));
}

void snapshot_store::end_world() noexcept {
    const std::lock_guard lock(mutex);
    world_ended_ = true;
    forget_latest(true);
    for (image_set& each : resources)
        while (each.spares != nullptr)
            destroy_value(each.type, std::exchange(each.spares, each.spares->next_spare)->values);
}

snapshot_store& snapshot_store::of(registry& world) {
    if (!world.snapshots)
        world.snapshots = std::allocate_shared<snapshot_store>(
            ref_allocator<snapshot_store>(world.shared_memory->upstream()), world.shared_memory);
    return *world.snapshots;
}

void snapshot_store::catch_up(const registry& world) {
    while (columns.size() != world.types.columns().size()) {
        const column& source = *world.types.columns()[columns.size()];
        image_set& made = columns.emplace_back(*memory, source.type, source.name, source.key);
        made.of_column = source.kind;
        made.in_snapshots = source.in_snapshots();
        made.boxed = source.boxed;
    }
    while (resources.size() != world.types.resources().size()) {
        const resource_slot& source = *world.types.resources()[resources.size()];
        image_set& made = resources.emplace_back(*memory, source.type, source.name, source.key);
        made.of_slot = source.kind;
        made.plain_data = source.plain_data;
    }
    while (shapes.size() != world.ids.shape_count())
        shapes.emplace_back(world.ids.shape_at(static_cast<std::uint32_t>(shapes.size())).columns);
    const std::size_t groups = world.group_count();
    for (image_set& each : columns) {
        if (!each.in_snapshots || each.latest.size() >= groups) continue;
        each.spare_groups.resize(groups);
        each.latest.resize(groups);
    }
}

image_pool& snapshot_store::pool_for(image_set& of, std::size_t bytes) {
    // A pool for each column keeps its pages together, which makes copying them a stream.
    const std::size_t alignment = std::max<std::size_t>(of.type.alignment, bytes % 64 == 0 ? 64 : 8);
    image_pool& pool = pools_.try_emplace({&of, bytes}, *memory, bytes, alignment).first->second;
    if (!of.boxed) of.page_pool = &pool;
    return pool;
}

bool snapshot_store::is_large() const noexcept {
    std::size_t bytes = 0;
    for (const auto& [key, pool] : pools_) bytes += pool.bytes();
    return bytes > (std::size_t{12} << 20); // about what one core can count on of a last-level cache
}

snapshot_data* snapshot_store::new_snapshot() {
    snapshot_data* made = spare_snapshots_ != nullptr ? std::exchange(spare_snapshots_, spare_snapshots_->next_spare)
                                                      : make_owned<snapshot_data>(*memory, *memory).release();
    made->references.store(1, std::memory_order_relaxed);
    ++live_snapshots_;
    return made;
}

void snapshot_store::drop(image_set& of, value_image* slot_image) const noexcept {
    if (slot_image == nullptr || --slot_image->references != 0) return;
    if (of.plain_data && of.type.life.assign != nullptr && !world_ended_) {
        slot_image->next_spare = std::exchange(of.spares, slot_image);
    } else {
        destroy_value(of.type, slot_image->values);
        slot_image->home->give_back(slot_image);
    }
}

// State may hold the snapshot before, and so on back to the first. They go one after another, without recursion.
void snapshot_store::drop(snapshot_data& data) noexcept {
    data.next_spare = std::exchange(to_drop_, &data);
    if (std::exchange(dropping_, true)) return;
    while (to_drop_ != nullptr) drop_images(*std::exchange(to_drop_, to_drop_->next_spare));
    dropping_ = false;
}

void snapshot_store::drop_images(snapshot_data& data) noexcept {
    for (std::size_t number = data.column_ends.size(); number != 0; --number) {
        const auto entries = data.entries_of(number - 1);
        for (std::size_t i = entries.size(); i != 0; --i)
            drop(columns[number - 1], entries[i - 1].index, entries[i - 1].image);
    }
    for (std::size_t number = 0; number != data.resources.size(); ++number)
        drop(resources[number], data.resources[number]);
    data.entries.clear();
    data.column_ends.clear();
    data.absent_marks.clear();
    data.resources.clear();
    data.next_spare = std::exchange(spare_snapshots_, &data);
    if (--live_snapshots_ == 0) forget_latest(false);
}

void snapshot_store::forget_latest(bool all) noexcept {
    for (image_set& each : columns)
        if (all || !each.type.life.trivial)
            for (std::uint32_t index = 0; index != each.latest.size(); ++index)
                drop(each, index, std::exchange(each.latest[index], nullptr));
    for (image_set& each : resources)
        if (all || !each.plain_data) drop(each, std::exchange(each.latest_value, nullptr));
}

void retain(snapshot_data& data) noexcept { data.references.fetch_add(1, std::memory_order_relaxed); }

void release(snapshot_data& data) noexcept {
    if (data.references.fetch_sub(1, std::memory_order_acq_rel) != 1) return;
    const std::shared_ptr<snapshot_store> home = std::move(data.home);
    const std::lock_guard lock(home->mutex);
    home->drop(data);
}

} // namespace takt::detail
