#pragma once

#include <takt/jobs/executor.hpp>

#include <cstddef>

namespace takt {

namespace detail {
class pool_state;
}

/// Takt's own executor. The caller works too, calls do not allocate, and any number of threads may call at once.
///
///     takt::thread_pool pool;
///     pool.parallel_for(values.size(), [&](std::size_t i) { values[i] *= 2; });
///
/// A thread that waits for its own call helps with other calls nested in the same outermost one. So do not hold a lock
/// across a call if the body of another such call takes it.
class thread_pool final : public executor {
public:
    /// `threads` counts the caller, so 1 starts no thread. 0 stands for `default_thread_count()`.
    explicit thread_pool(unsigned threads = 0);

    /// Joins the workers. Every call must have returned.
    ~thread_pool() override;

    /// The cores that this process may use: its CPU affinity, cut to its container's CPU quota. At least 1.
    [[nodiscard]] static unsigned default_thread_count();

    [[nodiscard]] unsigned thread_count() const noexcept override { return threads_; }

    /// Here `body` may throw, as in `parallel_for`.
    void run(std::size_t count, range_body body) override;

private:
    void run_throwing(std::size_t count, range_body body) override;
    void run_graph(detail::graph_state& graph) override;

    unsigned threads_;
    detail::pool_state* state_ = nullptr; // owned; null with one thread
};

} // namespace takt
