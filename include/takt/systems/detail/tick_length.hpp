#pragma once

#include <takt/time/clock.hpp>

#include <chrono>

namespace takt::detail {

/// A second does not divide into 60 whole numbers of nanoseconds. These lengths differ by one, and add up exactly.
constexpr std::chrono::nanoseconds tick_length(const clock& now) noexcept {
    return clock(now.tick() + 1, now.rate()).time() - now.time();
}

} // namespace takt::detail
