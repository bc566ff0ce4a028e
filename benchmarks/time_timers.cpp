#include "harness/bench.hpp"

#include <takt/time/timer_wheel.hpp>

#include <algorithm>
#include <numeric>
#include <queue>
#include <random>

namespace {

using namespace std::chrono_literals;
using std::chrono::nanoseconds;

constexpr nanoseconds horizon = 60s;
constexpr nanoseconds frame = 16'666'667ns;

/// The usual timer queue: a heap of deadlines beside a table of callbacks, where cancelling only sets a flag.
class heap_timers {
public:
    template <class F>
    std::uint32_t after(nanoseconds delay, F callback) {
        if (heap_.empty()) {
            callbacks_.clear();
            cancelled_.clear();
        }
        const auto id = static_cast<std::uint32_t>(callbacks_.size());
        callbacks_.emplace_back(callback);
        cancelled_.push_back(false);
        heap_.emplace(now_ + delay, id);
        return id;
    }

    void cancel(std::uint32_t id) { cancelled_[id] = true; }

    void advance(nanoseconds elapsed) {
        now_ += elapsed;
        while (!heap_.empty() && heap_.top().first <= now_) {
            const std::uint32_t id = heap_.top().second;
            heap_.pop();
            if (!cancelled_[id]) callbacks_[id]();
        }
    }

private:
    using entry = std::pair<nanoseconds, std::uint32_t>;
    std::priority_queue<entry, std::vector<entry>, std::greater<>> heap_;
    std::vector<std::function<void()>> callbacks_;
    std::vector<bool> cancelled_;
    nanoseconds now_{};
};

// Delays are random within a minute, a random half is cancelled, oldest first or shuffled, and time moves frame by
// frame. The first round grows each side's memory, as a running program's would have been; it is the slower sample.
template <class Timers, bool Shuffled = false>
void schedule_cancel_fire(bench::trial& trial) {
    std::mt19937_64 random{1};
    std::vector<nanoseconds> delays(trial.size());
    for (nanoseconds& delay : delays) delay = nanoseconds(random() >> 1U) % horizon;
    std::vector<std::uint32_t> victims(trial.size());
    std::iota(victims.begin(), victims.end(), 0U);
    std::shuffle(victims.begin(), victims.end(), random);
    victims.resize(trial.size() / 2);
    if constexpr (!Shuffled) std::sort(victims.begin(), victims.end());

    Timers timers;
    std::uint64_t order = 0;
    std::vector<decltype(timers.after(1s, [] {}))> ids(trial.size());
    for (int round = 0; round < 3; ++round) {
        trial.time(trial.size(), [&] {
            for (std::size_t i = 0; i < ids.size(); ++i)
                ids[i] = timers.after(delays[i], [&order, i] { order = order * 31 + i; });
            for (const std::uint32_t victim : victims) timers.cancel(ids[victim]);
            for (nanoseconds passed{}; passed < horizon; passed += frame) timers.advance(frame);
        });
    }
    trial.checksum(order);
}

const bench::add timers_row{{.name = "time.timers",
                             .target = 0.20,
                             .sizes = {1'000'000, 10'000},
                             .takt = schedule_cancel_fire<takt::timer_wheel>,
                             .baselines = {{"std::priority_queue", schedule_cancel_fire<heap_timers>}},
                             .others = {{"Takt, shuffled", schedule_cancel_fire<takt::timer_wheel, true>},
                                        {"std::priority_queue, shuffled", schedule_cancel_fire<heap_timers, true>}},
                             .turns = 1}};

} // namespace
