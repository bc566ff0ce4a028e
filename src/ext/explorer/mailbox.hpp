#pragma once

// Hands work from the server's threads to the app's.
// It is all that they share, and while it is empty the app's thread reads one atomic number.

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <deque>
#include <functional>
#include <memory>
#include <mutex>

namespace takt::detail::explore {

class service;

class mailbox {
public:
    /// False if it has to go on at a later call. It owns all that it touches, as its sender may have left by then.
    using task = std::function<bool(service&)>;

    enum class outcome : std::uint8_t { done, not_begun, closed };

    /// For a server's thread: waits until the task is done. One that has not begun within `patience` never runs.
    outcome submit(task work, std::chrono::milliseconds patience);
    /// Ends every wait, and refuses all later tasks.
    void close();

    // For the app's thread.
    [[nodiscard]] bool empty() const noexcept { return count_.load(std::memory_order_relaxed) == 0; }
    /// False if nothing came in that time.
    bool wait(std::chrono::milliseconds longest);
    /// Runs in order the tasks that are there now, up to one that has to go on later.
    void serve(service& app);

private:
    struct letter {
        task work;
        bool begun = false;
        bool done = false;
    };

    std::mutex mutex_;
    std::condition_variable changed_;
    std::deque<std::shared_ptr<letter>> letters_;
    std::atomic<std::size_t> count_{0};
    bool closed_ = false;
};

} // namespace takt::detail::explore
