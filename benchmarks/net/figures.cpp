// takt-net-figures: bytes a second, and the time to join takt-swarm. Both are in real time, over ENet on loopback.

#include "bad_line.hpp"
#include "crowd.hpp"

#include <swarm/session.hpp>

#include <takt/net/relay.hpp>
#include <takt/state/save.hpp>

#include <cstdio>

namespace {

using namespace std::chrono_literals;
using crowd::bad_line;

/// Repeats some work on a thread of its own, for as long as it lives.
class repeater {
public:
    explicit repeater(std::function<void()> work)
        : thread_([this, turn = std::move(work)] {
              while (!stops_) turn();
          }) {}
    repeater(const repeater&) = delete;
    repeater& operator=(const repeater&) = delete;
    ~repeater() {
        stops_ = true;
        thread_.join();
    }

private:
    std::atomic<bool> stops_ = false;
    std::thread thread_;
};

struct running_relay {
    takt::real_clock time;
    takt::enet::host socket = *takt::enet::host::listen();
    const std::string address = socket.address();
    takt::net::relay relay{socket, time};
    repeater serving{[this] { socket.wait(relay.update()); }};
};

void print_bytes(unsigned players, const char* name, crowd::player::script hands) {
    running_relay server;
    bad_line lines[] = {{server.address, 100ms, 0, 1}, {server.address, 100ms, 0.05F, 2}};
    takt::real_clock time;
    std::list<crowd::player> everyone;
    for (unsigned i = 0; i != players; ++i)
        everyone.emplace_back(i < 2 ? lines[i].address() : server.address, time, i, hands);
    const auto play = [&](std::chrono::nanoseconds span) {
        for (const auto end = time.now() + span; time.now() < end; time.sleep_for(4ms))
            for (crowd::player& each : everyone) each.update();
    };
    for (int tries = 0; tries != 20 && everyone.front().client.status().players != players; ++tries) play(1s);
    play(1s);
    for (bad_line& line : lines) line.bytes_down = line.bytes_up = 0;
    play(5s);
    const auto rate = [](std::uint64_t bytes) { return static_cast<double>(bytes) / 5000; };
    std::printf("%7u  %-6s %6.2f %6.2f %12.2f %6.2f\n", everyone.front().client.status().players, name,
                rate(lines[0].bytes_down), rate(lines[0].bytes_up), rate(lines[1].bytes_down), rate(lines[1].bytes_up));
    std::fflush(stdout);
}

struct swarm_player {
    swarm_player(const std::string& relay, std::uint32_t agents, std::uint64_t seed) : line(relay, 100ms, 0.05F, seed) {
        swarm::add_game(app, agents);
        swarm::flags given;
        given.join = line.address();
        online = *swarm::match::join(app, given, [](const std::string&) {});
    }
    /// False once it has failed.
    bool turn() {
        const bool fine = static_cast<bool>(online->update([&] { return swarm::autopilot(app.clock().tick()); }));
        online->wait(20ms);
        return fine;
    }
    bool has_ship() {
        for (const auto [e, each] : app.world().query<const swarm::ship>())
            if (online->status().players != 0 &&
                online->seat() == swarm::seat_of(app.world().get<const swarm::pilot>(e)))
                return true;
        return false;
    }

    bad_line line;
    takt::app<> app{takt::options{.threads = 1}};
    std::unique_ptr<swarm::match> online;
};

void print_join_times() {
    running_relay server;
    swarm_player first(server.address, 40'000, 0);
    while (first.turn() && !first.has_ship()) {}
    std::printf("joining 40,000 agents, a save of %zu bytes; both lines have a ping of 100 ms and lose 5%%\n",
                takt::save_bytes(first.app, swarm::schema())->size());
    const repeater playing([&] { first.turn(); });
    for (std::uint64_t seed = 1; seed <= 9; ++seed) {
        const auto began = std::chrono::steady_clock::now();
        swarm_player late(server.address, 0, seed);
        while (late.turn() && !late.has_ship()) {}
        std::printf("%.2f s until its own ship is there, %.0f KB down%s\n",
                    std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count(),
                    static_cast<double>(late.line.bytes_down) / 1000, late.has_ship() ? "" : ", failed");
        std::fflush(stdout);
        late.online.reset();
        std::this_thread::sleep_for(100ms); // for its goodbye to pass the line
    }
}

} // namespace

int main(int count, char** arguments) {
    const std::string_view which = count >= 2 ? arguments[1] : "";
    if (which == "join") {
        print_join_times();
    } else if (which == "bytes") {
        std::puts("KB/s at a ping of 100 ms, with all headers\nplayers  input    down     up  5% loss: down    up");
        for (const unsigned players : {2U, 8U, 64U}) {
            if (count > 2 && std::to_string(players) != arguments[2]) continue;
            print_bytes(players, "keys", crowd::keys);
            print_bytes(players, "sticks", crowd::sticks);
        }
    } else {
        std::fputs("Usage: takt-net-figures join | bytes [2|8|64]\n", stderr);
        return 1;
    }
    return 0;
}
