#pragma once

#include "ecs/storage/memory.hpp"

#include <takt/app/effects.hpp>

#include <exception>
#include <vector>

// The effects of one type that the outside has been told of, by tick. Systems send into it, and the engine has it
// deliver after each tick. A value is moved in once and never copied, so only sending runs a constructor.
namespace takt::detail {

class effect_log {
public:
    explicit effect_log(const type_info& of) noexcept;
    effect_log(const effect_log&) = delete;
    effect_log& operator=(const effect_log&) = delete;
    ~effect_log();

    void send(void* moved_from);
    void drop_unsent() noexcept;
    /// What has been sent so far came from start-up systems. It is matched apart from what the tick sends and is never
    /// withdrawn, since a snapshot may lie between the two.
    void end_start() noexcept;
    /// The state has another past now, so nothing that it sends was delivered before.
    void forget() noexcept;
    /// The state was restored, so what it sends may have been delivered before.
    void rewind() noexcept { timeline_ += muted ? 0 : 1; }
    /// Compares what `tick` has just sent with what it sent when it last ran, and tells the outside the difference.
    /// With `only_start` the tick has yet to run. Ticks are remembered for at least `memory` more.
    void deliver(std::uint64_t tick, bool only_start, std::uint64_t memory);

    const type_info& type;
    effect_signal delivered;
    effect_signal withdrawn;
    std::exception_ptr failure; ///< The first that a handler threw.
    bool muted = false;         ///< What is sent is dropped, and the log stays as it is.

private:
    struct entry {
        void* value;
        std::uint64_t tick;
        bool at_start;
        bool matched;
        std::uint64_t timeline = 0; ///< In which it was last sent. Zero until it is logged.
    };
    /// An entry of `earlier_`. Sorted, those with one hash are a run, whose first says where the unmatched begin.
    struct candidate {
        std::uint64_t hash;
        std::size_t position;
        std::size_t run_start;
    };

    [[nodiscard]] std::vector<entry>::iterator first_at(std::uint64_t tick) noexcept;
    /// Several steps can change modes before one tick runs. Without a restore, none of them is a rerun of another.
    [[nodiscard]] bool stands(const entry& old) const noexcept { return old.at_start && old.timeline == timeline_; }
    [[nodiscard]] bool can_match(const entry& old, const entry& now) const noexcept;
    void match_by_hash(std::size_t first) noexcept;
    void drop(std::span<const entry> entries) noexcept;

    block_pool values_;
    std::vector<entry> sent_;
    std::vector<entry> log_;
    std::vector<entry> earlier_;
    std::vector<candidate> candidates_;
    std::uint64_t timeline_ = 1;
    bool telling_ = false;
    bool forget_afterwards_ = false; ///< A handler has loaded a state, while the values are still needed.
};

} // namespace takt::detail
