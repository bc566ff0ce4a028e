#pragma once

#include <takt/base/function_ref.hpp>
#include <takt/track/cursor.hpp>
#include <takt/track/detail/arithmetic.hpp>

#include <cstddef>
#include <cstdint>
#include <vector>

// Sorts and searches the positions along a track.
// `property_list` finds its entries with it.
namespace takt::detail {

/// The indices below `count`, stably sorted by `before`.
std::vector<std::uint32_t> stable_order(std::size_t count, function_ref<bool(std::uint32_t, std::uint32_t)> before);

/// The length of the prefix of `items` for which `in_prefix` holds. No branch depends on the data, so searches do not
/// mispredict and several can overlap.
template <class T, class Predicate>
TAKT_DETAIL_INLINE std::size_t prefix_length(const T* items, std::size_t count, Predicate in_prefix) {
    if (count == 0) return 0;
    std::size_t first = 0;
    while (count >= 4) { // three loads that do not wait for each other do the work of two that do
        const std::size_t quarter = count / 4;
        const T* probe = items + first + quarter;
        first += quarter * (std::size_t{in_prefix(probe[0])} + std::size_t{in_prefix(probe[quarter])} +
                            std::size_t{in_prefix(probe[2 * quarter])});
        count -= 3 * quarter;
    }
    while (count > 1) {
        const std::size_t half = count / 2;
        first = in_prefix(items[first + half]) ? first + half : first;
        count -= half;
    }
    return first + static_cast<std::size_t>(in_prefix(items[first]));
}

/// A property list's positions in its order of travel, and everything that needs no values.
/// A *rank* is a place between entries: the number of entries before it.
template <class Position>
struct position_index {
    std::vector<Position> positions;
    direction order = direction::forward;

    [[nodiscard]] bool before(const Position& a, const Position& b) const {
        return order == direction::forward ? a < b : b < a;
    }

    [[nodiscard]] static direction heading(const Position& from, const Position& to, direction at_rest) {
        if (from < to) return direction::forward;
        return to < from ? direction::backward : at_rest;
    }

    /// The rank just before the entries at `position`.
    [[nodiscard]] std::size_t rank_before(Position position) const {
        require_position(position);
        if (order == direction::forward)
            return prefix_length(positions.data(), positions.size(), [&](const Position& p) { return p < position; });
        return prefix_length(positions.data(), positions.size(), [&](const Position& p) { return position < p; });
    }

    /// The rank just after the entries at `position`.
    [[nodiscard]] std::size_t rank_after(Position position) const {
        require_position(position);
        if (order == direction::forward)
            return prefix_length(positions.data(), positions.size(), [&](const Position& p) { return p <= position; });
        return prefix_length(positions.data(), positions.size(), [&](const Position& p) { return position <= p; });
    }

    /// The rank of a traveller who has reached `position`, and so has passed the entries there.
    [[nodiscard]] std::size_t rank_reached(const Position& position, direction way) const {
        return way == order ? rank_after(position) : rank_before(position);
    }

    struct ranks {
        std::size_t first, last;
    };

    /// The entries from `from` up to but without `to`, whichever is greater.
    [[nodiscard]] ranks between(const Position& from, const Position& to) const {
        if (before(to, from)) return {rank_after(to), rank_after(from)};
        return {rank_before(from), rank_before(to)};
    }

    /// Whether `rank` is still right for `position`. The list may have changed since it was found.
    [[nodiscard]] bool fits(std::size_t rank, const Position& position) const {
        return rank <= positions.size() && (rank == 0 || !before(position, positions[rank - 1])) &&
               (rank == positions.size() || !before(positions[rank], position));
    }

    /// Puts `cursor` at `position`, and gives its rank. The commonest move is inline: onwards, in the same stretch or
    /// into the next.
    TAKT_DETAIL_INLINE std::size_t move(track_cursor<Position>& cursor, Position position) const {
        const std::size_t rank = cursor.index;
        const auto arrive = [&](direction way, std::size_t reached) TAKT_DETAIL_INLINE_LAMBDA {
            cursor.position = position;
            cursor.heading = way;
            cursor.index = static_cast<std::uint32_t>(reached);
            return reached;
        };
        if (rank != 0 && std::uint64_t{cursor.index} + 1 < positions.size()) [[likely]] {
            // NaN fails every comparison, and the walk refuses it.
            const Position* ahead = positions.data() + rank;
            // Branches, since adding a comparison's result would make each call wait for the one before.
            if (order == direction::forward) [[likely]] {
                if (cursor.position < position) [[likely]] {
                    if (position < ahead[0]) [[likely]] {
                        if (ahead[-1] < position) [[likely]]
                            return arrive(direction::forward, rank);
                    } else if (position < ahead[1]) {
                        return arrive(direction::forward, rank + 1);
                    }
                }
            } else if (position < cursor.position) {
                if (ahead[0] < position) {
                    if (position < ahead[-1]) return arrive(direction::backward, rank);
                } else if (ahead[1] < position) {
                    return arrive(direction::backward, rank + 1);
                }
            }
        }
        const direction way = heading(cursor.position, position, cursor.heading);
        return arrive(way, rank_near(rank, position, way));
    }

    /// `rank_reached`, in O(1) when the answer is close to `rank`, which may be anything.
    [[nodiscard]] TAKT_DETAIL_NOINLINE std::size_t rank_near(std::size_t rank, Position position, direction way) const {
        require_position(position);
        const auto passed = [&](const Position& p) {
            return way == order ? !before(position, p) : before(p, position);
        };
        constexpr int steps_before_searching = 8;
        for (int step = 0; step < steps_before_searching && rank <= positions.size(); ++step) {
            if (rank < positions.size() && passed(positions[rank]))
                ++rank;
            else if (rank > 0 && !passed(positions[rank - 1]))
                --rank;
            else
                return rank;
        }
        return rank_reached(position, way);
    }
};

} // namespace takt::detail
