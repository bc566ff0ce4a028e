#include <takt/ext/enet/host.hpp>

#include <takt/base/detail/text.hpp>

#include <enet/enet.h>

#include <algorithm>
#include <charconv>
#include <vector>

namespace takt::enet {
namespace {

constexpr std::size_t channel_count = 2;
/// A connection's id is its peer's number, and above these bits a count of all connections.
constexpr unsigned peer_bits = 12;
/// Of messages that wait for an earlier one, or for their other fragments.
constexpr std::size_t most_waiting_bytes = std::size_t{256} << 10U;
constexpr int socket_buffer_size = 2 << 20;

result<ENetAddress> resolve(const std::string& name, std::uint16_t port) {
    static const bool ready = enet_initialize() == 0;
    if (!ready) return error{{}, {}, "the system's sockets cannot be started"};
    ENetAddress address{0, port};
    if (name.empty() || enet_address_set_host(&address, name.c_str()) != 0)
        return error{{}, {}, detail::in_quotes(name) + " is neither an IPv4 address nor a name that has one"};
    return address;
}

std::string text_of(const ENetAddress& address) {
    char numbers[64] = {};
    enet_address_get_host_ip(&address, numbers, sizeof numbers);
    return numbers + (":" + std::to_string(address.port));
}

} // namespace

struct host::state {
    state(ENetHost* made, ENetAddress where, bool is_relay)
        : socket(made), address(where), listens(is_relay), ids(made->peerCount) {
        socket->maximumPacketSize = net::max_reliable_size;
        socket->maximumWaitingData = most_waiting_bytes;
        enet_socket_set_option(socket->socket, ENET_SOCKOPT_RCVBUF, socket_buffer_size);
    }
    state(const state&) = delete;
    state& operator=(const state&) = delete;
    ~state() {
        enet_host_flush(socket);
        // A disconnect makes the other end drop what it has not read yet, which would be a closed connection's goodbye.
        for (ENetPeer& peer : std::span(socket->peers, socket->peerCount))
            if (id_of(&peer) != 0) enet_peer_disconnect_now(&peer, 0);
        enet_packet_destroy(packet);
        enet_host_destroy(socket);
    }

    net::connection_id& id_of(const ENetPeer* peer) { return ids[peer->incomingPeerID]; }
    net::connection_id give_id(const ENetPeer* peer) {
        return id_of(peer) = ++connections << peer_bits | peer->incomingPeerID;
    }
    ENetPeer* peer_with(net::connection_id id) {
        const auto number = static_cast<std::size_t>(id % (1U << peer_bits));
        return id != 0 && number < ids.size() && ids[number] == id ? &socket->peers[number] : nullptr;
    }

    ENetHost* socket;
    ENetAddress address;
    bool listens;
    std::vector<net::connection_id> ids; ///< By peer. Zero once it has been closed.
    std::uint64_t connections = 0;
    ENetPacket* packet = nullptr; ///< Of the last event.
};

host::host(std::unique_ptr<state> made) noexcept : state_(std::move(made)) {}
host::host(host&& other) noexcept = default;
host& host::operator=(host&& other) noexcept = default;
host::~host() = default;

host::state& host::get() const {
    detail::require(state_ != nullptr, "a host that was moved from cannot be used");
    return *state_;
}

result<host> host::listen(const listen_options& options) {
    detail::require(options.max_connections >= 1 && options.max_connections <= ENET_PROTOCOL_MAXIMUM_PEER_ID,
                    "a host has 1 to 4,095 connections");
    const result<ENetAddress> address = resolve(options.address, options.port);
    if (!address) return address.error();
    ENetHost* made = enet_host_create(&*address, options.max_connections, channel_count, 0, 0);
    if (made == nullptr)
        return error{{},
                     text_of(*address),
                     "cannot listen here: the port is in use or not allowed, or the address is not this machine's"};
    made->duplicatePeers = options.max_connections_per_address;
    return host(std::make_unique<state>(made, made->address, true));
}

result<host> host::to(std::string_view relay) {
    const std::size_t colon = relay.rfind(':');
    const std::string digits(colon != std::string_view::npos ? relay.substr(colon + 1) : "");
    std::uint16_t port = 0;
    const auto [end, fault] = std::from_chars(digits.data(), digits.data() + digits.size(), port);
    if (fault != std::errc() || *end != '\0' || port == 0)
        return error{{}, {}, detail::in_quotes(relay) + " is not HOST:PORT with a port from 1 to 65535"};
    const result<ENetAddress> address = resolve(std::string(relay.substr(0, colon)), port);
    if (!address) return address.error();
    ENetHost* made = enet_host_create(nullptr, 1, channel_count, 0, 0);
    if (made == nullptr) return error{{}, {}, "a UDP socket cannot be opened"};
    made->duplicatePeers = 0; // so nobody can connect to a client
    return host(std::make_unique<state>(made, *address, false));
}

std::string host::address() const { return text_of(get().address); }

void host::wait(std::chrono::nanoseconds longest) {
    const auto time =
        std::clamp<std::int64_t>(std::chrono::ceil<std::chrono::milliseconds>(longest).count(), 0, 3'600'000);
    enet_uint32 condition = ENET_SOCKET_WAIT_RECEIVE | ENET_SOCKET_WAIT_INTERRUPT;
    enet_socket_wait(get().socket->socket, &condition, static_cast<enet_uint32>(time));
}

net::connection_id host::connect() {
    state& self = get();
    detail::require(!self.listens, "a host that listens is for a relay: a client needs one from host::to");
    enet_peer_disconnect_now(self.socket->peers, 0);
    ENetPeer* peer = enet_host_connect(self.socket, &self.address, channel_count, 0);
    if (peer == nullptr) return 0;
    peer->roundTripTime = 200; // until it is measured; with ENet's own guess, a lost datagram costs half a second
    return self.give_id(peer);
}

std::optional<net::transport_event> host::poll() {
    using kind = net::transport_event::kind;
    state& self = get();
    for (;;) {
        enet_packet_destroy(std::exchange(self.packet, nullptr));
        ENetEvent event;
        if (enet_host_service(self.socket, &event, 0) <= 0) return std::nullopt;
        if (event.type == ENET_EVENT_TYPE_CONNECT) {
            // ENet would drop unreliable messages when the ping varies, but those are the inputs.
            enet_peer_throttle_configure(event.peer, ENET_PEER_PACKET_THROTTLE_INTERVAL,
                                         ENET_PEER_PACKET_THROTTLE_SCALE, 0);
            // The client and the relay notice silence themselves, after the time that they were given.
            enet_peer_timeout(event.peer, 0, ENET_PEER_TIMEOUT_MAXIMUM, ENET_PEER_TIMEOUT_MAXIMUM);
            enet_peer_ping_interval(event.peer, 2000);
            if (self.listens) self.give_id(event.peer);
        }
        self.packet = event.packet;
        const net::connection_id id = self.id_of(event.peer);
        if (id == 0) continue;
        if (event.type == ENET_EVENT_TYPE_CONNECT)
            return net::transport_event{kind::opened, id, {}, {}, event.peer->address.host};
        if (event.type == ENET_EVENT_TYPE_RECEIVE)
            return net::transport_event{kind::message, id,
                                        event.channelID == 0 ? net::channel::reliable : net::channel::unreliable,
                                        std::as_bytes(std::span(event.packet->data, event.packet->dataLength))};
        self.id_of(event.peer) = 0;
        return net::transport_event{kind::closed, id, {}, {}};
    }
}

void host::send(net::connection_id to, net::channel on, std::span<const std::byte> bytes) {
    ENetPeer* peer = get().peer_with(to);
    if (peer == nullptr) return;
    const bool reliable = on == net::channel::reliable;
    // ENet would send a larger one in reliable fragments, should the other end have asked for small datagrams.
    const enet_uint32 flags =
        reliable ? ENET_PACKET_FLAG_RELIABLE : ENET_PACKET_FLAG_UNSEQUENCED | ENET_PACKET_FLAG_UNRELIABLE_FRAGMENT;
    ENetPacket* packet = enet_packet_create(bytes.data(), bytes.size(), flags);
    if (packet != nullptr && enet_peer_send(peer, reliable ? 0 : 1, packet) != 0) enet_packet_destroy(packet);
}

void host::flush() { enet_host_flush(get().socket); }

void host::close(net::connection_id connection) {
    ENetPeer* peer = get().peer_with(connection);
    if (peer == nullptr) return;
    get().id_of(peer) = 0;
    enet_peer_timeout(peer, 0, 2000, 2000);
    enet_peer_disconnect_later(peer, 0);
}

} // namespace takt::enet
