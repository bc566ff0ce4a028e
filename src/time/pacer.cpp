#include <takt/time/pacer.hpp>

#include <takt/base/precondition.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

namespace takt {
namespace {

using std::chrono::nanoseconds;

constexpr std::int64_t million = 1'000'000;
constexpr std::int64_t billion = 1'000'000'000;
// The most that one update accounts for. Times the largest scale, it still fits 63 bits.
constexpr std::int64_t longest_gap = nanoseconds(std::chrono::days(100)).count();

std::int64_t divide_up(std::int64_t amount, std::int64_t by) noexcept { return (amount + by - 1) / by; }

/// `(amount * factor + carry) / unit` without overflow in the product. The remainder is left in `carry`.
std::int64_t scale_with_carry(std::int64_t amount, std::int64_t factor, std::int64_t unit,
                              std::int64_t& carry) noexcept {
    const std::int64_t small_part = amount % unit * factor + carry;
    carry = small_part % unit;
    return amount / unit * factor + small_part / unit;
}

} // namespace

pacer::pacer(std::uint32_t tick_rate, std::source_location where) : scale_(million) { set_tick_rate(tick_rate, where); }

void pacer::set_tick_rate(std::uint32_t tick_rate, std::source_location where) {
    detail::require(tick_rate >= 1 && tick_rate <= million, "in real time, a tick rate must be from 1 to 1,000,000",
                    where);
    tick_rate_ = tick_rate;
}

void pacer::pause() noexcept {
    paused_ = true;
    was_paused_ = true;
    owed_ticks_ = 0;
}

void pacer::single_step(std::uint32_t ticks) noexcept {
    pause();
    asked_steps_ += ticks;
}

void pacer::set_time_scale(double scale, std::source_location where) {
    detail::require(scale >= 0 && scale <= 1000, "a time scale must be from 0 to 1,000", where);
    scale_ = std::llround(scale * million);
}

double pacer::time_scale() const noexcept { return static_cast<double>(scale_) / million; }

void pacer::set_frame_cap(std::uint32_t frames_per_second, std::source_location where) {
    detail::require(frames_per_second <= million, "a frame cap must be at most 1,000,000", where);
    frame_cap_ = frames_per_second;
}

void pacer::set_max_catch_up(nanoseconds limit, std::source_location where) {
    detail::require(limit.count() > 0, "the bound on catching up must be positive", where);
    max_catch_up_ = limit;
}

void pacer::update(nanoseconds now) noexcept {
    if (!started_) {
        started_ = frame_due_ = true;
        last_update_ = last_frame_ = now;
    }
    // A clock that steps back counts as standing still.
    const std::int64_t elapsed = std::clamp<std::int64_t>((now - last_update_).count(), 0, longest_gap);
    if (now < last_update_) last_frame_ -= last_update_ - now;
    last_update_ = now;
    if (!paused_ && !was_paused_) {
        // The planned wait is not lateness: at one tick a second, every update comes a second after the last.
        const std::int64_t excess = std::max<std::int64_t>(elapsed - planned_wait(), 0) - max_catch_up_.count();
        const std::int64_t lost = std::max<std::int64_t>(excess, 0);
        dropped_ += nanoseconds(lost);
        earn_ticks(elapsed - lost);
    }
    was_paused_ = paused_;
    owed_steps_ += std::exchange(asked_steps_, 0);
    earn_frame(elapsed);
}

void pacer::forget_time() noexcept {
    started_ = false;
    owed_ticks_ = 0;
}

void pacer::earn_ticks(std::int64_t elapsed) noexcept {
    const std::int64_t simulated = scale_with_carry(elapsed, scale_, million, scale_carry_);
    owed_ticks_ += scale_with_carry(simulated, tick_rate_, billion, tick_phase_);
}

// Frames keep to a fixed grid, so oversleeping does not lower their rate. Those that were missed are not made up.
void pacer::earn_frame(std::int64_t elapsed) noexcept {
    if (frame_cap_ == 0 || scale_with_carry(elapsed, frame_cap_, billion, frame_phase_) != 0) frame_due_ = true;
}

bool pacer::take_tick() noexcept {
    std::int64_t& owed = owed_steps_ > 0 ? owed_steps_ : owed_ticks_;
    if (owed == 0) return false;
    --owed;
    return true;
}

std::optional<nanoseconds> pacer::take_frame() noexcept {
    if (!std::exchange(frame_due_, false)) return std::nullopt;
    return last_update_ - std::exchange(last_frame_, last_update_);
}

float pacer::alpha() const noexcept {
    return std::min(static_cast<float>(static_cast<double>(tick_phase_) / billion), 1 - 0x1p-24F);
}

// From the last update until the next tick or frame.
std::int64_t pacer::planned_wait() const noexcept {
    if (frame_cap_ == 0) return 0;
    const std::int64_t to_frame = divide_up(billion - frame_phase_, frame_cap_);
    if (paused_ || scale_ == 0) return to_frame;
    const std::int64_t simulated = divide_up(billion - tick_phase_, tick_rate_);
    return std::min(to_frame, divide_up(simulated * million - scale_carry_, scale_));
}

nanoseconds pacer::idle_time(nanoseconds now) const noexcept {
    const bool resuming = was_paused_ && !paused_;
    if (!started_ || resuming || frame_due_ || owed_ticks_ + owed_steps_ + asked_steps_ > 0) return {};
    return std::max(nanoseconds(planned_wait()) - std::max(now - last_update_, nanoseconds{}), nanoseconds{});
}

} // namespace takt
