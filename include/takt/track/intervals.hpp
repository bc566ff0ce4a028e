#pragma once

#include <takt/track/property_list.hpp>

#include <type_traits>
#include <utility>

namespace takt {
namespace detail {

/// One list's place in a walk.
template <class Position, class Property>
struct interval_walker {
    const property_list<Position, Property>& list;
    track_cursor<Position> cursor;

    /// Moves `end` back to the next entry ahead of the cursor, if that comes first.
    void cut(Position& end, direction way) const {
        const std::size_t ahead = way == list.order() ? cursor.index : std::size_t{cursor.index} - 1;
        if (ahead >= list.size()) return;
        const Position& boundary = list.positions()[ahead];
        if (way == direction::forward ? boundary < end : end < boundary) end = boundary;
    }
};

} // namespace detail

/// Walks from `from` to `to`, either way, and cuts the way at every entry of every list. For each interval it calls
/// `visit(begin, end, const Property*...)` with what is in force there, or null. No interval is empty.
///
///     takt::for_each_interval(0.0, 900.0, [](double begin, double end, const limit* l, const slope* s) { ... },
///                             line.properties<limit>().forward(), line.properties<slope>());
template <class Position, class Visit, class... Properties>
void for_each_interval(std::type_identity_t<Position> from, std::type_identity_t<Position> to, Visit&& visit,
                       const property_list<Position, Properties>&... lists) {
    detail::require_position(from);
    detail::require_position(to);
    const direction way = to < from ? direction::backward : direction::forward;
    [&](detail::interval_walker<Position, Properties>... walkers) {
        for (Position begin = from; !(begin == to);) {
            Position end = to;
            [&](const Properties*... in_force) {
                (walkers.cut(end, way), ...);
                visit(std::as_const(begin), std::as_const(end), in_force...);
            }(walkers.list.follow(walkers.cursor, begin)...);
            begin = end;
        }
    }(detail::interval_walker<Position, Properties>{lists, {from, way}}...);
}

} // namespace takt
