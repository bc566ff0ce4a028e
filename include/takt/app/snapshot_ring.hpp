#pragma once

#include <takt/app/app_ref.hpp>

#include <cstddef>
#include <cstdint>
#include <vector>

namespace takt {

/// Snapshots of an app's recent ticks. Each costs the time and memory of what changed since the one before, and
/// the memory of those that drop out is used again.
///
///     ring.record_and_step(app);              // in every tick
///     app.restore(ring.at(tick - 8));         // to go back
class snapshot_ring {
public:
    /// Keeps the last `capacity` snapshots, at least one.
    explicit snapshot_ring(std::size_t capacity);

    /// Takes a snapshot. Those of the same or a later tick belong to an abandoned timeline, and are dropped.
    void record(const app_ref& app);
    /// `record`, and then `app.step()`, in less time: parallel loops copy each page just before they write it. The ring
    /// gets the snapshot when the step ends, also if it throws.
    void record_and_step(app_ref app);

    /// The snapshot that was taken when the app had run `tick` ticks; empty if the ring has none.
    [[nodiscard]] snapshot at(std::uint64_t tick) const noexcept;
    /// Empty while the ring is.
    [[nodiscard]] snapshot oldest() const noexcept { return size() != 0 ? entry(0) : snapshot{}; }
    [[nodiscard]] snapshot newest() const noexcept { return size() != 0 ? entry(count_ - 1) : snapshot{}; }

    [[nodiscard]] std::size_t size() const noexcept { return entries_.empty() ? 0 : count_; }
    void clear() noexcept;

private:
    /// For a snapshot of that tick.
    void make_room(std::uint64_t tick) noexcept;
    [[nodiscard]] const snapshot& entry(std::size_t i) const noexcept {
        return entries_[(first_ + i) % entries_.size()];
    }
    [[nodiscard]] snapshot& entry(std::size_t i) noexcept { return entries_[(first_ + i) % entries_.size()]; }

    std::vector<snapshot> entries_;
    std::size_t first_ = 0;
    std::size_t count_ = 0;
};

} // namespace takt
