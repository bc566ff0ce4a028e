#include <takt/app/main_loop.hpp>

#include "app/engine.hpp"
#include <takt/base/detail/scope_guard.hpp>
#include <takt/time/timer_wheel.hpp>

#include <algorithm>
#include <atomic>
#include <memory>

namespace takt {

using std::chrono::nanoseconds;

struct main_loop::parts {
    std::atomic<bool> quitting = false;
    std::unique_ptr<timer_wheel> timers; // made on first use
};

main_loop::main_loop() : pacer(1), parts_(new parts) {}

main_loop::~main_loop() { delete parts_; }

void main_loop::quit() noexcept { parts_->quitting = true; }

timer_wheel& main_loop::timers() {
    if (!parts_->timers) parts_->timers = std::make_unique<timer_wheel>();
    return *parts_->timers;
}

void main_loop::check_not_pumping() const {
    detail::require(!pumping_, "an app cannot be run or pumped from inside its own loop");
}

void main_loop::start_afresh() noexcept {
    forget_time();
    last_pump_.reset();
}

std::optional<nanoseconds> main_loop::pump(app_ref& app, time_source& time, function_ref<void()> tick) {
    check_not_pumping();
    pumping_ = true;
    const detail::scope_guard finish{[this] { pumping_ = false; }};
    if (time.take_quit()) quit();
    if (!parts_->quitting) do_what_is_due(app, time, tick);
    if (time.take_quit()) quit();
    if (parts_->quitting.exchange(false)) {
        start_afresh();
        return std::nullopt;
    }

    const nanoseconds now = time.now();
    const std::optional<nanoseconds> to_timer = parts_->timers ? parts_->timers->idle_time() : std::nullopt;
    if (!to_timer) return idle_time(now);
    const nanoseconds worked = std::max(now - last_pump_.value_or(now), nanoseconds{});
    return std::clamp(*to_timer - worked, nanoseconds{}, idle_time(now));
}

void main_loop::do_what_is_due(app_ref& app, time_source& time, function_ref<void()> tick) {
    set_tick_rate(app.clock().rate()); // it is state, so loading a save can change it
    if (!last_pump_) app.step(0);      // start-up systems come before the first frame, and their time is not owed

    const nanoseconds now = time.now();
    const nanoseconds elapsed = std::max(now - last_pump_.value_or(now), nanoseconds{});
    last_pump_ = now;
    update(now);
    if (parts_->timers) parts_->timers->advance(elapsed);

    while (!parts_->quitting && take_tick()) tick();
    if (parts_->quitting) return;
    if (const std::optional<nanoseconds> since_last = take_frame()) app.frame(*since_last, alpha());
}

main_loop& app_ref::loop() noexcept { return engine_->loop; }

void app_ref::run() {
    real_clock time;
    run(time);
}

void app_ref::run(time_source& time) {
    run(time, [this] { step(); });
}

void app_ref::run(time_source& time, function_ref<void()> tick) {
    loop().check_not_pumping();
    loop().start_afresh();
    // Also with no time to spare, so that an event loop gets its turn.
    while (const std::optional<nanoseconds> idle = pump(time, tick)) time.sleep_for(*idle);
}

std::optional<nanoseconds> app_ref::pump() {
    real_clock time;
    return pump(time);
}

std::optional<nanoseconds> app_ref::pump(time_source& time) {
    return pump(time, [this] { step(); });
}

std::optional<nanoseconds> app_ref::pump(time_source& time, function_ref<void()> tick) {
    return loop().pump(*this, time, tick);
}

} // namespace takt
