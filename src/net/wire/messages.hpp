#pragma once

// The messages between a client and a relay, and the limits that both ends hold each other to: see docs/formats.md.
// Each lists its fields once, for writing and for reading. Those that were read point into the message.

#include <takt/base/detail/bytes.hpp>
#include <takt/net/transport.hpp>

#include <chrono>
#include <tuple>

namespace takt::detail::net {

using std::chrono::milliseconds;
using std::chrono::nanoseconds;
using std::chrono::seconds;
using takt::net::channel;
using takt::net::connection_id;
using takt::net::transport;
using takt::net::transport_event;

namespace limit {
inline constexpr std::size_t seats = 64;
inline constexpr std::size_t spectators = 64;
inline constexpr std::size_t local_players = 8;
inline constexpr std::size_t name_size = 100;
inline constexpr std::size_t types = 2048;
inline constexpr std::size_t input_size = 128;
inline constexpr std::size_t inputs_in_a_message = 16; ///< For each player.
inline constexpr std::size_t input_lead = 256;         ///< How many ticks early an input may come.
inline constexpr std::size_t order_size = 1024;
inline constexpr std::size_t waiting_orders = 64;
inline constexpr std::size_t save_size = std::size_t{256} << 20U;
inline constexpr std::size_t payload = 1100; ///< What is left of an unreliable message, with room to spare.
inline constexpr std::uint64_t tick = std::uint64_t{1} << 40U;
inline constexpr std::uint64_t tick_rate = 240;
inline constexpr std::uint64_t hash_period = 600;
} // namespace limit

inline constexpr std::size_t token_size = 16;
inline constexpr std::size_t type_entry_size = 8; ///< Hashes of a type's name and of its fields.
inline constexpr double clock_steps = 16;         ///< The relay's clock travels in sixteenths of a tick.

enum class message_kind : std::uint8_t {
    // Reliable, to the relay.
    join = 1,
    hash,
    order,
    loaded,
    save_failed,
    end_vote,
    leave,
    // Reliable, to a client.
    welcome = 16,
    refusal,
    save_hash,
    desync,
    carry_on,
    orders_taken,
    // Unreliable.
    inputs = 32,
    ticks,
    chunk,
    chunk_receipt
};

constexpr channel channel_of(message_kind kind) noexcept {
    return kind >= message_kind::inputs ? channel::unreliable : channel::reliable;
}

/// What all clients of a match must share, beside the game's name and its types.
struct program_facts {
    std::uint64_t simulation = 0, float_faults = 0, tick_rate = 0, systems = 0, input_layout = 0, order_layout = 0;
};

struct join_message {
    static constexpr message_kind kind = message_kind::join;
    std::string_view match, game, lock, proof, token, types;
    program_facts program;
    std::uint64_t players = 0, seats = 0, hash_period = 0, tick = 0;
    std::uint64_t resume = 0; ///< One more than how much of the stream it has, if it can go on from there.
    auto fields() {
        return std::tie(match, game, lock, proof, token, types, program.simulation, program.float_faults,
                        program.tick_rate, program.systems, program.input_layout, program.order_layout, players, seats,
                        hash_period, tick, resume);
    }
};

enum class admission : std::uint8_t { founder, needs_save, resumed };

struct welcome_message {
    static constexpr message_kind kind = message_kind::welcome;
    std::uint64_t member = 0, admitted_as = 0, hash_period = 0, tick = 0, offset = 0, orders_taken = 0;
    std::string_view token, seats, roster;
    auto fields() {
        return std::tie(member, admitted_as, hash_period, tick, offset, orders_taken, token, seats, roster);
    }
};

enum class refusal_code : std::uint8_t { for_good, try_again, unknown_token, other_type };

struct refusal_message {
    static constexpr message_kind kind = message_kind::refusal;
    std::uint64_t code = 0, type = 0;
    std::string_view reason;
    auto fields() { return std::tie(code, type, reason); }
};

template <message_kind Kind>
struct bare_message {
    static constexpr message_kind kind = Kind;
    static auto fields() { return std::tie(); }
};
using end_vote_message = bare_message<message_kind::end_vote>;
using leave_message = bare_message<message_kind::leave>;

template <message_kind Kind>
struct number_message {
    static constexpr message_kind kind = Kind;
    std::uint64_t number = 0;
    auto fields() { return std::tie(number); }
};
using loaded_message = number_message<message_kind::loaded>;
using carry_on_message = number_message<message_kind::carry_on>;
using orders_taken_message = number_message<message_kind::orders_taken>;

template <message_kind Kind>
struct state_hash_message {
    static constexpr message_kind kind = Kind;
    std::uint64_t tick = 0, hash = 0;
    auto fields() { return std::tie(tick, hash); }
};
using hash_message = state_hash_message<message_kind::hash>;
using save_hash_message = state_hash_message<message_kind::save_hash>;

struct order_message {
    static constexpr message_kind kind = message_kind::order;
    std::uint64_t player = 0;
    std::string_view bytes;
    auto fields() { return std::tie(player, bytes); }
};

struct save_failed_message {
    static constexpr message_kind kind = message_kind::save_failed;
    std::uint64_t tick = 0;
    std::string_view reason;
    auto fields() { return std::tie(tick, reason); }
};

struct desync_message {
    static constexpr message_kind kind = message_kind::desync;
    std::uint64_t tick = 0, last_equal = 0, is_odd = 0, is_tie = 0;
    auto fields() { return std::tie(tick, last_equal, is_odd, is_tie); }
};

struct inputs_message {
    static constexpr message_kind kind = message_kind::inputs;
    std::uint64_t received = 0, has_gap = 0, stamp = 0, ping = 0, first_tick = 0;
    std::string_view runs; ///< For each player a length and an input run, or nothing.
    auto fields() { return std::tie(received, has_gap, stamp, ping, first_tick, runs); }
};

/// The relay's answer to the latest `inputs_message`. Times are in milliseconds.
struct echo {
    std::uint64_t stamp = 0, held = 0, clock = 0, loss_percent = 0;
    auto fields() { return std::tie(stamp, held, clock, loss_percent); }
};

struct ticks_message {
    static constexpr message_kind kind = message_kind::ticks;
    std::uint64_t offset = 0;
    std::string_view answer; ///< An `echo`, or empty.
    std::string_view bytes;
    auto fields() { return std::tie(offset, answer, bytes); }
};

struct chunk_message {
    static constexpr message_kind kind = message_kind::chunk;
    std::uint64_t tick = 0, size = 0, index = 0;
    std::string_view bytes;
    auto fields() { return std::tie(tick, size, index, bytes); }
};

struct chunk_receipt_message {
    static constexpr message_kind kind = message_kind::chunk_receipt;
    std::uint64_t tick = 0, first_missing = 0;
    std::string_view bits;
    auto fields() { return std::tie(tick, first_missing, bits); }
};

inline void put_field(std::string& out, std::uint64_t number) { put_leb128(out, number); }
inline void put_field(std::string& out, std::string_view bytes) {
    put_leb128(out, bytes.size());
    out += bytes;
}
inline void read_field(byte_reader& in, std::uint64_t& number) noexcept { number = in.leb128(); }
inline void read_field(byte_reader& in, std::string_view& bytes) noexcept { bytes = in.take(in.leb128()); }

template <class Message>
void put_fields(std::string& out, Message message) {
    std::apply([&](const auto&... field) { (put_field(out, field), ...); }, message.fields());
}

/// Nothing unless `bytes` are exactly its fields.
template <class Message>
std::optional<Message> read_fields(std::string_view bytes) {
    byte_reader in(bytes);
    Message message;
    std::apply([&](auto&... field) { (read_field(in, field), ...); }, message.fields());
    return in && in.rest().empty() ? std::optional(message) : std::nullopt;
}

/// Calls `handle` with whichever of `Messages` the bytes are. False if they are none, or if that returns false.
template <class... Messages, class Handle>
bool dispatch(channel on, std::string_view bytes, Handle handle) {
    if (bytes.empty()) return false;
    const auto kind = static_cast<message_kind>(bytes.front());
    const auto take = [&](const auto& message) { return message && handle(*message); };
    return channel_of(kind) == on && ((kind == Messages::kind && take(read_fields<Messages>(bytes.substr(1)))) || ...);
}

/// The other end's words, made safe for a terminal: printable ASCII, and cut short.
inline std::string printable(std::string_view text) {
    std::string safe(text.substr(0, 600));
    for (char& letter : safe)
        if (letter < ' ' || letter > '~') letter = '?';
    return safe;
}

inline double in_seconds(nanoseconds time) noexcept { return std::chrono::duration<double>(time).count(); }
inline std::uint64_t in_milliseconds(nanoseconds time) noexcept {
    return static_cast<std::uint64_t>(std::chrono::duration_cast<milliseconds>(time).count());
}

} // namespace takt::detail::net
