#include "ballots.hpp"

#include <algorithm>

namespace takt::detail::net {
namespace {

template <class Votes>
bool has_vote_of(const Votes& votes, std::uint64_t member) {
    return std::ranges::any_of(votes, [&](const auto& each) { return each.who.member == member; });
}

} // namespace

void ballots::open(std::uint64_t tick, std::optional<std::uint64_t> awaited) {
    if (ballots_.size() == kept) {
        const auto oldest = ballots_.begin() + (ballots_.front().tick == awaited ? 1 : 0);
        std::erase(uncounted_, oldest->tick);
        ballots_.erase(oldest);
    }
    ballots_.push_back({tick, {}, {}, {}});
}

ballots::ballot* ballots::find(std::uint64_t tick) {
    const auto found = std::ranges::lower_bound(ballots_, tick, {}, &ballot::tick);
    return found != ballots_.end() && found->tick == tick ? &*found : nullptr;
}

std::optional<std::uint64_t> ballots::verdict(std::uint64_t tick) {
    const ballot* found = find(tick);
    return found != nullptr ? found->verdict : std::nullopt;
}

bool ballots::agrees(const voter& who, std::uint64_t tick) {
    const ballot* found = find(tick);
    return found == nullptr || tick <= who.since || std::ranges::any_of(found->votes, [&](const cast_vote& each) {
               return each.who.member == who.member && each.hash == found->verdict;
           });
}

void ballots::vote(const voter& who, std::uint64_t tick, std::uint64_t hash, nanoseconds now) {
    ballot* open = find(tick);
    if (open == nullptr || tick <= who.since || has_vote_of(open->votes, who.member)) return;
    if (open->votes.empty()) open->first_vote_at = now;
    open->votes.push_back({who, hash});
    const auto at = std::ranges::lower_bound(uncounted_, tick);
    if (open->verdict != hash && (at == uncounted_.end() || *at != tick)) uncounted_.insert(at, tick);
}

void ballots::decide(ballot& open, std::span<const voter> voters, bool waited_enough) {
    const auto is_due = [&](const voter& each) { return each.since < open.tick; };
    const bool players_decide =
        std::ranges::any_of(open.votes, [](const cast_vote& each) { return each.who.plays; }) ||
        std::ranges::any_of(voters, [&](const voter& each) { return each.plays && is_due(each); });
    const cast_vote* leader = nullptr;
    std::ptrdiff_t support = 0, cast = 0;
    for (const cast_vote& each : open.votes) {
        if (each.who.plays != players_decide) continue;
        ++cast;
        const std::ptrdiff_t same = leader != nullptr && leader->hash == each.hash
                                        ? support
                                        : std::ranges::count_if(open.votes, [&](const cast_vote& other) {
                                              return other.who.plays == players_decide && other.hash == each.hash;
                                          });
        if (leader == nullptr || same > support || (same == support && each.who.member < leader->who.member)) {
            leader = &each;
            support = same;
        }
    }
    const std::ptrdiff_t missing = std::ranges::count_if(voters, [&](const voter& each) {
        return each.plays == players_decide && is_due(each) && !has_vote_of(open.votes, each.member);
    });
    if (leader != nullptr && (2 * support > cast + missing || missing == 0 || waited_enough))
        open.verdict = leader->hash;
}

ballots::dissent ballots::expel(const ballot& decided, cast_vote odd) {
    dissent found{odd.who.member, decided.tick, std::max(first_tick_, odd.who.since), {}};
    std::size_t cast = 0;
    for (const cast_vote& each : decided.votes) {
        if (!odd.who.plays || !each.who.plays) continue;
        ++cast;
        if (each.hash == decided.verdict) found.tied_with.push_back(each.who.member);
    }
    if (2 * found.tied_with.size() > cast) found.tied_with.clear();
    for (ballot& each : ballots_) {
        if (each.tick < found.tick && each.verdict && has_vote_of(each.votes, found.member))
            found.last_equal = each.tick;
        if (each.tick >= found.tick)
            std::erase_if(each.votes, [&](const cast_vote& vote) { return vote.who.member == found.member; });
    }
    return found;
}

std::optional<ballots::dissent> ballots::count(std::span<const voter> voters, nanoseconds now, nanoseconds patience) {
    for (auto tick = uncounted_.begin(); tick != uncounted_.end();) {
        ballot& open = *find(*tick);
        if (!open.verdict) decide(open, voters, now - open.first_vote_at >= patience);
        const auto odd =
            std::ranges::find_if(open.votes, [&](const cast_vote& each) { return each.hash != open.verdict; });
        if (open.verdict && odd != open.votes.end()) return expel(open, *odd);
        tick = odd == open.votes.end() ? uncounted_.erase(tick) : tick + 1;
    }
    return std::nullopt;
}

} // namespace takt::detail::net
