#pragma once

#include "backoff.hpp"
#include "first_failure.hpp"

#include <takt/base/function_ref.hpp>
#include <takt/jobs/detail/sharing_policy.hpp>

#include <atomic>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

// The tasks and edges of a `task_graph`, and the counters of one run.
// The pool and the serial executor both run it.
namespace takt::detail {

inline constexpr std::uint32_t no_task = UINT32_MAX;

/// An atomic that a vector can hold. It is copied only while its graph is not running.
struct shared_index : std::atomic<std::uint32_t> {
    shared_index() noexcept : atomic(0) {}
    shared_index(const shared_index& other) noexcept : atomic(other.load(std::memory_order_relaxed)) {}
    shared_index& operator=(const shared_index&) = delete;
};

/// The ready tasks of one run, first in, first out. A task enters once at most, so it never wraps.
class ready_queue {
public:
    void make_room(std::size_t tasks) { entries_.resize(tasks); }
    void reset() noexcept;
    void push(std::uint32_t task) noexcept;
    /// Only for a thread that knows that a task is there for it.
    std::uint32_t pop() noexcept;
    [[nodiscard]] bool empty() const noexcept { return head_.load() == tail_.load(); }

private:
    std::vector<shared_index> entries_; // task + 1, or 0 until written
    std::atomic<std::uint32_t> head_{0};
    std::atomic<std::uint32_t> tail_{0};
};

/// What a `task_graph` holds. All that a run needs is allocated as tasks are added.
class graph_state {
public:
    using owned_work = std::unique_ptr<void, void (*)(void*) noexcept>;

    struct node {
        function_ref<void()> work;
        owned_work owned;
        std::uint32_t first_edge = no_task;
        std::uint32_t predecessors = 0;
        std::uint32_t rank = 0;  // place in the serial order
        std::uint32_t level = 0; // length of the longest path that leads here
        bool pinned = false;
        shared_index waiting_for{};
    };

    std::uint32_t add(function_ref<void()> work, owned_work owned);
    void precede(std::uint32_t before, std::uint32_t after);
    void pin(std::uint32_t task);
    void clear();
    void require_idle() const;

    /// If the graph has changed, works out the orders below and forgets its times. A cycle is a broken precondition.
    void prepare();
    [[nodiscard]] std::span<const std::uint32_t> serial_order() const noexcept { return serial_; }
    /// By level; within a level the pinned tasks come last.
    [[nodiscard]] std::span<const std::uint32_t> level_order() const noexcept { return by_level_; }

    [[nodiscard]] std::size_t root_count() const noexcept { return root_count_; }

    void run_serially() const {
        for (const std::uint32_t task : serial_) nodes[task].work();
    }
    void attempt(std::uint32_t task) noexcept { failure.attempt(nodes[task].rank, nodes[task].work); }

    template <class Visit>
    void for_each_successor(std::uint32_t task, const Visit& visit) const {
        for (std::uint32_t at = nodes[task].first_edge; at != no_task; at = edges_[at].next) visit(edges_[at].to);
    }

    std::vector<node> nodes;
    std::uint32_t generation = 0;
    std::atomic<bool> running{false};
    first_failure failure;

    // For `thread_pool`.
    static constexpr nanos never_timed = INT64_MAX;
    nanos last_duration = never_timed;
    sharing_policy sharing = sharing_policy::for_graph(0);
    ready_queue ready;
    ready_queue ready_pinned;

private:
    struct edge {
        std::uint32_t to;
        std::uint32_t next;
    };

    void begin_change();
    [[noreturn]] void report_cycle() const;

    std::vector<edge> edges_;
    std::vector<std::uint32_t> serial_;
    std::vector<std::uint32_t> by_level_;
    std::size_t root_count_ = 0;
    bool prepared_ = false;
};

} // namespace takt::detail
