#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <source_location>

namespace takt {

/// The decisions of a fixed-step loop: how many ticks real time has earned, when to draw and how long to sleep.
/// It reads no clock and calls nothing, and its sums are in integers, so ticks never drift from real time.
///
///     takt::pacer pacer{60};
///     while (playing) {
///         pacer.update(clock.now());
///         while (pacer.take_tick()) simulate();
///         if (auto elapsed = pacer.take_frame()) draw(*elapsed, pacer.alpha());
///         clock.sleep_for(pacer.idle_time(clock.now()));
///     }
class pacer {
public:
    /// `tick_rate` is in ticks per second, from 1 to 1,000,000.
    explicit pacer(std::uint32_t tick_rate, std::source_location where = std::source_location::current());

    void set_tick_rate(std::uint32_t tick_rate, std::source_location where = std::source_location::current());

    /// Ticks stop, from within the current batch; frames go on. Time spent paused is never made up.
    void pause() noexcept;
    void resume() noexcept { paused_ = false; }
    [[nodiscard]] bool paused() const noexcept { return paused_; }
    /// Pauses, and grants this many more ticks at the next `update`.
    void single_step(std::uint32_t ticks = 1) noexcept;

    /// Simulated seconds per real second: from 0 to 1,000, kept to six decimal places. It changes how often ticks run,
    /// not how long one is, so results stay the same.
    void set_time_scale(double scale, std::source_location where = std::source_location::current());
    [[nodiscard]] double time_scale() const noexcept;

    /// The most frames per second, up to 1,000,000; 60 at first. With 0 every `update` gives a frame and there is no
    /// idle time, which suits a frame that waits for the display.
    void set_frame_cap(std::uint32_t frames_per_second, std::source_location where = std::source_location::current());
    [[nodiscard]] std::uint32_t frame_cap() const noexcept { return frame_cap_; }

    /// How late an `update` may be and still have all its ticks made up; 250 ms at first. Time beyond that is dropped,
    /// so that neither a stall nor ticks slower than real time can pile up ever more work. It must be positive.
    void set_max_catch_up(std::chrono::nanoseconds limit, std::source_location where = std::source_location::current());
    [[nodiscard]] std::chrono::nanoseconds max_catch_up() const noexcept { return max_catch_up_; }
    /// The real time dropped in this way so far.
    [[nodiscard]] std::chrono::nanoseconds dropped() const noexcept { return dropped_; }

    /// Accounts for the real time up to `now`. The first call sets the origin, and gives a frame but no tick.
    void update(std::chrono::nanoseconds now) noexcept;
    /// Makes the next `update` a first one again, for a loop that has been away. The controls keep their settings.
    void forget_time() noexcept;

    /// True once for each tick that is owed.
    [[nodiscard]] bool take_tick() noexcept;
    /// If a frame is due, the real time since the previous one, whatever the scale and the pause.
    [[nodiscard]] std::optional<std::chrono::nanoseconds> take_frame() noexcept;
    /// How far time has got from the last tick towards the next, in [0, 1).
    [[nodiscard]] float alpha() const noexcept;
    /// How long from `now` until a tick or a frame is due.
    [[nodiscard]] std::chrono::nanoseconds idle_time(std::chrono::nanoseconds now) const noexcept;

private:
    [[nodiscard]] std::int64_t planned_wait() const noexcept;
    void earn_ticks(std::int64_t elapsed) noexcept;
    void earn_frame(std::int64_t elapsed) noexcept;

    std::uint32_t tick_rate_ = 0;
    std::uint32_t frame_cap_ = 60;
    std::int64_t scale_; // in millionths
    std::chrono::nanoseconds max_catch_up_ = std::chrono::milliseconds(250);
    std::chrono::nanoseconds dropped_{};
    std::chrono::nanoseconds last_update_{};
    std::chrono::nanoseconds last_frame_{};
    std::int64_t scale_carry_ = 0; // in millionths of a nanosecond
    std::int64_t tick_phase_ = 0;  // in billionths of a tick
    std::int64_t frame_phase_ = 0; // in billionths of a frame
    std::int64_t owed_ticks_ = 0;
    std::int64_t asked_steps_ = 0;
    std::int64_t owed_steps_ = 0;
    bool started_ = false;
    bool paused_ = false;
    bool was_paused_ = false;
    bool frame_due_ = false;
};

} // namespace takt
