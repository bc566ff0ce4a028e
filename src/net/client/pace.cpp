#include "pace.hpp"

#include <algorithm>
#include <cmath>

namespace takt::detail::net {
namespace {

constexpr double most_speed_change = 0.05; ///< Of the input clock, and again for the delay.
constexpr double jump_beyond = 0.25;       ///< Seconds.
constexpr double tolerated_misses = 0.002;

/// The value that has `above` larger ones among the first `count`.
double ranked(std::array<double, 16> values, std::size_t count, std::size_t above) noexcept {
    const std::span<double> used = std::span(values).first(count);
    std::ranges::nth_element(used, used.begin() + static_cast<std::ptrdiff_t>(above), std::greater());
    return values[above];
}

} // namespace

pace::pace(const takt::net::client_options& options, std::uint32_t tick_rate) noexcept
    : rate_(tick_rate), window_(options.players != 0 ? options.window : 0), min_delay_(options.min_input_delay),
      max_delay_(options.max_input_delay) {}

void pace::add_echo(double sent_at, double relay_clock, double round_trip) noexcept {
    offsets_[echoes_ % offsets_.size()] = relay_clock - sent_at * rate_;
    trips_[echoes_ % trips_.size()] = round_trip;
    const std::size_t count = std::min(++echoes_, offsets_.size());
    // The second slowest trip follows jitter, drift and a changed route, and ignores a single hiccup.
    offset_ = ranked(offsets_, count, count > 2 ? 1 : 0);
    round_trip_ = ranked(trips_, count, count / 2);
}

void pace::update(double now, std::uint64_t fixed, float loss) noexcept {
    const double elapsed = now - std::exchange(updated_at_, now);
    if (echoes_ == 0) return;
    if (started_) update_gap_ = std::max(std::min(elapsed, 0.1), update_gap_ - 0.02 * elapsed);
    const double tries = std::log(tolerated_misses) / std::log(std::clamp<double>(loss, tolerated_misses, 0.4));
    margin_ = std::max(update_gap_ * rate_, 1.0) + tries - 0.5;

    const double wanted = now * rate_ + offset_ + margin_;
    const double step = elapsed * rate_;
    const double error = wanted - (clock_ + step);
    if (!started_ || error > jump_beyond * rate_ + 1)
        clock_ = wanted;
    else if (error > -jump_beyond * rate_ - 1)
        clock_ +=
            step + std::clamp(error * std::min(2 * elapsed, 1.0), -most_speed_change * step, most_speed_change * step);
    clock_ = std::clamp(clock_, 0.0, static_cast<double>(fixed + longest_lead));
    adapt_delay(elapsed, clock_ - static_cast<double>(fixed));
    started_ = true;
}

void pace::adapt_delay(double elapsed, double lag) noexcept {
    // It follows the peaks, since those are what would stall the game.
    lag_ += (lag - lag_) * (!started_ ? 1 : std::min(elapsed / (lag > lag_ ? 0.05 : 2), 1.0));
    const double needed = std::max(std::clamp(lag_ - window_ / 2, min_delay_, max_delay_), lag_ - window_);
    if (needed > wanted_delay_ || needed < wanted_delay_ - 1.5 || lag_ - window_ / 2 < min_delay_ - 0.5)
        wanted_delay_ = std::ceil(needed);
    const double most = started_ ? most_speed_change * elapsed * rate_ : wanted_delay_;
    delay_ += std::clamp(wanted_delay_ - delay_, -most, most);
}

double pace::idle_time() const noexcept {
    const auto to_next = [](double clock) { return std::floor(clock) + 1 - clock; };
    return std::min(to_next(input_clock()), to_next(game_clock())) / rate_;
}

} // namespace takt::detail::net
