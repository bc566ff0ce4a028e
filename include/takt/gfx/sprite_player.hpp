#pragma once

#include <takt/events/signal.hpp>
#include <takt/gfx/sprite_playback.hpp>

#include <chrono>
#include <cstdint>
#include <string_view>

namespace takt {

/// Plays the animations of a sheet, and tells its slots what happens.
///
///     takt::sprite_player hero{sheet};
///     hero.frame_changed.connect([](takt::sprite_player& player) { show(player.frame()); });
///     if (auto started = hero.play("walk"); !started) std::puts(started.error().message().c_str());
///     hero.advance(elapsed);
///
/// A slot may play, pause, move or destroy the player. The sheet must outlive it. One thread at a time may use it.
/// For sprites that are entities, and are rewound, see `takt::sprite_playback`.
class sprite_player {
public:
    explicit sprite_player(const sprite_sheet& sheet) noexcept : sheet_(&sheet) {}
    explicit sprite_player(const sprite_sheet&&) = delete;
    /// Slots follow the move.
    sprite_player(sprite_player&& other) noexcept;
    sprite_player& operator=(sprite_player&& other) noexcept;
    ~sprite_player();

    signal<void(sprite_player&)> frame_changed; ///< Also for the first frame that it ever shows.
    signal<void(sprite_player&)> looped;        ///< Another repeat has begun. Each leg of a ping-pong is one.
    signal<void(sprite_player&)> finished;      ///< The last frame has had its time, and stays.

    /// Plays an animation from its start, at the present speed. If that one is already under way it goes on, so this
    /// may be called every tick. An unknown name changes nothing and gives an error that lists the known ones.
    result<> play(std::string_view animation);
    /// The same, with another number of repeats than the sheet's. 0 is forever.
    result<> play(std::string_view animation, std::uint32_t repeat);
    /// Plays the present animation again from its start.
    void restart();

    void pause() noexcept { paused_ = true; }
    void resume() noexcept { paused_ = false; }
    /// A negative or infinite speed is a broken precondition.
    void set_speed(float speed);

    /// Signals every frame that the time passes through, in order. Past 10,000 frames in one call, it leaps to the
    /// end with one more round of signals. If a slot plays another animation, the rest of the time goes to that.
    void advance(std::chrono::nanoseconds time);

    [[nodiscard]] bool playing() const noexcept { return playback_.playing && !paused_; }
    /// Before the first `play`, the sheet's first frame.
    [[nodiscard]] const sprite_frame& frame() const;
    /// Empty before the first `play`.
    [[nodiscard]] std::string_view animation() const;
    [[nodiscard]] const sprite_playback& playback() const noexcept { return playback_; }
    [[nodiscard]] const sprite_sheet& sheet() const noexcept { return *sheet_; }

private:
    class call;

    void begin(std::uint32_t animation, std::uint32_t repeat);
    void take(sprite_player& other) noexcept;
    void point_calls_at(sprite_player* player) noexcept;

    const sprite_sheet* sheet_;
    sprite_playback playback_;
    std::uint64_t starts_ = 0;
    bool paused_ = false;
    call* calls_ = nullptr; ///< The calls of `advance` that are under way, innermost first.
};

} // namespace takt
