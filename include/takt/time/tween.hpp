#pragma once

#include <takt/math/curve.hpp>
#include <takt/time/detail/play_timing.hpp>
#include <takt/time/endless.hpp>
#include <takt/time/interpolate.hpp>

#include <chrono>
#include <cstdint>

namespace takt {

/// A value as a pure function of time. It is plain data and every setting is valid.
///
///     takt::tween<float> fade{.start = 1, .end = 0, .duration = 300ms, .curve = takt::ease::out_quad};
///     float alpha = fade.at(120ms);
template <class T, curve_like Curve = curve>
struct tween {
    using value_type = T;

    T start{};
    T end{};
    /// Of one play. With zero or less, the tween finishes as soon as its delay is over, even an endless one.
    std::chrono::nanoseconds duration{};
    Curve curve{};
    /// Every second play runs backwards in time.
    bool yoyo = false;
    /// Plays after the first, or `takt::endless`.
    std::int32_t repeat = 0;
    /// Before the first play only. A negative delay starts part of the way in.
    std::chrono::nanoseconds delay{};

    /// Exactly `start` until the delay is over, and exactly `end` from the finish on (`start`, if the last play ran
    /// backwards), whatever the curve.
    [[nodiscard]] T at(std::chrono::nanoseconds time) const {
        const std::chrono::nanoseconds position = detail::play_timing{duration, delay, repeat, yoyo}.position(time);
        if (position.count() <= 0) return start;
        if (position >= duration) return end;
        return takt::interpolate(start, end, detail::weight_of(curve, detail::progress(position, duration)));
    }

    /// The delay plus all plays; `nanoseconds::max()` for an endless tween.
    [[nodiscard]] std::chrono::nanoseconds finish_time() const noexcept {
        return detail::play_timing{duration, delay, repeat, yoyo}.finish_time();
    }
};

template <class T, class Curve>
TAKT_DESCRIBE_AS((tween<T, Curve>), "takt.tween<>", start, end, duration, curve, yoyo, repeat, delay);

} // namespace takt
