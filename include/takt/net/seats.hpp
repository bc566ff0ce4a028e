#pragma once

#include <takt/app/input.hpp>
#include <takt/base/describe.hpp>

#include <vector>

// What systems read of a match, beside `takt::input`. Both are inputs, so replays record them. They need no library.
namespace takt::net {

/// What the relay fixed about one seat for this tick. A seat's number is its player's in `takt::input`.
struct seat {
    bool present = false;
    bool joined = false;   ///< The first tick of being present.
    bool returned = false; ///< With `joined`: it is the player who last left this seat, back after a lost connection.
    bool left = false;     ///< The first tick of being absent.
    bool replaced = false; ///< The input came too late, and the relay put another in its place.

    friend bool operator==(const seat&, const seat&) = default;
};
TAKT_DESCRIBE_AS(seat, "takt.seat", present, joined, returned, left, replaced);

/// System parameter: `seats[i]`, for each `i` below `seats.size()`. Outside a match the size is zero.
using seats = input<seat>;

/// System parameter: `orders[i]` is what seat `i` ordered for this tick, in the order sent.
template <class Order>
using orders = input<std::vector<Order>>;

} // namespace takt::net
