#pragma once

#include <takt/base/describe.hpp>

#include <cstdint>

namespace takt {

/// A way along a track: forward is towards greater positions.
enum class direction : std::uint8_t { forward, backward };
TAKT_DESCRIBE_ENUM(direction, forward, backward);

/// The other way.
constexpr direction opposite(direction way) noexcept {
    return way == direction::forward ? direction::backward : direction::forward;
}

} // namespace takt
