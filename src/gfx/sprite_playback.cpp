#include "sprite_sheet_access.hpp"

#include <takt/gfx/sprite_playback.hpp>

#include <algorithm>

namespace takt {
namespace {

/// An animation unrolled without end. A step is one showing of one frame; the first is step 0.
class play_order {
public:
    play_order(const sprite_sheet& sheet, std::uint32_t index)
        : cycle_(detail::sprite_sheet_access::cycle(sheet, index)) {
        const sprite_animation& animation = sheet.animations()[index];
        const bool turns = animation.direction == sprite_direction::pingpong ||
                           animation.direction == sprite_direction::pingpong_reverse;
        // A leg of a ping-pong starts after the turning frame, except the first. One frame alone cannot turn.
        lead_ = turns && animation.frames.size() > 1 ? 1 : 0;
        steps_per_repeat_ = static_cast<std::int64_t>(animation.frames.size()) - lead_;
    }

    [[nodiscard]] std::int64_t step_at(std::int64_t time) const noexcept {
        const auto within = std::upper_bound(cycle_.ends.begin(), cycle_.ends.end(), time % period());
        return time / period() * length() + (within - cycle_.ends.begin());
    }
    [[nodiscard]] std::int64_t end_of(std::int64_t step) const noexcept {
        return step / length() * period() + cycle_.ends[static_cast<std::size_t>(step % length())];
    }
    [[nodiscard]] std::uint32_t frame_of(std::int64_t step) const noexcept {
        return cycle_.frames[static_cast<std::size_t>(step % length())];
    }
    [[nodiscard]] std::int64_t repeat_of(std::int64_t step) const noexcept {
        return std::max(step - lead_, std::int64_t{0}) / steps_per_repeat_;
    }
    [[nodiscard]] std::int64_t last_step_of(std::int64_t repeat) const noexcept {
        return lead_ + (repeat + 1) * steps_per_repeat_ - 1;
    }

private:
    [[nodiscard]] std::int64_t period() const noexcept { return cycle_.ends.back(); }
    [[nodiscard]] std::int64_t length() const noexcept { return static_cast<std::int64_t>(cycle_.frames.size()); }

    const detail::sprite_cycle& cycle_;
    std::int64_t lead_;
    std::int64_t steps_per_repeat_;
};

} // namespace

result<sprite_playback> sprite_playback::start(const sprite_sheet& sheet, std::string_view animation) {
    const result<std::uint32_t> index = sheet.find_animation(animation);
    if (!index) return index.error();
    return start(sheet, *index);
}

sprite_playback sprite_playback::start(const sprite_sheet& sheet, std::uint32_t animation) {
    const play_order line{sheet, animation};
    return {.repeat = sheet.animations()[animation].repeat,
            .animation = animation,
            .frame = line.frame_of(0),
            .frame_end = std::chrono::nanoseconds{line.end_of(0)},
            .playing = true};
}

sprite_progress sprite_playback::leave_frame(const sprite_sheet& sheet, std::int64_t time) {
    const play_order line{sheet, animation};
    const std::int64_t before = std::clamp<std::int64_t>(elapsed.count(), 0, end_of_time);
    const std::int64_t now = std::min(before + time, end_of_time);
    const std::int64_t repeat_before = line.repeat_of(line.step_at(before));

    std::int64_t step = line.step_at(now);
    if (repeat != 0) {
        // If `repeat` was lowered below what has been played, the repeat under way is the last.
        const std::int64_t last = line.last_step_of(std::max(std::int64_t{repeat} - 1, repeat_before));
        playing = step <= last;
        step = std::min(step, last);
    }
    const sprite_progress progress{.frame_changed = line.frame_of(step) != frame,
                                   .finished = !playing,
                                   .loops = static_cast<std::uint64_t>(line.repeat_of(step) - repeat_before)};
    frame = line.frame_of(step);
    frame_end = std::chrono::nanoseconds{line.end_of(step)};
    elapsed = playing ? std::chrono::nanoseconds{now} : frame_end;
    return progress;
}

} // namespace takt
