#pragma once

#include "backoff.hpp"

#include <takt/base/function_ref.hpp>

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <mutex>

namespace takt::detail {

/// Where a group of workers sleeps.
///
/// Callers put off waking anyone until work has proved long, and cannot do it from inside a task that turns out long.
/// So one sleeper keeps watch: it looks for work after `watch_interval`, and then less and less often. When no call has
/// been made for a while it stops, an idle pool costs nothing, and the next call starts it again.
class alignas(cache_line) sleepers {
public:
    static constexpr std::chrono::milliseconds watch_interval{4};

    /// What the watcher saw.
    struct sight {
        bool calls_made = false; // since the last look, or still going on
        bool calls_open = false;
        unsigned threads_wanted = 0;
    };

    /// Blocks until woken, or until `look` wants threads. False when the pool is closing.
    bool sleep(function_ref<sight()> look);

    /// Wakes up to `count` sleepers. The caller pays for one; they wake the rest.
    void wake(unsigned count);

    void close();

    [[nodiscard]] bool any() const noexcept { return asleep_.load(std::memory_order_relaxed) != 0; }

    /// Every call runs this after taking its slot. Both that and this load are sequentially consistent, so either the
    /// watcher's last look sees the call or the call sees that the watcher has stopped.
    void keep_watch() {
        if (dormant_.load()) resume_watch();
    }

private:
    static constexpr unsigned looks_before_dormant = 6;
    static constexpr std::chrono::milliseconds longest_interval{32};

    void watch(std::unique_lock<std::mutex>& lock, function_ref<sight()> look);
    void resume_watch();
    bool grant(unsigned count) noexcept;
    std::condition_variable& next_to_wake() noexcept { return unwatchful_ != 0 ? bell_ : watcher_bell_; }

    std::atomic<unsigned> asleep_{0}; // sleepers beyond the granted wakes; changed under the mutex
    std::atomic<bool> dormant_{false};

    std::mutex mutex_;
    std::condition_variable bell_;
    std::condition_variable watcher_bell_;
    unsigned granted_ = 0;
    unsigned unwatchful_ = 0; // threads waiting on `bell_`
    bool watched_ = false;
    bool closing_ = false;
};

} // namespace takt::detail
