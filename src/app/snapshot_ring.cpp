#include <takt/app/snapshot_ring.hpp>

namespace takt {

snapshot_ring::snapshot_ring(std::size_t capacity) : entries_(capacity) {
    detail::require(capacity != 0, "a snapshot ring holds at least one snapshot");
}

void snapshot_ring::record(const app_ref& app) {
    detail::require(!entries_.empty(), "a snapshot ring that was moved from cannot record");
    // Dropping comes first, so that the new snapshot reuses memory that may still be in the cache.
    for (; count_ != 0 && entry(count_ - 1).tick() >= app.clock().tick(); --count_) entry(count_ - 1) = {};
    if (count_ == entries_.size()) {
        entry(0) = {};
        first_ = (first_ + 1) % entries_.size();
        --count_;
    }
    entry(count_) = app.snapshot();
    ++count_;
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
