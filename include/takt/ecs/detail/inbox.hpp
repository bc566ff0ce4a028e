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
    void append(std::span<const T> more, send_time when, std::uint64_t backlog) {
        const std::uint64_t tick = when.tick;
        if (!batches.empty() && tick > batches.front().tick && (tick - batches.front().tick) / 2 > backlog)
            drop_before(tick - backlog);
        if (items.capacity() - items.size() < more.size()) reserve(more.size());
        if (batches.empty() || batches.back().tick != tick || batches.back().started != when.started)
            batches.push_back({tick, 0, when.started});
        for (const T& item : more) {
            items.push_back(item);
            ++batches.back().count;
        }
    }

    void drop_after(send_time now) noexcept {
        const auto later = [&](const inbox_batch& sent) {
            return sent.tick != now.tick ? sent.tick > now.tick : sent.started > now.started;
        };
        for (; !batches.empty() && later(batches.back()); batches.pop_back())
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
    bool for_frames = false;
};

} // namespace takt::detail
