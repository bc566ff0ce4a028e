#pragma once

#include <takt/time/tween.hpp>

#include <chrono>
#include <cstdint>
#include <vector>

namespace takt {

/// One stretch of a `keyframes` sequence: reach `value` from the previous one within `duration`, along `curve`.
template <class T, curve_like Curve = curve>
struct keyframe {
    T value{};
    /// Zero or less is a jump. To hold a value, give it again.
    std::chrono::nanoseconds duration{};
    Curve curve{};
};

template <class T, class Curve>
TAKT_DESCRIBE_AS((keyframe<T, Curve>), "takt.keyframe<>", value, duration, curve);

/// A tween through several values. It goes wherever a `tween` does, and `delay`, `repeat` and `yoyo` apply to the whole
/// sequence. Each key's value is met exactly. The members cost time in proportion to the number of keys.
///
///     takt::keyframes<float> hop{.keys = {{2, 200ms, takt::ease::out_quad}, {0, 200ms, takt::ease::in_quad}}};
template <class T, curve_like Curve = curve>
struct keyframes {
    using value_type = T;

    T start{};
    std::vector<keyframe<T, Curve>> keys{};
    bool yoyo = false;
    std::int32_t repeat = 0;
    std::chrono::nanoseconds delay{};

    /// As `tween::at`.
    [[nodiscard]] T at(std::chrono::nanoseconds time) const {
        std::chrono::nanoseconds position = timing().position(time);
        if (position.count() < 0) return start;
        const T* previous = &start;
        for (const auto& key : keys) {
            if (position < key.duration) {
                if (position.count() == 0) break;
                const float weight = detail::weight_of(key.curve, detail::progress(position, key.duration));
                return takt::interpolate(*previous, key.value, weight);
            }
            if (key.duration.count() > 0) position -= key.duration;
            previous = &key.value;
        }
        return *previous;
    }

    /// As `tween::finish_time`.
    [[nodiscard]] std::chrono::nanoseconds finish_time() const noexcept { return timing().finish_time(); }

private:
    [[nodiscard]] detail::play_timing timing() const noexcept {
        std::chrono::nanoseconds duration{};
        for (const auto& key : keys)
            if (key.duration.count() > 0) duration = detail::saturating_add(duration, key.duration);
        return {duration, delay, repeat, yoyo};
    }
};

template <class T, class Curve>
TAKT_DESCRIBE_AS((keyframes<T, Curve>), "takt.keyframes<>", start, keys, yoyo, repeat, delay);

} // namespace takt
