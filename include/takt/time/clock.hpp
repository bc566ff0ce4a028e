#pragma once

#include <chrono>
#include <cstdint>

namespace takt {

/// The app's time. Every app has it: take `takt::service<const takt::clock>`.
class clock {
public:
    constexpr clock() noexcept = default;
    /// \cond
    constexpr clock(std::uint64_t ticks, std::uint32_t per_second) noexcept
        : tick_(ticks), rate_(per_second), dt_(1.0F / static_cast<float>(per_second)),
          elapsed_(1'000'000'000 / per_second) {}
    constexpr void set_frame(std::chrono::nanoseconds since_last, float fraction) noexcept {
        elapsed_ = since_last;
        alpha_ = fraction;
    }
    /// \endcond

    /// How many ticks have finished: zero during the first.
    [[nodiscard]] constexpr std::uint64_t tick() const noexcept { return tick_; }
    /// Ticks in a second.
    [[nodiscard]] constexpr std::uint32_t rate() const noexcept { return rate_; }
    /// The length of a tick in seconds.
    [[nodiscard]] constexpr float dt() const noexcept { return dt_; }

    /// Simulated time at the start of this tick, rounded down. It does not drift.
    [[nodiscard]] constexpr std::chrono::nanoseconds time() const noexcept {
        return std::chrono::nanoseconds(
            static_cast<std::int64_t>(tick_ / rate_ * 1'000'000'000 + tick_ % rate_ * 1'000'000'000 / rate_));
    }

    /// In a frame system, the real time since the last frame. In a tick system, the length of a tick.
    [[nodiscard]] constexpr std::chrono::nanoseconds elapsed() const noexcept { return elapsed_; }
    /// In a frame system, how far real time has gone into the next tick, from 0 to 1. In a tick system, zero.
    [[nodiscard]] constexpr float alpha() const noexcept { return alpha_; }

private:
    std::uint64_t tick_ = 0;
    std::uint32_t rate_ = 60;
    float dt_ = 1.0F / 60;
    std::chrono::nanoseconds elapsed_{1'000'000'000 / 60};
    float alpha_ = 0;
};

} // namespace takt
