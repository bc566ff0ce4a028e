#pragma once

#include <takt/base/detail/invoke_prefix.hpp>
#include <takt/base/inplace_function.hpp>
#include <takt/events/signal.hpp>

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <new>
#include <optional>
#include <source_location>
#include <type_traits>
#include <utility>

namespace takt {

namespace detail {
class timer_store;
} // namespace detail

/// Names one timer of one wheel. It is stale once the timer is cancelled, or the callback of a one-shot timer has
/// returned. A default one is stale. A stale id never names another timer.
class timer_id {
public:
    constexpr timer_id() noexcept = default;
    friend constexpr bool operator==(timer_id, timer_id) noexcept = default;

private:
    friend detail::timer_store;
    constexpr timer_id(std::uint32_t index, std::uint32_t generation) noexcept
        : index_(index), generation_(generation) {}

    std::uint32_t index_ = 0;
    std::uint32_t generation_ = 0;
};

/// Calls functions after a delay or at a period, in time that passes only when `advance` is called.
///
///     takt::timer_wheel timers;
///     takt::timer_id blink = timers.every(500ms, [&] { lamp.toggle(); });
///     timers.after(3s, [&] { timers.cancel(blink); });
///     timers.advance(elapsed);
///
/// Deadlines are exact to the nanosecond. Timers fire in the order of their deadlines, and for equal ones in the order
/// they were created. Every operation takes amortised constant time.
///
/// A callback may do anything to the wheel and its timers, including destroying them, except call `advance`. One thread
/// at a time may use a wheel. A wheel is not state: inside a simulation use the `takt::timer` component.
class timer_wheel {
public:
    timer_wheel();
    timer_wheel(const timer_wheel&) = delete;
    timer_wheel& operator=(const timer_wheel&) = delete;
    ~timer_wheel();

    /// Calls `callback(timer_id)` or `callback()` once. It may hold up to 32 bytes, and may be move-only.
    /// With a delay of zero or less it is called by the next `advance`, never by the current one.
    template <class F>
    timer_id after(std::chrono::nanoseconds delay, F&& callback,
                   std::source_location where = std::source_location::current()) {
        return add(delay, false, std::forward<F>(callback), where);
    }

    /// Calls `callback` each time a `period` has passed, which must be positive. None is skipped, however long the
    /// step.
    template <class F>
    timer_id every(std::chrono::nanoseconds period, F&& callback,
                   std::source_location where = std::source_location::current()) {
        detail::require(period.count() > 0, "a repeating timer needs a positive period", where);
        return add(period, true, std::forward<F>(callback), where);
    }

    /// Ends the timer and destroys its callback, once that has returned if it is running. False if the id was stale.
    bool cancel(timer_id timer) noexcept;
    /// Keeps the time that remains until `resume`. False unless the timer was counting.
    bool pause(timer_id timer) noexcept;
    /// False unless the timer was paused.
    bool resume(timer_id timer);
    /// Counts the whole delay or period again from now, also if the timer was paused or is a one-shot inside its own
    /// callback. False if the id was stale.
    bool restart(timer_id timer);

    /// The time until the timer fires, or nothing if the id is stale.
    [[nodiscard]] std::optional<std::chrono::nanoseconds> remaining(timer_id timer) const noexcept;
    [[nodiscard]] bool paused(timer_id timer) const noexcept;

    /// Moves time on by `elapsed`, which must not be negative, fires what falls due, and then calls `advanced`.
    /// If a callback throws, time stops at its deadline and the next call makes up the rest.
    void advance(std::chrono::nanoseconds elapsed, std::source_location where = std::source_location::current());

    /// The time since the wheel was made. Inside a callback it is that timer's deadline, so chains do not drift.
    [[nodiscard]] std::chrono::nanoseconds now() const noexcept;
    /// How long a caller can sleep without making a timer late, or nothing if none is counting. It may be less than the
    /// time to the next deadline, but repeated sleeps reach that in a few steps.
    [[nodiscard]] std::optional<std::chrono::nanoseconds> idle_time() const noexcept;
    /// Timers that are counting or paused.
    [[nodiscard]] std::size_t size() const noexcept;

    /// Called with `now()` at the end of each `advance`.
    signal<void(std::chrono::nanoseconds)> advanced;

private:
    friend detail::timer_store;
    using stored_callback = move_only_inplace_function<void(timer_id), 32, alignof(std::uint64_t)>;

    template <class F>
    timer_id add(std::chrono::nanoseconds interval, bool repeats, F&& callback, std::source_location where) {
        using stored = std::decay_t<F>;
        static_assert(detail::prefix_invocable<stored&, timer_id>,
                      "a timer's callback takes a takt::timer_id or nothing");
        detail::require(!detail::is_null_callable<stored>(callback), "a timer needs a callback that is not null",
                        where);
        // What can throw comes before the timer exists. A trivial callback is then built in place, which saves a copy.
        auto call = [held = stored(std::forward<F>(callback))](timer_id timer) mutable {
            (void)detail::invoke_prefix(held, timer);
        };
        constexpr bool trivial = std::is_trivially_copyable_v<decltype(call)>;
        std::conditional_t<trivial, decltype(call), stored_callback> ready = std::move(call);
        const opening made = insert(interval, repeats, trivial);
        ::new (made.callback) stored_callback(std::move(ready));
        return made.id;
    }

    struct opening {
        timer_id id;
        void* callback; ///< Holds an empty or trivial callback, which need not be destroyed.
    };
    opening insert(std::chrono::nanoseconds interval, bool repeats, bool trivial);

    detail::timer_store* store_;
};

} // namespace takt
