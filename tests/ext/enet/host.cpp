#include <net/game.hpp>
#include <net/says.hpp>

#include <takt/ext/enet/host.hpp>
#include <takt/net/relay.hpp>

namespace enet_host_test {

using simulated::says;
using takt::enet::host;

TEST(enet_host, listens_on_loopback_and_names_what_is_wrong_with_an_address) {
    const takt::result<host> first = host::listen();
    ASSERT_TRUE(first) << first.error().message();
    ASSERT_TRUE(first->address().starts_with("127.0.0.1:"));
    const auto port = static_cast<std::uint16_t>(std::stoi(first->address().substr(10)));
    EXPECT_TRUE(says(host::listen({.port = port}).error().message(), first->address() + ": cannot listen here"));
    for (const char* bad : {"127.0.0.1", "127.0.0.1:", "127.0.0.1:0", "127.0.0.1:65536", "127.0.0.1:7x", ""})
        EXPECT_TRUE(says(host::to(bad).error().message(), "is not HOST:PORT"));
    EXPECT_TRUE(says(host::to(":7777").error().message(), "neither an IPv4 address nor a name"));
}

// The match's time passes by turns of the loop, so a busy machine makes nobody late.
TEST(enet_host, a_players_own_process_can_host_the_match) {
    takt::manual_clock time;
    host server = *host::listen();
    takt::net::relay relay(server, time, {.timeout = std::chrono::hours(1)});
    host sockets[] = {*host::to(server.address()), *host::to(server.address())};
    chase::game apps[] = {chase::game(500), chase::game(500)};
    const takt::net::client_options options{.timeout = std::chrono::hours(1)};
    chase::client clients[] = {{apps[0], sockets[0], time, options}, {apps[1], sockets[1], time, options}};
    ASSERT_TRUE(clients[1].send_order({1, std::string(1000, 'x')}));
    for (int turn = 0; turn != 100'000 && !(clients[0].ended() && clients[1].ended()); ++turn) {
        time.advance(std::chrono::milliseconds(5));
        relay.update();
        for (chase::client& each : clients) {
            ASSERT_TRUE(each.update([&] { return chase::pad{static_cast<std::int8_t>(turn / 20 % 3), false}; }));
            if (each.status().players == 2 && !apps[0].book().orders.empty()) each.end_match();
        }
        server.wait(std::chrono::milliseconds(1));
    }
    EXPECT_TRUE(clients[0].ended() && clients[1].ended());
    EXPECT_EQ(apps[1].book().joins, 2U);
    EXPECT_EQ(takt::hash(apps[0]), takt::hash(apps[1]));
}

} // namespace enet_host_test
