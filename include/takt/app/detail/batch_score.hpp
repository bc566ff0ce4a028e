#pragma once

#include <algorithm>
#include <chrono>

namespace takt::detail {

/// Decides from a batch's times whether it is worth sharing out. The result is the same either way.
///
/// Handing a system to another core costs a microsecond or two in cache misses, so a batch that keeps finishing within
/// `quick` stays on the caller. Shared out, such a batch takes several times as long: so one that keeps within
/// `doubtful` is tried on the caller. One slow run sends it back to the pool for a while, which also covers a heavy
/// system that runs only now and then.
class batch_score {
public:
    [[nodiscard]] bool is_small() const noexcept { return score_ >= needed; }

    void record(std::chrono::nanoseconds taken) noexcept {
        if (!is_small()) {
            score_ = taken < doubtful ? score_ + 1 : 0;
            if (is_small()) score_ += penalty; // the first run finds its data in the other cores' caches
        } else if (taken < quick) {
            score_ = (std::min)(score_ + 1, 2 * needed);
        } else {
            score_ -= penalty;
            if (taken >= slow || !is_small()) score_ = 0;
        }
    }

private:
    static constexpr std::chrono::microseconds quick{15};
    static constexpr std::chrono::microseconds doubtful{60};
    static constexpr std::chrono::microseconds slow{200};
    static constexpr int needed = 128;
    static constexpr int penalty = 16;

    int score_ = 0;
};

} // namespace takt::detail
