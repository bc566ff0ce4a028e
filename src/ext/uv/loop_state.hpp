#pragma once

#include <takt/ext/uv/event_loop.hpp>

#include <uv.h>

#include <deque>
#include <mutex>
#include <string>
#include <unordered_set>
#include <vector>

// libuv's callbacks only note what happened. Slots are called after uv_run has returned, so that no exception passes
// through C, and nothing that a slot closes or destroys is in use inside libuv.
namespace takt::uv::detail {

[[nodiscard]] error failure(std::string place, int code);

template <class Handle>
uv_handle_t* as_handle(Handle* handle) noexcept {
    return reinterpret_cast<uv_handle_t*>(handle);
}

/// libuv uses a handle until its close callback, which comes in a later turn.
template <class Handle>
void close_and_delete(Handle* handle) noexcept {
    uv_close(as_handle(handle), [](uv_handle_t* closed) { delete reinterpret_cast<Handle*>(closed); });
}

/// Something that a loop waits for.
class source : public std::enable_shared_from_this<source> {
public:
    source() = default;
    source(const source&) = delete;
    source& operator=(const source&) = delete;
    virtual ~source() = default;

    /// Calls the slots for what was noted. After an exception it is called again, for the rest.
    virtual void deliver() = 0;
    /// Called before libuv polls, if the source has asked for that.
    virtual void prepare() noexcept {}
    /// Ends the source. The caller keeps it alive, because disconnecting a slot can destroy the watch.
    virtual void stop() noexcept = 0;
};

struct mailbox {
    std::mutex mutex;
    uv_async_t* bell = nullptr; // null once the loop is closed
    std::vector<remote::task> tasks;
    bool wake = false;
};

class loop_state {
public:
    explicit loop_state(time_source* clock) : clock_(clock) {}
    loop_state(const loop_state&) = delete;
    loop_state& operator=(const loop_state&) = delete;
    ~loop_state() = default;

    /// Zero or a libuv error. After success, `close` must be called.
    [[nodiscard]] int open();
    void close() noexcept;
    void turn(std::chrono::nanoseconds longest_wait);
    [[nodiscard]] std::chrono::nanoseconds now() { return clock_ != nullptr ? clock_->now() : real_.now(); }

    uv_loop_t loop{};
    std::unordered_set<source*> sources;
    std::unordered_set<int> descriptors;
    std::vector<std::weak_ptr<source>> to_prepare;
    std::deque<std::weak_ptr<source>> ready;
    std::shared_ptr<mailbox> box = std::make_shared<mailbox>();
    std::unique_ptr<timer_wheel> timers = std::make_unique<timer_wheel>();
    signal<void()> woken;
    bool quitting = false;
    bool closed = false;

private:
    [[nodiscard]] std::chrono::nanoseconds allowed_wait(std::chrono::nanoseconds longest);
    void poll(std::chrono::nanoseconds wait);
    void collect_mail();
    void deliver();
    [[nodiscard]] bool has_work() const noexcept { return !ready.empty() || !tasks_.empty() || wake_; }

    time_source* clock_;
    real_clock real_;
    uv_async_t bell_{};
    uv_timer_t alarm_{};
    std::deque<remote::task> tasks_;
    std::chrono::nanoseconds last_turn_{};
    bool timers_idle_ = true;
    bool wake_ = false;
    bool turning_ = false;
};

} // namespace takt::uv::detail
