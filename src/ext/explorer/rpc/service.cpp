#include "service.hpp"

#include "ext/explorer/token.hpp"

namespace takt::detail::explore {

using std::chrono::steady_clock;

service::service(app_ref of, explorer_options chosen)
    : app(of), options(std::move(chosen)), run(random_digits()), subject(inspector::subject::of(of)) {}

void service::watch() {
    last_call_ = steady_clock::now();
    subject.watch(this, {options.history_ticks, options.history_memory, true, read_only_reason().empty()});
}

void service::rest() {
    last_call_.reset();
    last_listing.reset();
    last_comparison.reset();
    subject.unwatch(this);
}

void service::leave() {
    rest();
    if (has_paused()) app.loop().resume();
}

void service::tick_ran() {
    if (!last_call_) return;
    last_progress_ = steady_clock::now();
    if (ticks_due_ != 0) {
        last_call_ = last_progress_;
        if (--ticks_due_ == 0) pause();
    } else if (!options.record_unwatched && !has_paused() && last_progress_ - *last_call_ >= attention) {
        rest();
    }
}

std::string service::read_only_reason() const {
    return options.read_only ? "the program has made its explorer read-only" : subject.read_only_reason();
}

void service::edited(bool state) {
    last_listing.reset();
    subject.edited(state);
}

void service::pause() {
    app.loop().pause();
    paused_here_ = true;
}

void service::step(std::uint32_t ticks) {
    pause();
    if (holds_the_loop)
        app.loop().resume();
    else if (subject.step(ticks))
        return;
    ticks_due_ = ticks;
    last_progress_ = steady_clock::now();
}

bool service::awaits_ticks() {
    if (ticks_due_ != 0 && !holds_the_loop && steady_clock::now() - last_progress_ > std::chrono::seconds(1)) {
        ticks_due_ = 0;
        pause();
    }
    return ticks_due_ != 0;
}

} // namespace takt::detail::explore
