#pragma once

#include <takt/net/transport.hpp>
#include <takt/time/time_source.hpp>

#include <chrono>
#include <functional>
#include <memory>
#include <string_view>

/// \cond
namespace takt::detail::net {
class relay_core;
} // namespace takt::detail::net
/// \endcond

namespace takt::net {

struct relay_options {
    unsigned max_matches = 64;
    unsigned max_connections = 1024;
    unsigned max_matches_per_address = 16;
    unsigned max_connections_per_address = 160;
    std::size_t max_save_size = std::size_t{16} << 20U; ///< Compressed, up to 256 MiB. A match holds at most two.
    /// How often each client is sent the new ticks, if they come that often. More costs bytes and saves delay.
    unsigned messages_per_second = 30;
    std::chrono::nanoseconds timeout = std::chrono::seconds(5);    ///< A client that is silent so long is dropped.
    std::chrono::nanoseconds seat_hold = std::chrono::seconds(60); ///< How long it may then come back.
    /// Gets a line for each join, drop, refusal, save and desync. It must not call the relay.
    std::function<void(std::string_view)> log = nullptr;
};

/// The server. It keeps the clock of each match and fixes each tick's inputs, and knows nothing of the game.
///
///     takt::net::relay relay(transport, time);
///     for (;;) transport.wait(relay.update());
///
/// The transport and the time source must outlive it. One thread at a time may use it.
class relay {
public:
    relay(transport& link, time_source& time, relay_options options = {});
    relay(relay&& other) noexcept;
    relay& operator=(relay&& other) noexcept;
    ~relay();

    /// Takes in what has arrived, fixes the ticks that are due and sends them. Gives the time until more is due; call
    /// it by then, or sooner when a message arrives.
    std::chrono::nanoseconds update();

    [[nodiscard]] std::size_t matches() const;
    [[nodiscard]] std::size_t connections() const;

private:
    [[nodiscard]] detail::net::relay_core& core() const;

    std::unique_ptr<detail::net::relay_core> core_;
};

} // namespace takt::net
