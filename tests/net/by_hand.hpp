#pragma once

// One end of a connection whose messages a test writes itself, to see what the real other end makes of them.

#include "arena.hpp"

#include "net/client/program_outline.hpp"

namespace simulated {

/// Its greeting is on its way once it has been made.
class by_hand {
public:
    /// A client.
    explicit by_hand(network& net)
        : own_(std::in_place, net, quality{.delay = 0ms}), socket(*own_),
          wire(socket, socket.connect(), inner::secure_connection::role::client) {
        wire.greet();
    }
    /// The relay's end.
    by_hand(network& net, connection_id id)
        : socket(net.relay), wire(socket, id, inner::secure_connection::role::relay) {
        wire.greet();
    }

    void read() {
        while (const std::optional<transport_event> event = socket.poll()) {
            if (event->what != transport_event::kind::message) continue;
            const std::string_view bytes = takt::detail::as_text(event->bytes);
            if (!wire.has_keys())
                wire.take_greeting(bytes);
            else if (const std::optional<std::string_view> plain = wire.open(event->on, bytes))
                received.emplace_back(*plain);
        }
    }
    /// The latest of its kind. It points into `received`.
    template <class Message>
    std::optional<Message> last() {
        read();
        for (std::size_t i = received.size(); i-- != 0;)
            if (received[i].starts_with(static_cast<char>(Message::kind)))
                return inner::read_fields<Message>(std::string_view(received[i]).substr(1));
        return std::nullopt;
    }
    std::string refusal() {
        return std::string(last<inner::refusal_message>().value_or(inner::refusal_message()).reason);
    }

private:
    std::optional<network::endpoint> own_;

public:
    network::endpoint& socket;
    inner::secure_connection wire;
    std::deque<std::string> received;
};

/// What a client of `chase::game` would ask.
inline inner::join_message join_request() {
    static const inner::program_facts facts =
        inner::program_outline(chase::game(), takt::save_schema(), takt::type_of<chase::pad>(),
                               takt::type_of<chase::order>())
            .facts;
    inner::join_message request;
    request.program = facts;
    request.players = 1;
    request.seats = 64;
    request.hash_period = 10;
    return request;
}

} // namespace simulated
