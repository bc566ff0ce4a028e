#include "registry.hpp"

#include "commands/command_batch.hpp"
#include "edit/name_index.hpp"
#include "snapshot/snapshot_store.hpp"
#include "tracking/tracking.hpp"

#include <takt/jobs/executor.hpp>

#include <algorithm>

namespace takt::detail {
namespace {

std::atomic<std::uint64_t> worlds_made{0};

} // namespace

registry::registry(const world_options& options, world& handle)
    : shared_memory(world_memory::make(options.memory)), front(&handle), lineage(++worlds_made),
      ids(*this, options.id_limit), chunks(memory(), options.pool != nullptr ? options.pool->thread_count() : 1) {
    pool = options.pool;
    living = &types.add_column(type_of<bit_only>(), column_kind::living, true);
    nothing = &types.add_column(type_of<bit_only>(), column_kind::shadow, false);
    nothing->signature = 0;
}

registry::~registry() {
    // Destructors of components may still look at the world, so it stays whole until they have run.
    const guard_scope user_code({access_guard::kind::lifetime, this});
    for (column* each : types.columns()) each->hooks.index = nullptr;
    names.reset();
    for (column* each : types.columns())
        if (!each->type.life.trivial) each->clear();
    for (std::size_t i = types.resources().size(); i != 0; --i) types.resources()[i - 1]->reset();
    if (snapshots) snapshots->end_world();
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

void registry::reserve_groups(std::uint32_t count) {
    for (column* each : types.columns()) each->reserve_groups(count);
    work.reserve_pages(std::size_t{count} * group_pages);
    columns_on.reserve(std::size_t{count} * group_pages, types.columns().size());
}

void registry::check_uniformity() const noexcept {
    living_column().for_each_page([&](std::uint32_t page) {
        const auto& spawned_with = ids.shape_at(pages[page].shape).columns;
        for (const std::uint32_t number : spawned_with)
            types.columns()[number]->check_uniformity(page, living_column().mask(page));
        for_each_column_on(page, [&](column& values) {
            if (!std::binary_search(spawned_with.begin(), spawned_with.end(), values.number))
                values.check_uniformity(page, 0);
        });
    });
}

void registry::flush_writes(open_writes mode) {
    for (column* values : tracked) compare_written(*values, comparison::tentative, mode);
    for (column* each : types.columns()) each->flush_dirty(mode);
    for (resource_slot* each : types.resources()) each->flush_dirty(mode);
    if (mode == open_writes::end) note_flush();
}

void registry::require_at_rest(const char* done) const {
    check_change(*this);
    if (observers.running()) fail(std::string("a world cannot be ") + done + " inside an observer");
    if (owner != nullptr) owner->check_idle();
}

} // namespace takt::detail
