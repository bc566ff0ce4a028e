#pragma once

// Makes an app follow a match: reads the relay's frames, guesses the ticks after them, and corrects the guesses.
// It knows nothing of connections or of real time. The client tells it how far to run.

#include "net/wire/roster.hpp"
#include "net/wire/tick_stream.hpp"
#include "state/rollback/input_guesser.hpp"
#include "state/rollback/resimulation.hpp"

#include <takt/net/client.hpp>

namespace takt::detail::net {

/// Ticks are the clock's count.
class follower {
public:
    /// Whom it tells of what it finds.
    class listener {
    public:
        /// A seat has been joined, left or had its input replaced.
        virtual void seat_changed(unsigned seat, unsigned flags, std::uint64_t tick) = 0;
        virtual void state_confirmed(std::uint64_t tick, std::uint64_t hash) = 0;
        /// The app is in the confirmed state that the relay wants saved.
        virtual void save_wanted() = 0;
        [[nodiscard]] virtual bool has_time_for_a_tick() = 0;

    protected:
        ~listener() = default;
    };

    follower(const app_ref& app, const takt::net::client_options& options, const type_info& inputs,
             const type_info& orders, listener& told);

    /// False if the welcome makes no sense.
    [[nodiscard]] bool begin(const welcome_message& welcome);
    /// The app has been given the state after `frames_read()` ticks, or after `confirmed()` if it had one.
    void adopt_state();

    /// Without a state it only keeps the roster up to date, as far as `state_due`. False for a malformed frame.
    [[nodiscard]] bool read_frames(std::uint64_t state_due);
    void run_to(std::uint64_t target);

    /// While a save of this tick is on its way, no later one runs.
    void hold_at(std::uint64_t tick) noexcept;
    /// Ends that, and ignores the saves up to `tick`.
    void release(std::uint64_t tick) noexcept;
    [[nodiscard]] bool wants_save_of(std::uint64_t tick) const noexcept;

    /// Ticks come in order, each with every player.
    void add_local_input(std::uint64_t tick, unsigned player, const std::string& bytes);
    [[nodiscard]] const std::string& local_input(std::uint64_t tick, unsigned player) const noexcept {
        return local_[player * limit::input_lead + tick % limit::input_lead];
    }
    [[nodiscard]] std::uint64_t local_begin() const noexcept { return local_begin_; }
    [[nodiscard]] std::uint64_t local_end() const noexcept { return local_end_; }

    [[nodiscard]] bool has_state() const noexcept { return has_state_; }
    [[nodiscard]] std::uint64_t frames_read() const noexcept { return frames_read_; }
    [[nodiscard]] std::uint64_t confirmed() const noexcept { return confirmed_; }
    /// The last tick of the match or of this client, if it is known.
    [[nodiscard]] std::uint64_t last_tick() const noexcept { return std::min(last_tick_, match_end_); }
    [[nodiscard]] bool match_has_ended() const noexcept { return match_end_ != never; }
    [[nodiscard]] unsigned players() const noexcept;

    resimulation simulation;
    input_guesser input;
    input_guesser order;
    stream_receiver stream;
    std::vector<unsigned> seats;
    unsigned rollback_depth = 0;

private:
    static constexpr std::uint64_t never = ~std::uint64_t{0};
    enum class duty : std::uint8_t { none, report_hash, send_save };

    // A tick's entry in the timeline is all that systems can read of it, so equal bytes mean that a guess was right.
    void describe_fixed_tick();
    void describe_guess(std::uint64_t tick);
    /// Gives the number of seats: up to the last that has one of these flags.
    unsigned begin_description(duty task, unsigned flags_that_count);
    bool set_inputs();
    void add_order(void* orders, std::string_view bytes);

    listener& told_;
    const input_codec order_lists_;
    const std::uint64_t window_, last_tick_;
    input_timeline timeline_{1, {}};
    roster roster_;
    frame_news news_;
    std::uint64_t member_ = 0;
    std::uint64_t frames_read_ = 0;
    std::uint64_t confirmed_ = 0;
    std::uint64_t match_end_ = never;
    std::optional<std::uint64_t> hold_;
    std::uint64_t released_until_ = 0;
    bool has_state_ = false;
    std::vector<std::string> local_;
    std::uint64_t local_begin_ = 0, local_end_ = 0;
    std::string description_, guess_;
};

} // namespace takt::detail::net
