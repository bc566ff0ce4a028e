#pragma once

// A client's transport with delay and loss added, in both directions. Without trouble it passes everything through.
// Every client talks through one, for `set_trouble`.

#include "net/wire/messages.hpp"

#include <takt/math/random.hpp>
#include <takt/net/status.hpp>
#include <takt/time/time_source.hpp>

#include <map>

namespace takt::detail::net {

class troubled_link final : public transport {
public:
    troubled_link(transport& inner, time_source& time)
        : inner_(inner), time_(time), dice_(static_cast<std::uint64_t>(time.now().count())) {}

    connection_id connect() override { return inner_.connect(); }
    std::optional<transport_event> poll() override;
    void send(connection_id to, channel on, std::span<const std::byte> bytes) override;
    void flush() override;
    void close(connection_id connection) override;

    [[nodiscard]] bool holds_messages() const noexcept { return !in_.held.empty() || !out_.held.empty(); }

    takt::net::link_trouble trouble;

private:
    struct held_event {
        transport_event event;
        std::string bytes;
    };
    struct direction {
        std::multimap<nanoseconds, held_event> held;
        nanoseconds last_reliable = nanoseconds::min();
        std::string released;
    };

    [[nodiscard]] bool is_clear(const direction& way) const noexcept;
    void hold(direction& way, const transport_event& event);
    /// Its bytes are valid until the next call for that direction.
    static std::optional<transport_event> take_due(direction& way, nanoseconds now);
    void send_due(nanoseconds now);

    transport& inner_;
    time_source& time_;
    rng dice_;
    direction in_, out_;
};

} // namespace takt::detail::net
