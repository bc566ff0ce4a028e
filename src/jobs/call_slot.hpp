#pragma once

#include "backoff.hpp"
#include "first_failure.hpp"
#include "float_mode.hpp"

#include <takt/jobs/executor.hpp>

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <mutex>
#include <span>

// One parallel loop or graph run, as the threads that share it see it.
// `pool_state` has a fixed number of these.
namespace takt::detail {

/// Where a call stands among nested calls.
struct lineage {
    std::uint16_t root = 0;  // the slot of the outermost call
    std::uint16_t depth = 0; // 1 for the outermost call; 0 for a worker that is in no call
};

/// Unclaimed work, in one word. It holds all that a thread needs to decide whether to take some, so a successful
/// compare-and-swap is a valid claim even if the cell has passed to another call since the word was read.
struct alignas(8) offer {
    static constexpr std::uint16_t most_units = UINT16_MAX;

    std::uint32_t work = 0; // a loop's first unit << 16 | its last + 1, or a graph's ready tasks; 0 if there is none
    std::uint16_t root = 0;
    std::uint16_t depth_and_kind = 0;

    static offer of_loop(lineage call, std::uint32_t units) noexcept {
        return {.work = units, .root = call.root, .depth_and_kind = static_cast<std::uint16_t>(call.depth * 2)};
    }
    static offer of_graph(lineage call) noexcept {
        return {.work = 0, .root = call.root, .depth_and_kind = static_cast<std::uint16_t>((call.depth * 2) + 1)};
    }

    [[nodiscard]] bool is_graph() const noexcept { return depth_and_kind % 2 != 0; }
    [[nodiscard]] lineage call() const noexcept {
        return {.root = root, .depth = static_cast<std::uint16_t>(depth_and_kind / 2)};
    }
    [[nodiscard]] std::uint32_t begin() const noexcept { return work >> 16; }
    [[nodiscard]] std::uint32_t end() const noexcept { return work & most_units; }
    [[nodiscard]] std::uint32_t size() const noexcept { return is_graph() ? work : end() - begin(); }

    /// Whether the thread of the cell's lane has begun on it.
    [[nodiscard]] bool attended() const noexcept { return !is_graph() && begin() != 0; }

    [[nodiscard]] offer with_work(std::uint32_t left) const noexcept {
        return {.work = left, .root = root, .depth_and_kind = depth_and_kind};
    }
    [[nodiscard]] offer with_range(std::uint32_t first, std::uint32_t last) const noexcept {
        return with_work(first == last ? 0 : (first << 16) | last);
    }

    /// A thread that waits for a call takes only work of the same outermost call, and at least as deep. Whatever it
    /// then waits for is deeper still: so no cycle of waits can form, and its stack is bounded by the nesting.
    [[nodiscard]] bool suits(lineage waiter) const noexcept {
        return work != 0 && (waiter.depth == 0 || (root == waiter.root && call().depth >= waiter.depth));
    }
};
static_assert(std::atomic<offer>::is_always_lock_free);

/// One lane's share of a call. All that a helper needs is in one cache line, so that a hand-over moves only that.
struct alignas(cache_line) lane_cell {
    static void no_body(std::size_t /*begin*/, std::size_t /*end*/) noexcept {}

    std::atomic<offer> unclaimed{};
    /// Units or tasks not yet reported done. While a thread has some to report, the call cannot return.
    std::atomic<std::uint32_t> unfinished{0};

    // Written before the offer; to be read only after a claim.
    std::uint16_t units = 0;
    std::uint8_t unit_shift = 0; // a unit is 2^unit_shift indices
    float_mode mode{};
    std::size_t begin = 0;
    std::size_t end = 0;
    executor::range_body body{no_body};
    graph_state* graph = nullptr;
};

/// The place of one running call. It belongs to the pool, not to the caller's stack, so a late helper may still touch
/// it after the call has returned.
struct call_slot {
    enum class owner_state : std::uint8_t { awake, asleep, asleep_but_willing };

    /// Odd while a call has the slot.
    alignas(cache_line) std::atomic<std::uint32_t> sequence{0};
    std::uint32_t seen_by_regulars = 0; // `sequence` at each watcher's last look
    std::uint32_t seen_by_spares = 0;

    // Read by every call, written by few.
    alignas(cache_line) std::span<lane_cell> cells;
    std::atomic<owner_state> owner{owner_state::awake};
    first_failure failure;
    std::mutex mutex;
    std::condition_variable bell;

    [[nodiscard]] bool finished() const noexcept {
        return std::ranges::all_of(cells, [](const lane_cell& share) { return share.unfinished.load() == 0; });
    }

    [[nodiscard]] std::uint64_t unclaimed() const noexcept {
        std::uint64_t sum = 0;
        for (const lane_cell& share : cells) sum += share.unclaimed.load(std::memory_order_relaxed).size();
        return sum;
    }

    /// The owner sets its state and then looks at the counts; a helper sets a count and then looks at the state. All
    /// four are sequentially consistent, so one of them sees the other.
    void wake_owner() {
        if (owner.load() == owner_state::awake) return;
        {
            const std::scoped_lock lock(mutex);
            owner.store(owner_state::awake);
        }
        bell.notify_one();
    }

    void report(lane_cell& share, std::uint32_t done) {
        if (share.unfinished.fetch_sub(done) == done) wake_owner();
    }
};

} // namespace takt::detail
