#pragma once

#include "peer_message.hpp"
#include "state/codec/input_codec.hpp"

#include "app/app_view.hpp"
#include <takt/app/snapshot_ring.hpp>
#include <takt/state/rollback.hpp>

#include <array>

// The part of a `rollback_session` that does not depend on the type of its input.
// rollback_core.cpp predicts and reruns; rollback_exchange.cpp makes and reads messages.
namespace takt::detail {

/// Ticks are counted from the start of the session. Hash number `n` is of the state after `(n + 1) * hash_period`.
///
/// Inputs are kept and compared as the bytes that travel, and the local one is read back from them too. So every peer
/// runs on the same values, whatever else the struct holds.
class rollback_core {
public:
    static constexpr unsigned max_players = 64;
    static constexpr unsigned max_delay = 64;
    static constexpr unsigned max_window = 128;
    /// Two peers can differ by a delay and a window each, so only one that withholds acknowledgements fills a ring.
    static constexpr std::size_t history = 512;
    static_assert(history > std::size_t{2} * (max_delay + max_window) && history <= peer_message::max_inputs);

    struct player_record {
        /// By tick modulo `history`: true inputs below `known`, and from there to `tick` the guesses that were used.
        std::array<std::string, history> inputs;
        std::string guess;
        std::uint64_t known = 0;
        std::uint64_t guessed_from = ~std::uint64_t{0}; ///< What `known` was when `guess` was made.
        std::uint64_t inputs_acknowledged = 0;
        std::uint64_t hashes_acknowledged = 0;
        std::uint64_t hashes_compared = 0;
        std::uint64_t hashes_equal = 0;
        std::uint64_t tick = 0;
        std::uint64_t tick_heard = 0;
    };

    rollback_core(const app_ref& target, const rollback_options& chosen, const type_info& vector_type);

    bool advance(const void* input);
    void settle();
    [[nodiscard]] bool waits_for(const player_record& other) const noexcept;
    void set_predictor(std::function<void(void*)> change);

    std::string_view message_for(unsigned player);
    result<> receive(unsigned player, std::string_view bytes);

    /// Fails unless `player` is another player of this session.
    player_record& remote(unsigned player);
    [[nodiscard]] bool is_remote(const player_record& player) const noexcept {
        return &player != &players[options.local_player];
    }
    [[nodiscard]] std::uint64_t confirmed_hashes() const noexcept { return confirmed / options.hash_period; }

    app_ref app;
    const rollback_options options;
    const std::uint64_t start; ///< The app's tick count when the session began.
    std::vector<player_record> players;
    std::uint64_t tick = 0;
    std::uint64_t confirmed = 0;
    std::optional<desync> first_desync;
    rollback_counts counts;

private:
    void check_usable() const;
    /// An input with its default value, valid until the next call.
    void* fresh_input();
    void run_tick(std::uint64_t number);
    void confirm() noexcept;
    const std::string& guess_for(player_record& player);
    [[nodiscard]] std::string fault_of(const peer_message& message, unsigned player);

    app_listener app_alive_;
    input_codec codec_;
    resource_slot spare_; ///< A vector of inputs, to have one to decode into.
    peer_setup setup_;
    snapshot_ring snapshots_;
    std::array<std::uint64_t, history> hashes_{};
    std::optional<std::uint64_t> first_wrong_; ///< The earliest tick that ran on a guess now known to be wrong.
    std::function<void(void*)> predictor_;
    bool running_ = false; ///< It stays set if a tick throws.
    peer_message message_;
    std::string outgoing_;
};

} // namespace takt::detail
