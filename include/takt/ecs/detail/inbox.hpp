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

/// How many of an inbox's items one tick sent.
struct inbox_batch {
    std::uint64_t tick;
    std::uint64_t count;
};
TAKT_DESCRIBE_AS(inbox_batch, "takt.batch", tick, count);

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

    /// Keeps at least the last `backlog` ticks. Dropping waits until there are twice as many, so its cost is amortised.
    void append(std::span<const T> more, std::uint64_t tick, std::uint64_t backlog) {
        if (!batches.empty() && tick > batches.front().tick && (tick - batches.front().tick) / 2 > backlog)
            drop_before(tick - backlog);
        if (items.capacity() - items.size() < more.size()) reserve(more.size());
        if (batches.empty() || batches.back().tick != tick) batches.push_back({tick, 0});
        for (const T& item : more) {
            items.push_back(item);
            ++batches.back().count;
        }
    }

    void drop_from(std::uint64_t tick) noexcept {
        for (; !batches.empty() && batches.back().tick >= tick; batches.pop_back())
            for (std::uint64_t n = batches.back().count; n != 0 && !items.empty(); --n) items.pop_back();
    }

    void clear() noexcept {
        items.clear();
        batches.clear();
        missed = 0;
    }

private:
    void drop_before(std::uint64_t tick) {
        std::size_t count = 0;
        auto kept = batches.begin();
        for (; kept != batches.end() && kept->tick < tick; ++kept)
            count += static_cast<std::size_t>(kept->count < items.size() - count ? kept->count : items.size() - count);
        items.erase(items.begin(), items.begin() + static_cast<std::ptrdiff_t>(count));
        batches.erase(batches.begin(), kept);
        missed += count;
    }
};
template <class T>
TAKT_DESCRIBE_AS(inbox<T>, "takt.inbox<T>", items, batches, missed);

/// An inbox as its writers see it.
struct subscription {
    value_slot* slot;
    const std::uint64_t* backlog; ///< Its system's, in ticks.
};

} // namespace takt::detail
