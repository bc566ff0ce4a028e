#pragma once

#include <takt/base/detail/prefetch.hpp>
#include <takt/time/tween.hpp>

#include <bit>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <type_traits>

// A tween that is a component keeps its own time: its delay counts down past zero, and its value is `at(0)`.
namespace takt::detail {

/// The delay of an animation that has reported its finish.
inline constexpr std::chrono::nanoseconds spent_delay{INT64_MIN};

/// True on the one step that finishes the animation.
template <class Animation>
bool step_animation(Animation& animation, typename Animation::value_type& value, std::chrono::nanoseconds step) {
    if (animation.delay == spent_delay) return false;
    animation.delay = saturating_add(animation.delay, -step);
    value = animation.at({});
    if (animation.finish_time().count() > 0) return false;
    animation.delay = spent_delay;
    return true;
}

/// `step_animation` for the masked slots of a page, to the bit; returns those that finished. Tweens that are inside
/// a play and share the easing of the page's first are eased together, without a call or a dispatch each.
template <class T, class Curve>
std::uint64_t step_tween_page(tween<T, Curve>* __restrict tweens, T* __restrict values, std::uint64_t mask,
                              std::chrono::nanoseconds step) {
    const ease common = curve_access::easing(tweens[std::countr_zero(mask)].curve);
    ease_batch batch; // NOLINT(cppcoreguidelines-pro-type-member-init): every slot is filled below
    const auto join = [&](std::size_t slot) {
        tween<T, Curve>& each = tweens[slot];
        // For a delay near its lower limit this wraps to a negative time, which is not inside the play either.
        const auto played = static_cast<std::int64_t>(static_cast<std::uint64_t>(step.count()) -
                                                      static_cast<std::uint64_t>(each.delay.count()));
        if (played <= 0 || played >= each.duration.count() || !curve_access::is(each.curve, common)) return false;
        each.delay = std::chrono::nanoseconds(-played);
        batch.parts[slot] = static_cast<float>(played);
        batch.wholes[slot] = static_cast<float>(each.duration.count());
        return true;
    };
    const auto join_repeat = [&](std::size_t slot) {
        tween<T, Curve>& each = tweens[slot];
        if (each.repeat == 0 || each.delay == spent_delay || !curve_access::is(each.curve, common)) return false;
        const std::chrono::nanoseconds delay = saturating_add(each.delay, -step);
        const std::chrono::nanoseconds position =
            play_timing{each.duration, delay, each.repeat, each.yoyo}.position({});
        if (position.count() <= 0 || position >= each.duration) return false;
        each.delay = delay;
        batch.parts[slot] = static_cast<float>(position.count());
        batch.wholes[slot] = static_cast<float>(each.duration.count());
        return true;
    };
    std::size_t next = 0;
    if (mask == ~std::uint64_t{0}) {
#if defined(__GNUC__)
#pragma GCC unroll 4
#endif
        for (; next != ease_batch::size; ++next)
            if (!join(next)) break;
    }
    std::uint64_t others = 0;
    for (; next != ease_batch::size; ++next) {
        const std::uint64_t bit = mask & (std::uint64_t{1} << next);
        if (bit != 0 && (join(next) || join_repeat(next))) continue;
        others |= bit;
        batch.parts[next] = 1;
        batch.wholes[next] = 2;
    }

    const std::uint64_t together = mask & ~others;
    const bool at_an_end = together != 0 && batch.run(common);
    if (together == ~std::uint64_t{0} && !at_an_end) {
        for (std::size_t slot = 0; slot != ease_batch::size; ++slot) {
            prefetch(&tweens[slot], ease_batch::size * sizeof *tweens); // mostly in the next page
            T value = tweens[slot].start;
            detail::blend_into(value, tweens[slot].end, batch.weights[slot]);
            values[slot] = value;
        }
    } else {
        for (std::uint64_t left = together; left != 0; left &= left - 1) {
            const int slot = std::countr_zero(left);
            values[slot] = takt::interpolate(tweens[slot].start, tweens[slot].end, batch.weights[slot]);
        }
    }

    std::uint64_t finished = 0;
    for (; others != 0; others &= others - 1) {
        const int slot = std::countr_zero(others);
        if (detail::step_animation(tweens[slot], values[slot], step)) finished |= std::uint64_t{1} << slot;
    }
    return finished;
}

} // namespace takt::detail
