#pragma once

#include <takt/base/describe.hpp>

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

// The queue of events or removals that one system has yet to read.
// Event writers and change tracking fill it, and it is kept in a resource slot.
namespace takt::detail {

struct value_slot;

/// When something was sent.
struct send_time {
    static constexpr std::uint32_t in_the_tick = ~std::uint32_t{0};

    std::uint64_t tick;
    /// A snapshot can lie between start-up systems and their tick. So for a frame reader, which has to know what a
    /// restore takes back, this counts those that had begun.
    std::uint32_t started = in_the_tick;
};

/// How many of an inbox's items were sent at one time.
struct inbox_batch {
    std::uint64_t tick;
    std::uint64_t count;
    std::uint32_t started = send_time::in_the_tick; ///< Always this in an inbox that is state.
};
TAKT_DESCRIBE_AS(inbox_batch, "takt.batch", tick, count);
TAKT_OMIT(inbox_batch, started);

// The bookkeeping of an inbox that holds `held` items, whatever their type.

/// Keeps at least the last `backlog` ticks, and returns how many of the first items go. Dropping waits until there are
/// twice as many, so its cost is amortised.
std::size_t expire_batches(std::vector<inbox_batch>& batches, std::size_t held, std::uint64_t tick,
                           std::uint64_t backlog) noexcept;
/// Forgets what was sent after `now`, and returns how many of the last items go.
std::size_t take_back_batches(std::vector<inbox_batch>& batches, std::size_t held, send_time now) noexcept;
/// The batch that counts what is sent at `when`.
inbox_batch& open_batch(std::vector<inbox_batch>& batches, send_time when);

/// What one reader has yet to see. Each reader has its own, so a frame system's reading cannot touch state.
template <class T>
struct inbox {
    std::vector<T> items;
    std::vector<inbox_batch> batches;
    std::uint64_t missed = 0;

    [[nodiscard]] bool empty() const noexcept { return items.empty() && batches.empty() && missed == 0; }

    /// Makes sure that the next `append` of `count` items allocates nothing here.
    void reserve(std::size_t count) {
        if (items.capacity() - items.size() < count) items.reserve(2 * items.size() + count);
        if (batches.capacity() == batches.size()) batches.reserve(2 * batches.size() + 1);
    }

    void append(std::span<const T> more, send_time when, std::uint64_t backlog) {
        if (const std::size_t old = expire_batches(batches, items.size(), when.tick, backlog); old != 0) {
            items.erase(items.begin(), items.begin() + static_cast<std::ptrdiff_t>(old));
            missed += old;
        }
        if (items.capacity() - items.size() < more.size()) reserve(more.size());
        inbox_batch& batch = open_batch(batches, when);
        if constexpr (std::is_trivially_copyable_v<T> && std::is_copy_assignable_v<T>) {
            items.insert(items.end(), more.data(), more.data() + more.size());
            batch.count += more.size();
        } else {
            for (const T& item : more) {
                items.push_back(item);
                ++batch.count;
            }
        }
    }

    void drop_after(send_time now) noexcept {
        for (std::size_t n = take_back_batches(batches, items.size(), now); n != 0; --n) items.pop_back();
    }

    void clear() noexcept {
        items.clear();
        batches.clear();
        missed = 0;
    }
};
template <class T>
TAKT_DESCRIBE_AS(inbox<T>, "takt.inbox<T>", items, batches, missed);

/// An inbox as its writers see it.
struct subscription {
    value_slot* slot;
    const std::uint64_t* backlog; ///< Its system's, in ticks.
    bool for_frames = false;
};

} // namespace takt::detail
