#include "ecs/commands/command_batch.hpp"
#include "ecs/snapshot/snapshot_store.hpp"

namespace takt {
namespace {

detail::registry& movable(const world& handle) {
    detail::registry& self = detail::registry_of(handle);
    detail::require(self.owner == nullptr, "an app's world cannot be moved or assigned to: restore a snapshot into it");
    detail::check_change(self);
    detail::require(!self.observers.running(), "a world cannot be moved or assigned to inside one of its observers");
    return self;
}

detail::registry& at_rest(const world& handle) {
    detail::registry& self = detail::registry_of(handle);
    self.require_at_rest("snapshot, restored or shrunk");
    return self;
}

} // namespace

world::world(const world_options& options) : entities(*detail::registry::create(options, *this)) {}

world::world(world&& other) : world() { *this = std::move(other); } // NOLINT(performance-noexcept-move-constructor)

world& world::operator=(world&& other) { // NOLINT(performance-noexcept-move-constructor)
    if (this == &other) return *this;
    detail::registry& old = movable(*this);
    detail::registry& taken = movable(other);
    other.store_ = detail::registry::create({}, other);
    store_ = &taken;
    taken.front = this;
    detail::registry::destroy(&old);
    return *this;
}

world::~world() { detail::registry::destroy(&detail::registry_of(*this)); }

void world::defer(function_ref<void(commands)> record) {
    detail::check_change(*store_);
    detail::journal_set root;
    detail::journal recorded(*store_, root);
    const detail::scope_guard drop{[&] { detail::apply_commands(recorded, nullptr); }};
    {
        const detail::root_scope path(root, false, false);
        record(commands(recorded));
    }
    detail::apply_commands(recorded, store_);
}

void world::clear() {
    detail::check_change(*store_);
    detail::require(!detail::registry_of(*this).observers.running(), "a world cannot be cleared inside an observer");
    for (int round = 0; size() != 0; ++round) {
        detail::require(round != 64, "a world cannot be cleared while its observers replace each entity that goes");
        destroy(query<>());
    }
}

snapshot detail::take_snapshot(const world& of, copy_time when) {
    return snapshot(capture(at_rest(of), open_writes::end, when));
}

snapshot world::snapshot() const { return detail::take_snapshot(*this, detail::copy_time::now); }

void world::restore(const takt::snapshot& to) {
    detail::require(static_cast<bool>(to), "an empty snapshot cannot be restored");
    const takt::snapshot kept = to; // NOLINT(performance-unnecessary-copy-initialization): state may hold `to`
    if (const result<> done = detail::restore(at_rest(*this), *kept.data()); !done)
        detail::fail("external state must accept what a snapshot captured, but " + done.error().message());
}

void world::shrink_to_fit() {
    detail::registry& self = at_rest(*this);
    self.flush_writes(detail::open_writes::end);
    if (self.snapshots.use_count() == 1) self.snapshots.reset();
    self.chunks.shrink();
    self.batch.reset();
    self.matches.shrink();
    for (auto* values : self.types.columns())
        if (values->kind != detail::column_kind::living) values->shrink();
    self.work.shrink();
    self.relations.spares.shrink();
}

std::uint64_t snapshot::tick() const noexcept { return *this ? data_.get()->tick : 0; }

} // namespace takt
