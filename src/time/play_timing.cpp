#include <takt/time/detail/play_timing.hpp>

namespace takt::detail {

using std::chrono::nanoseconds;

nanoseconds play_timing::finish_time() const noexcept {
    if (duration.count() <= 0) return delay;
    if (repeat == 0) return saturating_add(delay, duration);
    const std::int64_t plays = std::int64_t{repeat} + 1;
    if (repeat < 0 || duration > never / plays) return never;
    return saturating_add(delay, duration * plays);
}

nanoseconds play_timing::position(nanoseconds time) const noexcept {
    constexpr nanoseconds at_start{-1};
    if (time < delay) return at_start;
    const nanoseconds at_rest = yoyo && repeat > 0 && repeat % 2 == 1 ? at_start : never;
    if (duration.count() <= 0) return at_rest;

    // Unsigned, because with a negative delay the difference need not fit a signed number.
    const std::uint64_t played = static_cast<std::uint64_t>(time.count()) - static_cast<std::uint64_t>(delay.count());
    const auto length = static_cast<std::uint64_t>(duration.count());
    if (played < length) return nanoseconds(static_cast<std::int64_t>(played));
    const std::uint64_t play = played / length;
    if (repeat >= 0 && play > static_cast<std::uint64_t>(repeat)) return at_rest;
    const nanoseconds offset(static_cast<std::int64_t>(played % length));
    return yoyo && play % 2 == 1 ? duration - offset : offset;
}

float progress(nanoseconds part, nanoseconds whole) noexcept {
    return static_cast<float>(part.count()) / static_cast<float>(whole.count());
}

} // namespace takt::detail
