#pragma once

#include <takt/track/direction.hpp>

#include <cstdint>

namespace takt {

/// Where a moving object is on one property list; `property_list::follow` moves it. It is plain data without
/// pointers, so it can live in a component and be rewound. It stays usable when the list changes.
///
///     takt::track_cursor<double> front{.position = 1200, .heading = takt::direction::backward};
template <class Position>
struct track_cursor {
    Position position{};
    direction heading = direction::forward; ///< The way it last moved, which decides ties on a boundary.
    std::uint32_t index = UINT32_MAX;       ///< Kept by `follow`: how many entries lie before it in the list's order.
};
template <class Position>
TAKT_DESCRIBE_AS(track_cursor<Position>, "takt.track_cursor<>", position, heading, index);

} // namespace takt
