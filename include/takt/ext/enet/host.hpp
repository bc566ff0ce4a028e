#pragma once

#include <takt/base/result.hpp>
#include <takt/net/transport.hpp>

#include <chrono>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

namespace takt::enet {

struct listen_options {
    std::uint16_t port = 0;            ///< Zero picks a free one.
    std::string address = "127.0.0.1"; ///< "0.0.0.0" lets other machines in.
    unsigned max_connections = 1024;   ///< Up to 4,095. Each takes some time in every poll, in use or not.
    unsigned max_connections_per_address = 160;
};

/// A UDP socket with ENet on it, over IPv4: the transport of one client or one relay. One thread at a time may use it,
/// and it must not be moved while a client or a relay does.
class host final : public net::transport {
public:
    /// For a relay.
    static result<host> listen(const listen_options& options = {});
    /// For a client, which does the connecting. `relay` is "HOST:PORT". Looking up a name may take a while.
    static result<host> to(std::string_view relay);

    host(host&& other) noexcept;
    host& operator=(host&& other) noexcept;
    ~host() override;

    /// Where it listens or the relay is, as "ADDRESS:PORT".
    [[nodiscard]] std::string address() const;
    /// Sleeps until a datagram arrives, for at most `longest` rounded up to milliseconds.
    void wait(std::chrono::nanoseconds longest);

    net::connection_id connect() override;
    std::optional<net::transport_event> poll() override;
    void send(net::connection_id to, net::channel on, std::span<const std::byte> bytes) override;
    void flush() override;
    void close(net::connection_id connection) override;

private:
    struct state;
    explicit host(std::unique_ptr<state> made) noexcept;
    [[nodiscard]] state& get() const;

    std::unique_ptr<state> state_;
};

} // namespace takt::enet
