#pragma once

#include <chrono>
#include <cstdint>

// The arithmetic of a delay followed by repeated plays, in nanoseconds that cannot overflow.
// Timers and tweens share it.
namespace takt::detail {

/// Later than any time that can be reached. Sums of times stop here.
inline constexpr std::chrono::nanoseconds never{INT64_MAX};

constexpr std::chrono::nanoseconds saturating_add(std::chrono::nanoseconds a, std::chrono::nanoseconds b) noexcept {
    if (b.count() >= 0) return a > never - b ? never : a + b;
    return a < -never - b ? -never : a + b;
}

/// When an animation plays: what tweens and keyframe sequences share. All of it is integer arithmetic.
struct play_timing {
    std::chrono::nanoseconds duration;
    std::chrono::nanoseconds delay;
    std::int32_t repeat;
    bool yoyo;

    /// `never` if it is endless.
    [[nodiscard]] std::chrono::nanoseconds finish_time() const noexcept;

    /// How far into one forward play the animation is at `time`: negative at rest on the start value, and `never` at
    /// rest on the end value.
    [[nodiscard]] std::chrono::nanoseconds position(std::chrono::nanoseconds time) const noexcept;
};

/// Where `part` lies in `whole`, for 0 <= part <= whole. Not inline, so that the caller's flags cannot reach it.
[[nodiscard]] float progress(std::chrono::nanoseconds part, std::chrono::nanoseconds whole) noexcept;

} // namespace takt::detail
