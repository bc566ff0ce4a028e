#include "sleepers.hpp"

#include <algorithm>

namespace takt::detail {

bool sleepers::sleep(function_ref<sight()> look) {
    std::unique_lock lock(mutex_);
    asleep_.fetch_add(1, std::memory_order_relaxed);
    ++unwatchful_;
    bell_.wait(lock, [&] { return closing_ || granted_ != 0 || !watched_; });
    --unwatchful_;
    if (!watched_) watch(lock, look);
    if (closing_) return false;

    --granted_;
    const unsigned to_pass_on = std::min(granted_ + (!watched_ && any() ? 1U : 0U), 2U);
    std::condition_variable& bell = next_to_wake();
    lock.unlock();
    for (unsigned rung = 0; rung != to_pass_on; ++rung) bell.notify_one();
    return true;
}

void sleepers::watch(std::unique_lock<std::mutex>& lock, function_ref<sight()> look) {
    watched_ = true;
    const auto called = [&] { return closing_ || granted_ != 0; };
    unsigned quiet_looks = 0;
    std::chrono::milliseconds interval = watch_interval;
    while (!watcher_bell_.wait_for(lock, interval, called)) {
        if (++quiet_looks == looks_before_dormant) dormant_.store(true);
        const sight seen = look();
        grant(seen.threads_wanted);
        interval = seen.calls_open ? watch_interval : std::min(2 * interval, longest_interval);
        if (!seen.calls_made && quiet_looks < looks_before_dormant) continue;
        if (!seen.calls_made) {
            watcher_bell_.wait(lock, [&] { return called() || !dormant_.load(); });
            interval = watch_interval;
        }
        if (dormant_.load()) dormant_.store(false);
        quiet_looks = 0;
    }
    watched_ = false;
}

bool sleepers::grant(unsigned count) noexcept {
    count = std::min(count, asleep_.load(std::memory_order_relaxed));
    if (count == 0) return false;
    asleep_.fetch_sub(count, std::memory_order_relaxed);
    granted_ += count;
    return true;
}

void sleepers::wake(unsigned count) {
    std::unique_lock lock(mutex_);
    if (!grant(count)) return;
    std::condition_variable& bell = next_to_wake();
    lock.unlock();
    bell.notify_one();
}

void sleepers::resume_watch() {
    {
        const std::scoped_lock lock(mutex_);
        dormant_.store(false);
    }
    watcher_bell_.notify_one();
}

void sleepers::close() {
    {
        const std::scoped_lock lock(mutex_);
        closing_ = true;
    }
    bell_.notify_all();
    watcher_bell_.notify_all();
}

} // namespace takt::detail
