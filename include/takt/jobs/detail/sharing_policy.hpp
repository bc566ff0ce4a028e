// Judges from its run times whether repeated work is too small to share between threads.
// A pool keeps one for each task graph, and an app one for each batch of systems.
#pragma once

#include <takt/jobs/detail/clock.hpp>

#include <algorithm>
#include <cstddef>

namespace takt::detail {

/// Handing work to another core costs a microsecond or two in cache misses, so work that keeps finishing within a limit
/// stays on the caller. Shared, such work takes several times as long, and only a *trial* on the caller tells it from
/// work that gains. Work starts shared, and gets a trial after enough short runs in a row. On the caller, quick runs
/// earn credit and late ones spend it; without credit, or after one very slow run, the work is shared again.
class sharing_policy {
public:
    /// The limit grows with the tasks that would be passed between cores. The first trial comes early, since a graph
    /// may be short-lived.
    [[nodiscard]] static constexpr sharing_policy for_graph(std::size_t tasks) noexcept {
        return {3'000 + (200 * static_cast<nanos>(tasks)), 1, 64};
    }

    /// The verdict also keeps the systems' small parallel loops on the caller, so the limit is higher. The long wait
    /// for a trial keeps a batch shared if it has a heavy system that runs only now and then.
    [[nodiscard]] static constexpr sharing_policy for_systems() noexcept { return {15'000, 128, 128}; }

    struct timing {
        nanos start;
        nanos end;
        bool on_caller;
    };

    /// Calls `work(on_caller)` and learns from the time that it takes. A run that throws is not counted.
    template <class Work>
    timing run(const Work& work, clock_function now = clock_now) {
        const bool on_caller = runs_until_trial_ == 0;
        const nanos start = now();
        work(on_caller);
        const nanos end = now();
        if (on_caller) {
            record_on_caller(end - start);
        } else {
            record_shared(end - start);
        }
        return {start, end, on_caller};
    }

private:
    static constexpr nanos short_when_shared = 4; // times the limit
    static constexpr nanos very_slow = 13;        // times the limit
    static constexpr int price_of_a_late_run = 16;
    static constexpr int most_credit = 128;

    constexpr sharing_policy(nanos limit, int runs_before_first_trial, int runs_between_trials) noexcept
        : limit_(limit), runs_between_trials_(runs_between_trials), runs_needed_(runs_before_first_trial),
          runs_until_trial_(runs_before_first_trial) {}

    void record_shared(nanos taken) noexcept {
        runs_until_trial_ = taken < short_when_shared * limit_ ? runs_until_trial_ - 1 : runs_needed_;
    }

    void record_on_caller(nanos taken) noexcept {
        if (taken < limit_) {
            credit_ = (std::min)(credit_ + 1, most_credit);
        } else if (taken < very_slow * limit_ && credit_ >= price_of_a_late_run) {
            credit_ -= price_of_a_late_run;
        } else {
            runs_until_trial_ = runs_needed_ = runs_between_trials_;
            credit_ = price_of_a_late_run;
        }
    }

    nanos limit_;
    int runs_between_trials_;
    int runs_needed_;                  // short shared runs in a row that earn the next trial
    int runs_until_trial_;             // 0 while the work is on the caller
    int credit_ = price_of_a_late_run; // a trial's first run finds its data in the other cores' caches
};

} // namespace takt::detail
