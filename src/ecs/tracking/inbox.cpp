#include <takt/ecs/detail/inbox.hpp>

#include <algorithm>

// A loaded inbox may have counts that exceed its items, so each sum stops at what is held.
namespace takt::detail {
namespace {

std::size_t plus_batch(std::size_t so_far, const inbox_batch& batch, std::size_t held) noexcept {
    return so_far + static_cast<std::size_t>(std::min<std::uint64_t>(batch.count, held - so_far));
}

} // namespace

std::size_t expire_batches(std::vector<inbox_batch>& batches, std::size_t held, std::uint64_t tick,
                           std::uint64_t backlog) noexcept {
    if (batches.empty() || tick <= batches.front().tick || (tick - batches.front().tick) / 2 <= backlog) return 0;
    std::size_t count = 0;
    auto kept = batches.begin();
    for (; kept != batches.end() && kept->tick < tick - backlog; ++kept) count = plus_batch(count, *kept, held);
    batches.erase(batches.begin(), kept);
    return count;
}

std::size_t take_back_batches(std::vector<inbox_batch>& batches, std::size_t held, send_time now) noexcept {
    const auto later = [&](const inbox_batch& sent) {
        return sent.tick != now.tick ? sent.tick > now.tick : sent.started > now.started;
    };
    std::size_t count = 0;
    for (; !batches.empty() && later(batches.back()); batches.pop_back())
        count = plus_batch(count, batches.back(), held);
    return count;
}

inbox_batch& open_batch(std::vector<inbox_batch>& batches, send_time when) {
    if (batches.empty() || batches.back().tick != when.tick || batches.back().started != when.started)
        batches.push_back({when.tick, 0, when.started});
    return batches.back();
}

} // namespace takt::detail
