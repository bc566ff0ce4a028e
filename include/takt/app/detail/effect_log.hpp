#pragma once

#include <takt/app/detail/parameter.hpp>
#include <takt/events/signal.hpp>

#include <cstdint>
#include <utility>
#include <vector>

namespace takt::detail {

class effect_log_base {
public:
    effect_log_base() = default;
    effect_log_base(const effect_log_base&) = delete;
    effect_log_base& operator=(const effect_log_base&) = delete;
    virtual ~effect_log_base() = default;

    virtual void drop_unsent() noexcept = 0;
    virtual void forget() noexcept = 0;
    /// What has been sent so far came from start-up systems. It is matched apart from what the tick sends and is never
    /// withdrawn, since a snapshot may lie between the two.
    virtual void end_start() noexcept = 0;
    /// Compares what `tick` has just sent with what it sent when it last ran, and tells the outside the difference.
    /// With `only_start` the tick has yet to run.
    virtual void deliver(std::uint64_t tick, bool only_start, std::uint64_t memory) = 0;
};

/// The app's log for a type. `make` is called at its first use.
effect_log_base& effect_log_for(engine& app, const type_info& type, effect_log_base* (*make)());

/// The effects of one type that the outside has been told of, by tick.
template <class T>
class effect_log final : public effect_log_base {
public:
    static effect_log& of(engine& app) {
        static_assert(std::is_copy_constructible_v<T> && std::is_move_assignable_v<T> && !std::is_same_v<T, bool>,
                      "an effect is a copyable, assignable struct, named without const");
        if constexpr (kind_of<T>() == type_kind::opaque) {
            TAKT_DETAIL_MISTAKE(type_needs_TAKT_DESCRIBE, T,
                                "effects are matched across reruns by their described fields");
        }
        return static_cast<effect_log&>(
            effect_log_for(app, type_of<T>(), []() -> effect_log_base* { return new effect_log; }));
    }

    signal<void(const T&, std::uint64_t)> delivered;
    signal<void(const T&, std::uint64_t)> withdrawn;
    std::vector<T> sent;

    void drop_unsent() noexcept override {
        sent.clear();
        sent_at_start_ = 0;
    }
    void end_start() noexcept override { sent_at_start_ = sent.size(); }
    void forget() noexcept override { log_.clear(); }

    void deliver(std::uint64_t tick, bool only_start, std::uint64_t memory) override {
        if (!log_.empty() && tick > log_.front().tick && (tick - log_.front().tick) / 2 > memory)
            log_.erase(log_.begin(), first_at(tick - memory));
        const auto first = first_at(tick);
        const auto last = first_at(tick + 1);
        if (first == last && sent.empty()) return;

        earlier_.assign(first, last);
        current_.clear();
        std::size_t unmatched = 0; // a rerun mostly repeats the same order, so the search starts here
        for (T& value : sent) {
            const bool at_start = current_.size() < sent_at_start_;
            std::size_t at = unmatched;
            while (at != earlier_.size() && (earlier_[at].matched || earlier_[at].at_start != at_start ||
                                             !equal_values(type_of<T>(), &earlier_[at].value, &value)))
                ++at;
            if (at != earlier_.size()) earlier_[at].matched = true;
            while (unmatched != earlier_.size() && earlier_[unmatched].matched) ++unmatched;
            current_.push_back({std::move(value), tick, at_start, at != earlier_.size()});
        }
        for (entry& old : earlier_)
            if (!old.matched && (only_start || old.at_start)) {
                old.matched = true;
                current_.push_back(old);
            }
        auto logged = log_.insert(log_.erase(first, last), current_.begin(), current_.end());
        for (std::size_t i = 0; i != current_.size(); ++i) (logged++)->matched = false;

        for (const entry& old : earlier_)
            if (!old.matched) withdrawn(old.value, tick);
        for (const entry& now : current_)
            if (!now.matched) delivered(now.value, tick);
    }

private:
    struct entry {
        T value;
        std::uint64_t tick;
        bool at_start;
        bool matched;
    };

    auto first_at(std::uint64_t tick) noexcept {
        auto low = log_.begin();
        for (auto high = log_.end(); low != high;) {
            const auto middle = low + (high - low) / 2;
            if (middle->tick < tick)
                low = middle + 1;
            else
                high = middle;
        }
        return low;
    }

    std::size_t sent_at_start_ = 0;
    std::vector<entry> log_;
    std::vector<entry> earlier_;
    std::vector<entry> current_;
};

} // namespace takt::detail
