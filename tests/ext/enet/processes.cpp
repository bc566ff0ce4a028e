// takt-relay and players as real processes on loopback. Each step waits for what it needs, never for a time.

#include <net/game.hpp>
#include <net/says.hpp>
#include <support/child_process.hpp>

#include <takt/ext/enet/host.hpp>

#include <sys/mman.h>

#include <atomic>
#include <deque>

namespace enet_processes_test {

using namespace std::chrono_literals;
using simulated::says;
using support::child_process;
using takt::net::client_state;

/// In memory that the test shares with its players.
struct signs {
    std::atomic<bool> hang_in_a_save, end_the_match, relay_is_dead;
    std::atomic<int> hanging{-1};
    std::atomic<unsigned> players_seen[4];
};

/// Stops for good in the middle of sending a save, if it is the first to send one after the test has asked for that.
class trapped_link final : public takt::net::transport {
public:
    trapped_link(takt::enet::host& socket, signs& shared, int number)
        : socket_(socket), shared_(shared), number_(number) {}

    takt::net::connection_id connect() override { return socket_.connect(); }
    std::optional<takt::net::transport_event> poll() override { return socket_.poll(); }
    void flush() override { socket_.flush(); }
    void close(takt::net::connection_id connection) override { socket_.close(connection); }
    void send(takt::net::connection_id to, takt::net::channel on, std::span<const std::byte> bytes) override {
        socket_.send(to, on, bytes);
        if (bytes.size() < 1000 || !shared_.hang_in_a_save.exchange(false)) return;
        flush();
        shared_.hanging = number_;
        for (;;) pause();
    }

private:
    takt::enet::host& socket_;
    signs& shared_;
    int number_;
};

/// Runs forty times as fast once the relay is dead, so that a client's patience is soon over.
struct hasty_clock final : takt::time_source {
    explicit hasty_clock(const signs& watched) : shared(watched) {}
    std::chrono::nanoseconds now() override {
        const std::chrono::nanoseconds next = real.now();
        return sum += (next - std::exchange(last, next)) * (shared.relay_is_dead ? 40 : 1);
    }
    void sleep_for(std::chrono::nanoseconds span) override { real.sleep_for(span); }

    const signs& shared;
    takt::real_clock real;
    std::chrono::nanoseconds last = real.now(), sum{};
};

int play(const std::string& relay, signs& shared, int number) {
    takt::enet::host socket = *takt::enet::host::to(relay);
    trapped_link link(socket, shared, number);
    hasty_clock time(shared);
    chase::game app(2000);
    chase::client client(app, link, time, {.desync_report = ""});
    client.on_event([](const takt::net::client_event& event) { std::puts(event.text.c_str()); });
    takt::rng dice(static_cast<std::uint64_t>(number));
    while (client.update([&] { return chase::pad{static_cast<std::int8_t>(dice.below(8) / 7), false}; })) {
        if (client.ended()) return std::printf("hash %s\n", std::to_string(takt::hash(app)).c_str()) > 0 ? 0 : 1;
        if (client.status().state == client_state::playing) shared.players_seen[number] = client.status().players;
        if (shared.end_the_match) client.end_match();
        socket.wait(client.idle_time());
    }
    return 1;
}

class relay_process : public testing::Test {
protected:
    ~relay_process() override { munmap(&shared, sizeof shared); }

    void SetUp() override {
        address = relay.await("127.0.0.1:");
        ASSERT_TRUE(relay.output.starts_with("listening on 127.0.0.1:")) << relay.output;
    }
    void add_player() {
        players.emplace_back(
            [this, number = static_cast<int>(players.size())] { return play(address, shared, number); });
    }
    static bool comes_true(takt::function_ref<bool()> condition) {
        for (int turn = 0; turn != 20'000; ++turn, takt::real_clock().sleep_for(5ms))
            if (condition()) return true;
        return false;
    }

    signs& shared =
        *new (mmap(nullptr, sizeof(signs), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0)) signs();
    child_process relay{child_process::program({RELAY_PROGRAM, "--port", "0", "--timeout", "2"})};
    std::string address;
    std::deque<child_process> players;
};

TEST_F(relay_process, the_match_goes_on_when_a_player_and_the_sender_of_a_save_are_killed) {
    for (int i = 0; i != 3; ++i) add_player();
    ASSERT_TRUE(comes_true(
        [&] { return shared.players_seen[0] == 3 && shared.players_seen[1] == 3 && shared.players_seen[2] == 3; }));
    shared.hang_in_a_save = true;
    add_player();
    ASSERT_TRUE(comes_true([&] { return shared.hanging >= 0; }));
    const auto sender = static_cast<std::size_t>(shared.hanging), survivor = (sender + 2) % 3;
    players[sender].end(SIGKILL);
    players[(sender + 1) % 3].end(SIGKILL);
    ASSERT_TRUE(comes_true([&] { return shared.players_seen[survivor] == 2 && shared.players_seen[3] == 2; }));

    shared.end_the_match = true;
    const std::string hash = players[survivor].await("hash ");
    EXPECT_NE(hash, "") << players[survivor].output;
    EXPECT_EQ(players[3].await("hash "), hash) << players[3].output;
    EXPECT_FALSE(says(players[3].output + players[survivor].output, "desync"));
    EXPECT_TRUE(says(players[survivor].output, "has left"));
    EXPECT_NE(relay.await("is gone"), "") << "a goodbye arrives, though its sender exits at once";
    EXPECT_EQ(relay.end(SIGTERM), 0) << relay.output;
}

TEST_F(relay_process, players_fail_with_a_reason_when_the_relay_is_killed) {
    add_player();
    ASSERT_TRUE(comes_true([&] { return shared.players_seen[0] == 1; }));
    relay.end(SIGKILL);
    // The port is held, so that the player's attempts can reach nothing else.
    const auto silent = takt::enet::host::listen({.port = static_cast<std::uint16_t>(std::stoi(address.substr(10)))});
    shared.relay_is_dead = true;
    EXPECT_EQ(players[0].end(), 1);
    EXPECT_TRUE(says(players[0].output, "cannot get back into the match: the relay does not answer"));
}

TEST_F(relay_process, a_bad_flag_or_a_taken_port_is_an_error) {
    const auto fails_with = [](const char* flag, const std::string& value, const char* words) {
        child_process other(child_process::program({RELAY_PROGRAM, flag, value}));
        EXPECT_EQ(other.end(), 1);
        EXPECT_TRUE(says(other.output, words));
    };
    fails_with("--port", "65536", "takt-relay: --port: needs a whole number from 0 to 65535");
    fails_with("--prot", "1", "is not an option");
    fails_with("--port", address.substr(10), "the port is in use");
}

} // namespace enet_processes_test
