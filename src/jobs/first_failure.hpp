#pragma once

#include <takt/base/detail/config.hpp>

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <mutex>
#include <utility>

namespace takt::detail {

/// Keeps the exception that a serial run would have met first. Work that comes before a failure still runs, since it
/// may throw too; work that comes after is skipped.
class first_failure {
public:
    /// Runs `work`, which stands at `position` in the serial order. Any thread may call it.
    template <class Work>
    void attempt([[maybe_unused]] std::size_t position, const Work& work) noexcept {
#if TAKT_DETAIL_EXCEPTIONS
        if (position > position_.load(std::memory_order_relaxed)) return;
        try {
            work();
        } catch (...) {
            record(position);
        }
#else
        work();
#endif
    }

    /// Once all work has ended: throws what was kept, if anything, and is ready for use again.
    void rethrow() {
        if (position_.load(std::memory_order_relaxed) == none) return;
        position_.store(none, std::memory_order_relaxed);
        std::rethrow_exception(std::exchange(error_, nullptr));
    }

private:
    static constexpr std::size_t none = SIZE_MAX;

    TAKT_DETAIL_COLD void record(std::size_t position) noexcept {
        const std::scoped_lock lock(mutex_);
        if (position > position_.load(std::memory_order_relaxed)) return;
        position_.store(position, std::memory_order_relaxed);
        error_ = std::current_exception();
    }

    std::atomic<std::size_t> position_{none};
    std::exception_ptr error_;
    std::mutex mutex_;
};

} // namespace takt::detail
