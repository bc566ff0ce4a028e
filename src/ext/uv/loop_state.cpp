#include "loop_state.hpp"

#include <takt/base/detail/scope_guard.hpp>

#include <algorithm>
#include <cerrno>
#include <utility>

#ifndef _WIN32
#include <fcntl.h>
#include <unistd.h>
#endif

namespace takt::uv::detail {

using namespace std::chrono_literals;
using std::chrono::nanoseconds;

error failure(std::string place, int code) {
    char text[128]; // uv_strerror leaks its text for a code that it does not know
    return {"", std::move(place), uv_strerror_r(code, text, sizeof text)};
}

namespace {

/// libuv aborts the program if a descriptor of its own has the number of a closed standard stream, or if the first loop
/// finds none for its signal handling. While this lives, those numbers are taken.
class descriptor_reserve {
public:
    descriptor_reserve() noexcept {
#ifndef _WIN32
        std::size_t count = 0;
        for (int spare = 0; spare != needed; spare += taken_[count++] > STDERR_FILENO ? 1 : 0) {
            taken_[count] = ::open("/dev/null", O_RDONLY | O_CLOEXEC);
            if (taken_[count] >= 0) continue;
            if (errno == EMFILE || errno == ENFILE) error_ = uv_translate_sys_error(errno);
            break;
        }
        for (; count != 0 && taken_[count - 1] > STDERR_FILENO; --count) ::close(taken_[count - 1]);
        kept_ = count;
#endif
    }
    descriptor_reserve(const descriptor_reserve&) = delete;
    descriptor_reserve& operator=(const descriptor_reserve&) = delete;
    ~descriptor_reserve() {
#ifndef _WIN32
        for (std::size_t i = 0; i != kept_; ++i) ::close(taken_[i]);
#endif
    }

    /// Zero, or libuv's error for too few descriptors.
    [[nodiscard]] int error() const noexcept { return error_; }

private:
    static constexpr int needed = 3; // the poller and that first pipe; a later shortage is an error of libuv's
    int taken_[3 + needed]{};
    std::size_t kept_ = 0;
    int error_ = 0;
};

} // namespace

int loop_state::open() {
    const descriptor_reserve reserve;
    if (reserve.error() != 0) return reserve.error();
    if (const int code = uv_loop_init(&loop); code != 0) return code;
    if (const int code = uv_async_init(&loop, &bell_, [](uv_async_t* /*bell*/) {}); code != 0) {
        uv_loop_close(&loop);
        return code;
    }
    uv_timer_init(&loop, &alarm_); // cannot fail
    box->bell = &bell_;
    return 0;
}

void loop_state::close() noexcept {
    closed = true;
    std::vector<remote::task> unread; // destroyed outside the lock, since a capture may post as it ends
    {
        const std::scoped_lock lock{box->mutex};
        box->bell = nullptr;
        unread.swap(box->tasks);
    }
    while (!sources.empty()) (*sources.begin())->shared_from_this()->stop();
    woken.disconnect_all();
    timers.reset();
    uv_close(as_handle(&bell_), nullptr);
    uv_close(as_handle(&alarm_), nullptr);
    uv_run(&loop, UV_RUN_DEFAULT); // returns when every handle has finished closing
    uv_loop_close(&loop);
}

void loop_state::turn(nanoseconds longest_wait) {
    takt::detail::require(!turning_, "an event_loop cannot be run from one of its own slots");
    turning_ = true;
    const takt::detail::scope_guard finish{[this] {
        turning_ = false;
        timers_idle_ = closed || (!timers->idle_time() && timers->advanced.empty());
    }};
    // A timer made while the loop stood still must not be charged with the time before it existed.
    if (timers_idle_) last_turn_ = now();

    for (const auto& asked : to_prepare)
        if (const auto kept = asked.lock()) kept->prepare();
    to_prepare.clear();

    const nanoseconds wait = allowed_wait(longest_wait);
    const bool delegated = clock_ != nullptr && wait != nanoseconds::max();
    poll(delegated ? 0ns : wait);
    if (delegated && !has_work()) clock_->sleep_for(wait);

    const nanoseconds present = now();
    timers->advance(std::max(present - std::exchange(last_turn_, present), 0ns));
    deliver();
}

nanoseconds loop_state::allowed_wait(nanoseconds longest) {
    if (has_work() || longest <= 0ns) return 0ns;
    constexpr nanoseconds animation_step = 16'666'667ns;
    nanoseconds to_timer = timers->idle_time().value_or(nanoseconds::max());
    if (!timers->advanced.empty()) to_timer = std::min(to_timer, animation_step);
    if (to_timer == nanoseconds::max()) return longest;
    return std::clamp(to_timer - std::max(now() - last_turn_, 0ns), 0ns, longest);
}

void loop_state::poll(nanoseconds wait) {
    if (wait > 0ns && wait != nanoseconds::max()) {
        // The alarm can ring before libuv starts to poll. Without uv_stop, that poll would have no limit.
        const auto ring = [](uv_timer_t* alarm) { uv_stop(alarm->loop); };
        uv_update_time(&loop);
        uv_timer_start(&alarm_, ring, static_cast<std::uint64_t>((wait - 1ns) / 1ms + 1), 0);
    }
    uv_run(&loop, wait > 0ns ? UV_RUN_ONCE : UV_RUN_NOWAIT);
    uv_timer_stop(&alarm_);
    collect_mail();
}

void loop_state::collect_mail() {
    const std::scoped_lock lock{box->mutex};
    for (remote::task& posted : box->tasks) tasks_.push_back(std::move(posted));
    box->tasks.clear();
    wake_ = std::exchange(box->wake, false) || wake_;
}

void loop_state::deliver() {
    for (; !closed && !ready.empty(); ready.pop_front())
        if (const auto kept = ready.front().lock()) kept->deliver();
    while (!closed && !tasks_.empty()) {
        const remote::task next = std::move(tasks_.front());
        tasks_.pop_front();
        next();
    }
    if (!closed && std::exchange(wake_, false)) woken();
}

} // namespace takt::uv::detail
