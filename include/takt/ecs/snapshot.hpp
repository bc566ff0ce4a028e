#pragma once

#include <takt/ecs/detail/shared.hpp>

#include <cstdint>

namespace takt {

/// All the state of a world or app at one moment. It never changes, so copying it is free, and it shares unchanged
/// pages with the snapshots before it. It may outlive its world (not the world's memory resource), be dropped on any
/// thread, and be restored into any world.
class snapshot {
public:
    /// Holds nothing. Restoring it is a broken precondition.
    snapshot() noexcept = default;

    explicit operator bool() const noexcept { return data_.get() != nullptr; }

    /// How many ticks the app had run. Zero for a bare world.
    [[nodiscard]] std::uint64_t tick() const noexcept;

    /// \cond
    explicit snapshot(detail::snapshot_data* data) noexcept : data_(data) {}
    [[nodiscard]] const detail::snapshot_data* data() const noexcept { return data_.get(); }
    /// \endcond

private:
    detail::shared<detail::snapshot_data> data_;
};

} // namespace takt
