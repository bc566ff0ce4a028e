#pragma once

#include <takt/ext/imgui/inspector.hpp>

#include <deque>
#include <string>

namespace takt::detail::inspector {

/// Snapshots of consecutive ticks. Unlike a `snapshot_ring`, it grows and shrinks with the world.
class history {
public:
    /// Takes the app's state as that of its tick, and drops later ticks.
    void record(app_ref app, const imgui::inspector_options& limits, open_writes mode = open_writes::end);
    /// Restores a tick that it has. Later ones stay until the next `record`.
    void go_to(app_ref app, std::uint64_t tick, const imgui::inspector_options& limits);
    void clear() noexcept { ticks_.clear(); }

    [[nodiscard]] bool has(std::uint64_t tick) const noexcept { return !empty() && tick >= first() && tick <= last(); }
    [[nodiscard]] bool empty() const noexcept { return ticks_.empty(); }
    [[nodiscard]] std::uint64_t first() const noexcept { return ticks_.front().tick(); }
    [[nodiscard]] std::uint64_t last() const noexcept { return ticks_.back().tick(); }
    [[nodiscard]] const snapshot& at(std::uint64_t tick) const {
        return ticks_[static_cast<std::size_t>(tick - first())];
    }
    /// Differs after each `record`.
    [[nodiscard]] std::uint64_t version() const noexcept { return version_; }
    /// Why the app cannot be recorded, or empty.
    [[nodiscard]] const std::string& obstacle() const noexcept { return obstacle_; }

private:
    std::deque<snapshot> ticks_;
    std::uint64_t version_ = 0;
    std::string obstacle_;
    bool gone_back_ = false;
};

} // namespace takt::detail::inspector
