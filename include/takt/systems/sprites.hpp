#pragma once

#include <takt/app/events.hpp>
#include <takt/app/service.hpp>
#include <takt/ecs/query.hpp>
#include <takt/gfx/sprite_playback.hpp>
#include <takt/systems/detail/tick_length.hpp>
#include <takt/systems/paused.hpp>

#include <cstdint>

namespace takt {

/// Event: a sprite shows another frame than in the tick before.
struct sprite_frame_changed {
    takt::entity entity;
    std::uint32_t frame = 0;
};
TAKT_DESCRIBE_AS(sprite_frame_changed, "takt.sprite_frame_changed", entity, frame);

/// Event: a sprite has begun another repeat.
struct sprite_looped {
    takt::entity entity;
    std::uint32_t animation = 0;
    std::uint64_t times = 1; ///< More than one if a repeat is shorter than a tick.
};
TAKT_DESCRIBE_AS(sprite_looped, "takt.sprite_looped", entity, animation, times);

/// Event: a sprite's last frame has had its time. The component stays, on that frame.
struct sprite_finished {
    takt::entity entity;
    std::uint32_t animation = 0;
};
TAKT_DESCRIBE_AS(sprite_finished, "takt.sprite_finished", entity, animation);

/// Tick system: advances every `sprite_playback` component by one tick. The sheet is a service of the app.
///
///     app.on_tick("sprites", takt::play_sprites<>);
///
/// The tag `paused<sprite_playback>` holds a sprite still. For several sheets, give each a type of its own that derives
/// from `sprite_sheet`, and say which entities use it: `takt::play_sprites<orc_sheet, takt::with<orc>>`.
template <class Sheet = sprite_sheet, class... Filters>
void play_sprites(query<sprite_playback, without<paused<sprite_playback>>, Filters...> sprites,
                  service<const Sheet> sheet, service<const clock> time, event_writer<sprite_frame_changed> changed,
                  event_writer<sprite_looped> looped, event_writer<sprite_finished> finished) {
    const std::chrono::nanoseconds step = detail::tick_length(*time);
    sprites.par_each([&](entity e, sprite_playback& playback) {
        const sprite_progress progress = playback.advance(*sheet, step);
        if (progress.frame_changed) changed.send({e, playback.frame});
        if (progress.loops != 0) looped.send({e, playback.animation, progress.loops});
        if (progress.finished) finished.send({e, playback.animation});
    });
}

} // namespace takt
