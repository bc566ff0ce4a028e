#pragma once

#include <takt/base/describe.hpp>

namespace takt {

/// A tag that holds an entity's `timer<What>` still, or the tween that animates its component `What`.
/// `paused<sprite_playback>` holds its sprite.
template <class What>
struct paused {};

template <class What>
TAKT_DESCRIBE_AS(paused<What>, "takt.paused<>");

} // namespace takt
