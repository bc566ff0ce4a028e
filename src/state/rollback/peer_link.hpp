#pragma once

// What a rollback session knows of the exchange with one other peer: what each side has of the other's.
// rollback_exchange.cpp keeps it up to date, and the session reads it to decide whether to stall.

#include <cstdint>

namespace takt::detail {

struct peer_link {
    std::uint64_t inputs_acknowledged = 0;
    std::uint64_t hashes_acknowledged = 0;
    std::uint64_t hashes_compared = 0;
    std::uint64_t hashes_equal = 0;
    std::uint64_t tick = 0;
    std::uint64_t tick_heard = 0;
    /// Messages in a row, since this side last tried to advance, in which the peer had all our inputs and stood still.
    unsigned idle_messages = 0;
};

} // namespace takt::detail
