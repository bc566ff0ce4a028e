#pragma once

// When a client reads each tick's input, and when it runs that tick. It reads no clock and sends nothing.
// The client feeds it the relay's echoes. Times are in seconds, and clocks in ticks.

#include <takt/net/client.hpp>

#include <array>

namespace takt::detail::net {

/// The input clock runs just so far ahead of the relay's that inputs arrive before their deadline. The game runs behind
/// it by the input delay. Both change by running a little faster or slower, and jump only when far off.
class pace {
public:
    /// How far the input clock may be ahead of the ticks that the relay has fixed.
    static constexpr std::uint64_t longest_lead = 240;

    pace(const takt::net::client_options& options, std::uint32_t tick_rate) noexcept;

    /// A message that left at `sent_at` found the relay's clock at `relay_clock`.
    void add_echo(double sent_at, double relay_clock, double round_trip) noexcept;
    /// `fixed` is how many ticks have been heard of, and `loss` is that on the way to the relay.
    void update(double now, std::uint64_t fixed, float loss) noexcept;

    /// The clocks mean nothing before this.
    [[nodiscard]] bool started() const noexcept { return started_; }
    [[nodiscard]] double input_clock() const noexcept { return clock_; }
    [[nodiscard]] double game_clock() const noexcept { return clock_ > delay_ ? clock_ - delay_ : 0; }
    [[nodiscard]] double delay() const noexcept { return delay_; }
    /// How many ticks before its deadline an input is first sent.
    [[nodiscard]] double margin() const noexcept { return margin_; }
    [[nodiscard]] double round_trip() const noexcept { return round_trip_; }
    /// Until the next input or tick is due.
    [[nodiscard]] double idle_time() const noexcept;

private:
    void adapt_delay(double elapsed, double lag) noexcept;

    double rate_, window_, min_delay_, max_delay_;
    std::array<double, 16> offsets_{}; ///< The relay's clock on arrival, less ours on leaving.
    std::array<double, 16> trips_{};
    std::size_t echoes_ = 0;
    double offset_ = 0;
    double round_trip_ = 0.2;
    double updated_at_ = 0;
    double update_gap_ = 0; ///< The recent longest: an input can leave that much after it is due.
    double margin_ = 0;
    double clock_ = 0;
    double lag_ = 0; ///< From reading an input to hearing of its tick.
    double delay_ = 0;
    double wanted_delay_ = 0;
    bool started_ = false;
};

} // namespace takt::detail::net
