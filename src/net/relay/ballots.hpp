#pragma once

// The hashes that a match's clients report, and which of them is right.
// A match opens a ballot for each tick whose state is compared, and acts on the dissent that `count` finds.

#include "net/wire/messages.hpp"

#include <deque>
#include <vector>

namespace takt::detail::net {

class ballots {
public:
    static constexpr std::size_t kept = 512;

    /// A client that is connected and in step.
    struct voter {
        std::uint64_t member;
        bool plays;          ///< Spectators decide only where no player can.
        std::uint64_t since; ///< It reports the ticks after this.
    };
    struct dissent {
        std::uint64_t member;
        std::uint64_t tick;
        std::uint64_t last_equal;
        /// Without a majority the member that came first is taken to be right. Then these agreed with it.
        std::vector<std::uint64_t> tied_with;
    };

    explicit ballots(std::uint64_t first_tick) noexcept : first_tick_(first_tick) {}

    /// Ticks ascend. The oldest ballot makes room, unless it is that of `awaited`.
    void open(std::uint64_t tick, std::optional<std::uint64_t> awaited);
    /// A second vote, or one for a tick without a ballot, is ignored.
    void vote(const voter& who, std::uint64_t tick, std::uint64_t hash, nanoseconds now);
    [[nodiscard]] bool has_votes_to_count() const noexcept { return !uncounted_.empty(); }
    /// Decides what can be, without those who are `patience` later than the first. Gives the earliest dissent that has
    /// not been given yet, and drops that member's votes.
    std::optional<dissent> count(std::span<const voter> voters, nanoseconds now, nanoseconds patience);

    [[nodiscard]] std::optional<std::uint64_t> verdict(std::uint64_t tick);
    /// Whether `who` has voted for the verdict, or is not asked for that tick.
    [[nodiscard]] bool agrees(const voter& who, std::uint64_t tick);

private:
    struct cast_vote {
        voter who;
        std::uint64_t hash;
    };
    struct ballot {
        std::uint64_t tick;
        std::vector<cast_vote> votes;
        nanoseconds first_vote_at;
        std::optional<std::uint64_t> verdict;
    };

    [[nodiscard]] ballot* find(std::uint64_t tick);
    static void decide(ballot& open, std::span<const voter> voters, bool waited_enough);
    dissent expel(const ballot& decided, cast_vote odd);

    std::uint64_t first_tick_;
    std::deque<ballot> ballots_;
    std::vector<std::uint64_t> uncounted_; ///< Ascending ticks with a vote that is undecided or has not been judged.
};

} // namespace takt::detail::net
