#pragma once

#include "backoff.hpp"
#include "call_slot.hpp"
#include "isolation.hpp"
#include "sleepers.hpp"

#include <takt/jobs/executor.hpp>

#include <atomic>
#include <cstdint>
#include <thread>
#include <vector>

namespace takt::detail {

/// The working part of a `thread_pool`.
///
/// There is a *lane* for each core in use. A call takes a *slot*, which has a *cell* for each lane, and spreads its
/// range over the cells. A thread serves its own lane's cells first, from the front, so it meets the same data from
/// call to call; then it steals from the back of the others. Workers beyond the number of cores are *spares*: they
/// never spin, and join only calls that have lasted a whole watch interval.
class pool_state {
public:
    pool_state(unsigned threads, unsigned cores);
    pool_state(const pool_state&) = delete;
    pool_state& operator=(const pool_state&) = delete;
    ~pool_state();

    void run_loop(std::size_t count, executor::range_body body);
    void run_graph(graph_state& graph, clock_function now = clock_now);

private:
    friend void run_isolated(function_ref<void()> work);

    /// Work shorter than this is over before a woken worker has repaid the wake.
    static constexpr nanos worth_a_wake = 200'000;

    /// A thread's place in a pool.
    struct worker_context {
        const pool_state* pool = nullptr;
        lineage call;
        std::uint16_t lane = 0;
        bool spare = false;
    };

    /// A thread that looks for work, and the call that it waits for, if any.
    struct helper {
        worker_context self;
        call_slot* own = nullptr;
        graph_state* own_graph = nullptr;

        [[nodiscard]] bool has_pinned_task() const noexcept;
        [[nodiscard]] bool is_needed_back() const noexcept {
            return own != nullptr && (own->finished() || has_pinned_task());
        }
    };

    /// Notes which call's work this thread is running, so that nested calls know where they stand.
    class scoped_context {
    public:
        scoped_context(worker_context self, lineage call) noexcept : previous_(current_context) {
            self.call = call;
            current_context = self;
        }
        scoped_context(const scoped_context&) = delete;
        scoped_context& operator=(const scoped_context&) = delete;
        ~scoped_context() { current_context = previous_; }

    private:
        worker_context previous_;
    };

    static constinit thread_local worker_context current_context;

    /// Runs a call that is not offered to others. A nested one still counts as a level, or a thread that waits further
    /// in would take work from further out.
    template <class Work>
    void run_unshared(const Work& work) const {
        if (current_context.pool != this || current_context.call.depth == 0) return work();
        lineage deeper = current_context.call;
        ++deeper.depth;
        const scoped_context inside(current_context, deeper);
        work();
    }

    // pool_state.cpp
    void work(unsigned index);
    void stop_workers();
    sleepers::sight look(bool for_spares);
    helper open_call();
    static void close_call(call_slot& slot) noexcept;
    void wait_for_call(const helper& caller);
    bool sleep_in_call(const helper& caller);
    bool help(const helper& who, bool steal);
    bool help_with(const helper& who, call_slot& slot, unsigned lane);
    bool steal_from(const helper& who, call_slot& slot, bool unattended_only);
    void wake_waiters();
    void note_work(nanos start, nanos end, nanos ahead);
    [[nodiscard]] std::span<call_slot> used_slots() noexcept {
        return {slots_.data(), slots_used_.load(std::memory_order_relaxed)};
    }

    // pool_loop.cpp
    void offer_loop(const helper& caller, std::size_t count, executor::range_body body) const;
    bool drain_loop(const helper& who, call_slot& slot, lane_cell& share, bool from_front);

    // pool_graph.cpp
    void share_graph(graph_state& graph);
    bool take_task(const helper& who, call_slot& slot, lane_cell& share);
    void run_pinned_task(const helper& caller);
    void run_chain(const helper& who, call_slot& slot, lane_cell& share, std::uint32_t task);
    void offer_tasks(lane_cell& share, std::uint32_t count);
    [[nodiscard]] unsigned graph_lane(const helper& caller) const noexcept { return (caller.self.lane + 1U) % lanes_; }

    unsigned cores_;
    unsigned lanes_;
    std::vector<lane_cell> cells_;
    std::vector<call_slot> slots_;
    std::vector<std::thread> workers_;
    std::atomic<std::size_t> slots_used_{1};
    std::atomic<unsigned> willing_waiters_{0};
    std::atomic<bool> closing_{false};

    sleepers idle_workers_;
    sleepers idle_spares_;

    // The latest unbroken run of work done while workers slept. Only a hint, so races on it do no harm.
    alignas(cache_line) std::atomic<nanos> streak_end_{0};
    std::atomic<nanos> streak_work_{0};
};

} // namespace takt::detail
