#include <takt/app/snapshot_ring.hpp>

#include "ecs/snapshot/snapshot_store.hpp"

namespace takt {
namespace {

constexpr const char* moved_from = "a snapshot ring that was moved from cannot record";

} // namespace

snapshot_ring::snapshot_ring(std::size_t capacity) : entries_(capacity) {
    detail::require(capacity != 0, "a snapshot ring holds at least one snapshot");
}

void snapshot_ring::make_room(std::uint64_t tick) noexcept {
    for (; count_ != 0 && entry(count_ - 1).tick() >= tick; --count_) entry(count_ - 1) = {};
    if (count_ == entries_.size()) {
        entry(0) = {};
        first_ = (first_ + 1) % entries_.size();
        --count_;
    }
}

void snapshot_ring::record(const app_ref& app) {
    detail::require(!entries_.empty(), moved_from);
    // Dropping comes first, so that the new snapshot reuses memory that may still be in the cache.
    make_room(app.clock().tick());
    entry(count_) = app.snapshot();
    ++count_;
}

void snapshot_ring::record_and_step(app_ref app) {
    detail::require(!entries_.empty(), moved_from);
    make_room(app.clock().tick());
    snapshot taken = detail::take_snapshot(app.world(), detail::copy_time::before_writing);
    // Nobody else gets the snapshot until it is whole. By then an effect's handler may have used the ring.
    const detail::scope_guard keep{[&] {
        detail::finish_snapshot(app.world().storage());
        if (entries_.empty()) return;
        make_room(taken.tick());
        entry(count_++) = std::move(taken);
    }};
    app.step();
}

snapshot snapshot_ring::at(std::uint64_t tick) const noexcept {
    std::size_t low = 0;
    for (std::size_t high = size(); low != high;) {
        const std::size_t middle = low + (high - low) / 2;
        if (entry(middle).tick() < tick)
            low = middle + 1;
        else
            high = middle;
    }
    return low != size() && entry(low).tick() == tick ? entry(low) : snapshot{};
}

void snapshot_ring::clear() noexcept {
    for (snapshot& each : entries_) each = {};
    count_ = 0;
}

} // namespace takt
