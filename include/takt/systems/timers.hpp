#pragma once

#include <takt/app/events.hpp>
#include <takt/app/service.hpp>
#include <takt/base/type_of.hpp>
#include <takt/ecs/query.hpp>
#include <takt/systems/detail/tick_length.hpp>
#include <takt/systems/paused.hpp>
#include <takt/time/detail/play_timing.hpp>
#include <takt/time/endless.hpp>

#include <chrono>
#include <cstdint>

namespace takt {

/// A timer as a component, in simulated time. `Tag` is any described type: it tells an entity's timers apart.
///
///     app.install(takt::timer_systems<fuse>{});
///     app.world().spawn(bomb{}, takt::timer<fuse>{.period = 3s});
///
/// It fires in the tick in which a `timer_wheel` would. A finished timer stays and does nothing. To cancel a timer,
/// remove it; to restart it, add it again; to pause it, add `paused<Tag>`.
template <class Tag>
struct timer {
    /// With zero or less, the timer fires once, in its first tick.
    std::chrono::nanoseconds period{};
    /// Firings after the first, or `takt::endless`.
    std::int32_t repeat = 0;
    /// Since the start or the last firing. A negative value delays the first.
    std::chrono::nanoseconds elapsed{};
    std::uint64_t fired = 0;

    [[nodiscard]] constexpr bool finished() const noexcept {
        return period.count() <= 0 ? fired > 0 : repeat >= 0 && fired > static_cast<std::uint64_t>(repeat);
    }
};

template <class Tag>
TAKT_DESCRIBE_AS(timer<Tag>, "takt.timer<>", period, repeat, elapsed, fired);

/// Sent in each tick in which a `timer<Tag>` fires, in the order of the entities.
template <class Tag>
struct timer_fired {
    takt::entity entity;
    std::uint64_t times = 1; ///< More than one only for a period shorter than a tick.

    friend constexpr bool operator==(const timer_fired&, const timer_fired&) noexcept = default;
};

template <class Tag>
TAKT_DESCRIBE_AS(timer_fired<Tag>, "takt.timer_fired<>", entity, times);

namespace detail {

/// How often the timer fires within the step.
template <class Tag>
constexpr std::uint64_t step_timer(timer<Tag>& counting, std::chrono::nanoseconds step) noexcept {
    if (counting.finished()) return 0;
    counting.elapsed = saturating_add(counting.elapsed, step);
    if (counting.elapsed < counting.period || counting.elapsed.count() < 0) return 0;
    std::uint64_t times = 1;
    if (counting.period.count() > 0) {
        times = static_cast<std::uint64_t>(counting.elapsed / counting.period);
        counting.elapsed %= counting.period;
        const std::uint64_t left = static_cast<std::uint64_t>(counting.repeat) - counting.fired + 1;
        if (counting.repeat >= 0 && times > left) times = left;
    }
    counting.fired += times;
    return times;
}

template <class Tag>
void run_timers(query<timer<Tag>, without<paused<Tag>>> timers, service<const clock> time,
                event_writer<timer_fired<Tag>> fired) {
    timers.par_each([fired, step = tick_length(*time)](entity owner, timer<Tag>& each) {
        if (const std::uint64_t times = detail::step_timer(each, step); times != 0) fired.send({owner, times});
    });
}

} // namespace detail

/// A bundle: the tick system that runs each `timer<Tag>`. It is named after that component, as "takt::timer<fuse>".
template <class Tag>
struct timer_systems {
    template <class App>
    void install(App& app) const {
        app.on_tick(type_of<timer<Tag>>().display_name(), &detail::run_timers<Tag>);
    }
};

} // namespace takt
