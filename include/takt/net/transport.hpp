#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

namespace takt::net {

enum class channel : std::uint8_t {
    reliable,  ///< Whole messages arrive once and in order, or the connection closes.
    unreliable ///< Whole messages may be lost, repeated and reordered.
};

/// No message on the unreliable channel is longer, so each fits into one datagram.
inline constexpr std::size_t max_unreliable_size = 1200;
inline constexpr std::size_t max_reliable_size = std::size_t{20} * 1024;

/// A transport never uses one twice.
using connection_id = std::uint64_t;

struct transport_event {
    enum class kind : std::uint8_t { opened, message, closed };

    kind what = kind::message;
    connection_id connection = 0;
    channel on = channel::reliable;
    std::span<const std::byte> bytes; ///< Valid until the next `poll`.
    /// With `opened`: equal for connections from one machine or account. The relay limits what each may hold.
    std::uint64_t address = 0;
};

/// Carries messages for one client or one relay. `takt::enet` has one, and yours can use any sockets that offer both
/// channels. It need not encrypt or authenticate. No call may wait, and those for a connection that is gone do nothing.
class transport {
public:
    virtual ~transport() = default;

    /// Begins a new connection to the relay, which ends in `opened` or `closed`, or never. Only a client calls it.
    virtual connection_id connect() = 0;
    /// The next thing that has happened.
    virtual std::optional<transport_event> poll() = 0;
    /// Copies the bytes. They may wait for `flush`.
    virtual void send(connection_id to, channel on, std::span<const std::byte> bytes) = 0;
    virtual void flush() = 0;
    /// Tries to deliver the reliable messages first. Later events of this connection are ignored.
    virtual void close(connection_id connection) = 0;

protected:
    transport() = default;
    transport(const transport&) = default;
    transport& operator=(const transport&) = default;
};

} // namespace takt::net
