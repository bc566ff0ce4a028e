#pragma once

#include <chrono>
#include <cstdint>
#include <string>

// What a client tells the game and the inspector. None of it is state, so no tick system may depend on it.
namespace takt::net {

enum class client_state : std::uint8_t {
    connecting,
    downloading, ///< Waits for a save: to join, or after a desync.
    catching_up, ///< Runs the ticks since that save.
    playing,     ///< Or watching.
    reconnecting,
    ended,
    failed
};

struct client_status {
    client_state state = client_state::connecting;
    float progress = 0;               ///< Of downloading or catching up, from 0 to 1.
    std::uint64_t confirmed_tick = 0; ///< The state after this many ticks rests on no guess.
    unsigned players = 0;             ///< Present in the last tick that the relay fixed.

    std::chrono::nanoseconds ping{};
    float loss_up = 0; ///< The share of recent unreliable messages that was lost, from 0 to 1.
    float loss_down = 0;
    std::uint64_t bytes_sent = 0; ///< Without what the transport adds.
    std::uint64_t bytes_received = 0;

    unsigned input_delay = 0;    ///< In ticks.
    unsigned rollback_depth = 0; ///< How many ticks the latest rollback ran again.
    std::uint64_t rollbacks = 0;
    std::uint64_t snapshots = 0;       ///< One for each run of a tick on a guess.
    std::uint64_t replaced_inputs = 0; ///< Of this client's players.
};

struct client_event {
    enum class kind : std::uint8_t {
        connected, ///< Also after reconnecting.
        connection_lost,
        player_joined, ///< Confirmed, unlike what a system reads in a guessed tick.
        player_left,
        desync,
        repaired, ///< Back in step after a desync. The text is the report.
        ended,
        failed
    };

    kind what = kind::connected;
    std::uint64_t tick = 0;
    unsigned seat = 0; ///< Of `player_joined` and `player_left`.
    std::string text;  ///< For people to read.
};

/// What a client does to its own link, to try a game on a bad one.
struct link_trouble {
    std::chrono::nanoseconds delay{};  ///< Added to the round trip, half each way.
    std::chrono::nanoseconds jitter{}; ///< Up to this much more each way, so that messages overtake each other.
    float loss = 0;                    ///< Each way, from 0 to 0.9. A lost reliable message comes a round trip later.
};

} // namespace takt::net
