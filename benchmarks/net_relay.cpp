// The relay's time for a tick of 64 players, whose clients are real ones on loopback in this same thread.

#include "harness/bench.hpp"
#include "net/crowd.hpp"

#include <takt/ext/enet/host.hpp>
#include <takt/net/relay.hpp>

#include <enet/enet.h>

namespace bench_net_relay {

using namespace std::chrono_literals;

constexpr unsigned players = 64;
/// A sample holds whole periods of sending and of comparing hashes.
constexpr int ticks_in_a_sample = 10, samples = 6;

template <class Players, class Server>
void measure(bench::trial& trial, Players run_players, Server serve) {
    for (int sample = 0; sample != samples; ++sample) {
        std::chrono::duration<double, std::micro> spent{};
        for (int tick = 0; tick != ticks_in_a_sample; ++tick) {
            run_players();
            const auto start = std::chrono::steady_clock::now();
            serve();
            spent += std::chrono::steady_clock::now() - start;
        }
        trial.sample(spent.count() / ticks_in_a_sample);
    }
}

void with_relay(bench::trial& trial, const takt::net::relay_options& options) {
    takt::manual_clock time;
    takt::enet::host server = *takt::enet::host::listen();
    takt::net::relay relay(server, time, options);
    std::list<crowd::player> everyone;
    for (unsigned i = 0; i != players; ++i) everyone.emplace_back(server.address(), time, i, crowd::sticks);
    const auto run_players = [&] {
        for (crowd::player& each : everyone) each.update();
        time.advance(16'666'667ns);
    };
    for (int tick = 0; tick != 90; ++tick) {
        run_players();
        relay.update();
    }
    const auto late = [&] {
        std::uint64_t sum = 0;
        for (const crowd::player& each : everyone) sum += each.client.status().replaced_inputs;
        return sum;
    };
    const takt::net::client_status before = everyone.back().client.status();
    const std::uint64_t late_before = late();
    measure(trial, run_players, [&] { relay.update(); });
    const takt::net::client_status& after = everyone.back().client.status();
    trial.checksum((after.confirmed_tick - before.confirmed_tick) * after.players - (late() - late_before));
}

/// Gives the number of packets.
std::uint64_t serve(ENetHost* host, bool echoes) {
    std::uint64_t packets = 0;
    for (ENetEvent event; enet_host_service(host, &event, 0) > 0;) {
        if (event.type != ENET_EVENT_TYPE_RECEIVE) continue;
        ++packets;
        if (!echoes || enet_peer_send(event.peer, 0, event.packet) != 0) enet_packet_destroy(event.packet);
    }
    return packets;
}

void with_echo(bench::trial& trial) {
    using host_pointer = std::unique_ptr<ENetHost, void (*)(ENetHost*)>;
    enet_initialize();
    ENetAddress address{};
    enet_address_set_host(&address, "127.0.0.1");
    const host_pointer server(enet_host_create(&address, players, 1, 0, 0), enet_host_destroy);
    std::vector<host_pointer> clients;
    for (unsigned i = 0; i != players; ++i) {
        ENetHost* client = clients.emplace_back(enet_host_create(nullptr, 1, 1, 0, 0), enet_host_destroy).get();
        enet_host_connect(client, &server->address, 1, 0);
    }
    for (int round = 0; round != 10; ++round) {
        for (const host_pointer& client : clients) serve(client.get(), false);
        serve(server.get(), false);
    }
    // As in takt::enet, so that ENet itself drops nothing.
    for (const host_pointer& client : clients) enet_peer_throttle_configure(client->peers, 5000, 32, 0);
    const auto run_players = [&] {
        const char input[6] = {};
        for (const host_pointer& client : clients) {
            ENetPacket* packet = enet_packet_create(input, sizeof input, ENET_PACKET_FLAG_UNSEQUENCED);
            if (enet_peer_send(client->peers, 0, packet) != 0) enet_packet_destroy(packet);
            serve(client.get(), false);
        }
    };
    std::uint64_t echoed = 0;
    measure(trial, run_players, [&] { echoed += serve(server.get(), true); });
    trial.checksum(echoed);
    enet_deinitialize();
}

const bench::add relay_row{{.name = "net.relay",
                            .unit = "us",
                            .target = 2.0,
                            .takt = [](bench::trial& trial) { with_relay(trial, {}); },
                            .baselines = {{"ENet echo", with_echo}},
                            .others = {{"Takt, sending in every tick",
                                        [](bench::trial& trial) { with_relay(trial, {.messages_per_second = 60}); }}}}};

} // namespace bench_net_relay
