#pragma once

// The part of a `rollback_session` that does not depend on the type of its input.
// rollback_core.cpp decides which ticks run; rollback_exchange.cpp makes and reads messages.

#include "input_guesser.hpp"
#include "peer_link.hpp"
#include "peer_message.hpp"
#include "resimulation.hpp"

namespace takt::detail {

/// Ticks are counted from the start of the session.
class rollback_core {
public:
    static constexpr unsigned max_players = 64;
    static constexpr unsigned max_delay = 64;
    static constexpr unsigned max_window = resimulation::max_window;
    /// Two peers can differ by a delay and a window each, so only one that withholds acknowledgements fills a ring.
    static constexpr std::size_t history = input_timeline::history;
    static_assert(history > std::size_t{2} * (max_delay + max_window) && history <= peer_message::max_inputs);
    /// After so many idle messages, a peer is taken to have ended its match.
    static constexpr unsigned idle_messages_of_an_end = 60;

    rollback_core(const app_ref& target, const rollback_options& chosen, const type_info& vector_type);

    bool advance(const void* input);
    void settle();
    [[nodiscard]] bool waits_for(unsigned player) const noexcept;
    void set_predictor(std::function<void(void*)> change);

    std::string_view message_for(unsigned player);
    result<> receive(unsigned player, std::string_view bytes);

    /// Fails unless `player` is another player of this session.
    void require_remote(unsigned player) const;
    [[nodiscard]] bool is_remote(const peer_link& link) const noexcept { return &link != &links[options.local_player]; }
    [[nodiscard]] std::uint64_t confirmed_hashes() const noexcept { return confirmed / options.hash_period; }

    const rollback_options options;
    resimulation simulation;
    std::vector<peer_link> links; ///< By player.
    std::uint64_t tick = 0;       ///< The app is behind this only while the others have ended their match.
    std::uint64_t confirmed = 0;
    std::optional<desync> first_desync;

private:
    struct guess_record {
        std::string bytes;
        std::optional<std::uint64_t> made_from; ///< How many of the player's inputs were known.
    };

    /// Corrects wrong guesses, and leaves the app after `end` ticks.
    void run_to(std::uint64_t end);
    bool set_inputs();
    const std::string& guess_for(unsigned player);
    [[nodiscard]] bool others_have_ended() const noexcept;
    [[nodiscard]] std::string fault_of(const peer_message& message, unsigned player);

    input_guesser input_;
    input_timeline timeline_;
    std::vector<guess_record> guesses_;
    peer_setup setup_;
    peer_message message_;
    std::string outgoing_;
    std::string local_input_;
};

} // namespace takt::detail
