#pragma once

#include <takt/events/signal.hpp>
#include <takt/time/timer_wheel.hpp>
#include <takt/time/tween.hpp>

#include <chrono>
#include <memory>
#include <utility>

namespace takt {

/// Runs a tween, or with a second argument `keyframes` or a tween with your own curve, as a wheel advances.
///
///     takt::interpolation_timer<float> fade{{.start = 1, .end = 0, .duration = 300ms}};
///     fade.value_changed.connect<&sprite::set_alpha>(hero);
///     fade.start(timers);
///
/// A slot may stop, start or destroy the timer, and destroy the wheel. Timer and wheel may end in either order.
/// A slot may also move the timer, but the later slots of that one call are still passed the old object.
template <class T, class Animation = tween<T>>
class interpolation_timer {
public:
    interpolation_timer() = default;
    explicit interpolation_timer(Animation to_play) : animation(std::move(to_play)) {}

    /// The slots and a run under way follow the move.
    interpolation_timer(interpolation_timer&& other) noexcept { *this = std::move(other); }
    interpolation_timer& operator=(interpolation_timer&& other) noexcept {
        if (this == &other) return *this;
        stop();
        animation = std::move(other.animation);
        value_changed = std::move(other.value_changed);
        finished = std::move(other.finished);
        run_ = std::move(other.run_);
        if (run_) run_->timer = this;
        return *this;
    }
    ~interpolation_timer() { stop(); }

    /// Plays from the beginning, counted from the wheel's present time. No slot is called before the wheel advances.
    void start(timer_wheel& timers) {
        run& state = shared_run();
        connection next = timers.advanced.connect(
            [kept = run_, owned = state.detached.lock()](std::chrono::nanoseconds now) { kept->update(now); });
        state.origin = timers.now();
        state.relink(std::move(next));
    }

    /// Fire and forget: `std::move(fade).start_detached(timers)` hands the timer and its slots to the wheel, which
    /// destroys them when the timer no longer runs or has no slot left. Disconnecting the result stops the first run
    /// early.
    connection start_detached(timer_wheel& timers) && {
        const auto owned = std::make_shared<interpolation_timer>(std::move(*this));
        owned->shared_run().detached = owned;
        owned->start(timers);
        return owned->run_->link;
    }

    /// Leaves the value where it is. `finished` is not called.
    void stop() noexcept {
        if (run_) run_->relink({});
    }

    /// False from the last value on, and when the wheel is gone.
    [[nodiscard]] bool running() const noexcept { return run_ && run_->link.connected(); }

    /// May be changed at any time.
    Animation animation{};
    /// Called once per advance while running. The last call has the exact final value.
    signal<void(const T&, interpolation_timer&)> value_changed;
    /// Called after the last value, unless a slot for that value stopped or restarted the timer.
    signal<void(interpolation_timer&)> finished;

private:
    /// Shared with the wheel's slot, which a signal keeps alive while it runs. So it outlasts a timer that a slot ends.
    struct run {
        void relink(connection next) noexcept {
            ++changes;
            std::exchange(link, std::move(next)).disconnect();
        }

        void update(std::chrono::nanoseconds now) {
            // Otherwise an endless one whose receivers have died would run for as long as the wheel.
            if (!detached.expired() && timer->value_changed.empty() && timer->finished.empty()) return relink({});
            const std::chrono::nanoseconds elapsed = now - origin;
            const T value = timer->animation.at(elapsed);
            const bool last = elapsed >= timer->animation.finish_time();
            if (last) relink({});
            const unsigned before = changes;
            timer->value_changed(value, *timer);
            if (last && changes == before) timer->finished(*timer);
        }

        interpolation_timer* timer = nullptr;
        std::weak_ptr<interpolation_timer> detached;
        connection link;
        std::chrono::nanoseconds origin{};
        unsigned changes = 0;
    };

    run& shared_run() {
        if (!run_) run_ = std::make_shared<run>();
        run_->timer = this;
        return *run_;
    }

    std::shared_ptr<run> run_;
};

} // namespace takt
