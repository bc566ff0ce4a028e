#pragma once

#include <takt/gfx/sprite_sheet.hpp>

#include <chrono>
#include <cstdint>
#include <string_view>

namespace takt {

/// What happened during one `sprite_playback::advance`.
struct sprite_progress {
    bool frame_changed = false;
    bool finished = false;   ///< Reported once, when the last frame has had its time.
    std::uint64_t loops = 0; ///< How many further repeats began. Each leg of a ping-pong is one.
};

/// How far an animation has played. It is plain data that holds no pointer, so it can be a component, and be
/// copied, hashed and saved. The frame depends on `elapsed` alone, however the time was cut into steps.
///
///     takt::sprite_playback walk = *takt::sprite_playback::start(sheet, "walk");
///     walk.advance(sheet, 250ms);
///     draw(walk.frame);
///
/// A default one stands on frame 0 and never moves.
struct sprite_playback {
    float speed = 1;          ///< May be changed at any time. Zero or less holds the frame.
    std::uint32_t repeat = 0; ///< Starts as the animation's, and may be changed. 0 is forever.

    // These are for reading: `start` and `advance` keep them in step.
    std::uint32_t animation = 0;
    std::uint32_t frame = 0; ///< An index into the sheet's frames.
    std::chrono::nanoseconds elapsed{};
    std::chrono::nanoseconds frame_end{}; ///< The value of `elapsed` at which this frame is over.
    bool playing = false;                 ///< False once it has finished, on its last frame.

    /// At the first frame of an animation. An unknown name gives an error that lists the known ones.
    static result<sprite_playback> start(const sprite_sheet& sheet, std::string_view animation);
    /// An index that the sheet lacks is a broken precondition.
    [[nodiscard]] static sprite_playback start(const sprite_sheet& sheet, std::uint32_t animation);

    /// Lets `time` pass, times the speed, rounded to a nanosecond. A long step costs no more than a short one.
    /// `sheet` is the one it was started with; negative time is a broken precondition.
    sprite_progress advance(const sprite_sheet& sheet, std::chrono::nanoseconds time) {
        return advance_scaled(sheet, scaled(time));
    }

    friend bool operator==(const sprite_playback&, const sprite_playback&) = default;

private:
    friend class sprite_player;

    /// About 73 years. Time stops there, which leaves room to add two times without overflow.
    static constexpr std::int64_t end_of_time = std::int64_t{1} << 61U;

    [[nodiscard]] std::int64_t scaled(std::chrono::nanoseconds time) const {
        detail::require(time.count() >= 0, "a sprite cannot advance by a negative time");
        if (!(speed > 0) || time.count() == 0) return 0;
        if (speed == 1) return time.count() < end_of_time ? time.count() : end_of_time;
        const double product = static_cast<double>(time.count()) * static_cast<double>(speed) + 0.5;
        return product < static_cast<double>(end_of_time) ? static_cast<std::int64_t>(product) : end_of_time;
    }

    sprite_progress advance_scaled(const sprite_sheet& sheet, std::int64_t time) {
        if (!playing) return {};
        if (elapsed.count() >= end_of_time || elapsed.count() + time >= frame_end.count())
            return leave_frame(sheet, time);
        elapsed += std::chrono::nanoseconds{time};
        return {};
    }

    sprite_progress leave_frame(const sprite_sheet& sheet, std::int64_t time);
};
TAKT_DESCRIBE_AS(sprite_playback, "takt.sprite_playback", speed, repeat, animation, frame, elapsed, frame_end, playing);

} // namespace takt
