#include <takt/ext/uv/event_loop.hpp>

#include "loop_state.hpp"

#include <utility>

namespace takt::uv {

using std::chrono::nanoseconds;

remote::remote(std::shared_ptr<detail::mailbox> box) noexcept : box_(std::move(box)) {}

// uv_async_send is the one function of libuv that any thread may call, but not once the handle is closing: hence the
// lock around it.
bool remote::wake() const {
    if (!box_) return false;
    const std::scoped_lock lock{box_->mutex};
    if (box_->bell == nullptr) return false;
    box_->wake = true;
    return uv_async_send(box_->bell) == 0;
}

bool remote::post(task work) const {
    takt::detail::require(work != nullptr, "a posted task cannot be empty");
    if (!box_) return false;
    const std::scoped_lock lock{box_->mutex};
    if (box_->bell == nullptr) return false;
    box_->tasks.push_back(std::move(work));
    return uv_async_send(box_->bell) == 0;
}

result<event_loop> event_loop::create() { return open(nullptr); }

result<event_loop> event_loop::create(time_source& clock) { return open(&clock); }

result<event_loop> event_loop::open(time_source* clock) {
    auto made = std::make_shared<detail::loop_state>(clock);
    if (const int code = made->open(); code != 0) return detail::failure("event loop", code);
    return event_loop(std::move(made));
}

event_loop::event_loop(std::shared_ptr<detail::loop_state> state) noexcept : state_(std::move(state)) {}

event_loop::event_loop(event_loop&& other) noexcept : state_(std::move(other.state_)) {}

event_loop& event_loop::operator=(event_loop&& other) noexcept {
    const event_loop old(std::exchange(state_, std::move(other.state_)));
    return *this;
}

event_loop::~event_loop() {
    if (state_) state_->close();
}

const std::shared_ptr<detail::loop_state>& event_loop::state() const {
    takt::detail::require(state_ && !state_->closed, "this event_loop was moved from or is being destroyed");
    return state_;
}

timer_wheel& event_loop::timers() { return *state()->timers; }

signal<void()>& event_loop::woken() { return state()->woken; }

remote event_loop::remote() { return uv::remote(state()->box); }

void event_loop::run() {
    const auto kept = state(); // NOLINT(performance-unnecessary-copy-initialization): a slot may destroy this object
    for (bool last = false; !last; last = kept->closed || std::exchange(kept->quitting, false))
        kept->turn(kept->quitting ? nanoseconds{} : nanoseconds::max());
}

void event_loop::quit() { state()->quitting = true; }

bool event_loop::take_quit() { return std::exchange(state()->quitting, false); }

nanoseconds event_loop::now() { return state()->now(); }

void event_loop::sleep_for(nanoseconds span) {
    const auto kept = state(); // NOLINT(performance-unnecessary-copy-initialization): a slot may destroy this object
    kept->turn(span);
}

} // namespace takt::uv
