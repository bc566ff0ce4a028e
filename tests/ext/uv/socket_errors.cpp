#include <takt/ext/uv/event_loop.hpp>

#include "channel.hpp"

#include <netinet/in.h>
#include <poll.h>

#include <cerrno>
#include <stdexcept>
#include <vector>

namespace socket_errors_test {

using namespace std::chrono_literals;
using takt::uv::descriptor_watch;
using takt::uv::event_loop;
using takt::uv::interest;
using uv_test::channel;
using texts = std::vector<std::string>;

/// A socket on a free port of the loopback interface.
struct endpoint {
    explicit endpoint(int type) : descriptor(::socket(AF_INET, type, 0)) {
        address.sin_family = AF_INET;
        address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
        socklen_t size = sizeof address;
        EXPECT_EQ(::bind(descriptor, reinterpret_cast<sockaddr*>(&address), size), 0);
        EXPECT_EQ(::getsockname(descriptor, reinterpret_cast<sockaddr*>(&address), &size), 0);
    }
    endpoint(const endpoint&) = delete;
    endpoint& operator=(const endpoint&) = delete;
    ~endpoint() { channel::shut(descriptor); }

    [[nodiscard]] bool connect(const endpoint& to) const {
        return ::connect(descriptor, reinterpret_cast<const sockaddr*>(&to.address), sizeof to.address) == 0;
    }
    void send(std::string_view text) const { EXPECT_GT(::send(descriptor, text.data(), text.size(), 0), 0); }
    void wait_for(short event) const {
        pollfd state{descriptor, event, 0};
        EXPECT_EQ(::poll(&state, 1, 10'000), 1);
    }

    int descriptor;
    sockaddr_in address{};
};

struct socket_errors : testing::Test {
    /// While the peer is connected elsewhere it keeps its port, and answers ours with "port unreachable".
    socket_errors() { EXPECT_TRUE(ours.connect(peer) && peer.connect(elsewhere)); }

    void be_refused() const {
        ours.send("anyone there?");
        ours.wait_for(POLLERR);
    }
    void hear_from_peer() {
        EXPECT_TRUE(peer.connect(ours));
        peer.send("here");
        ours.wait_for(POLLIN);
        turn(2);
    }
    void turn(int count = 1) {
        for (int i = 0; i < count; ++i) events.sleep_for(0s);
    }
    descriptor_watch watch_into_log(int descriptor, interest wanted = interest::read) {
        descriptor_watch made = *events.watch(descriptor, wanted);
        made.readable().connect([this](int ready) {
            const std::string text = reads ? channel::receive(ready) : "unread";
            log.push_back(text != "error"         ? text
                          : errno == ECONNREFUSED ? "refused"
                          : errno == ECONNRESET   ? "reset"
                                                  : text);
        });
        made.writable().connect([this] { log.emplace_back("writable"); });
        made.failed().connect([this] { log.emplace_back("failed"); });
        return made;
    }

    endpoint ours{SOCK_DGRAM}, peer{SOCK_DGRAM}, elsewhere{SOCK_DGRAM};
    event_loop events = *event_loop::create();
    texts log;
    bool reads = true;
};

TEST_F(socket_errors, a_udp_watch_outlives_each_port_unreachable) {
    const descriptor_watch watch = watch_into_log(ours.descriptor);
    for (int i = 0; i < 2; ++i) {
        be_refused();
        turn(3);
    }
    hear_from_peer();
    EXPECT_EQ(log, (texts{"refused", "refused", "here"}));
    EXPECT_TRUE(watch.active());
}

TEST_F(socket_errors, a_datagram_that_waits_behind_an_error_is_still_read) {
    const descriptor_watch watch = watch_into_log(ours.descriptor);
    be_refused();
    hear_from_peer();
    EXPECT_EQ(log, (texts{"refused", "here"}));
}

TEST_F(socket_errors, an_error_that_no_slot_takes_is_told_once) {
#ifdef IP_RECVERR
    constexpr int settings = 2;
#else
    constexpr int settings = 1;
#endif
    const descriptor_watch watch = watch_into_log(ours.descriptor);
    reads = false;
    for (int queued = 0; queued < settings; ++queued) {
#ifdef IP_RECVERR
        EXPECT_EQ(::setsockopt(ours.descriptor, IPPROTO_IP, IP_RECVERR, &queued, sizeof queued), 0);
#endif
        be_refused();
        turn(5);
        EXPECT_EQ(std::exchange(log, {}), texts{"unread"});
    }
    reads = true;
    hear_from_peer();
    EXPECT_EQ(log, texts{"here"});
}

TEST_F(socket_errors, a_watch_for_writing_or_for_nothing_goes_on_too) {
    descriptor_watch watch = watch_into_log(ours.descriptor, interest::write);
    be_refused();
    turn(2);
    watch.set_interest(interest::none);
    be_refused();
    turn(2);
    watch.set_interest(interest::read);
    hear_from_peer();
    EXPECT_EQ(log, (texts{"writable", "writable", "refused", "here"}));
}

TEST_F(socket_errors, a_slot_that_throws_at_the_error_keeps_its_watch) {
    const descriptor_watch watch = watch_into_log(ours.descriptor);
    const takt::connection thrower = watch.readable().connect([] { throw std::runtime_error("from a slot"); });
    be_refused();
    EXPECT_THROW(turn(), std::runtime_error);
    thrower.disconnect();
    hear_from_peer();
    EXPECT_EQ(log, (texts{"refused", "here"}));
}

TEST_F(socket_errors, a_slot_may_close_the_socket_at_the_error) {
    for (const bool stops : {true, false}) {
        endpoint brief{SOCK_DGRAM};
        descriptor_watch watch = watch_into_log(brief.descriptor);
        watch.readable().connect([&] {
            if (stops) watch.stop();
            channel::shut(brief.descriptor);
        });
        EXPECT_TRUE(brief.connect(peer));
        brief.send("anyone there?");
        brief.wait_for(POLLERR);
        turn(3);
        EXPECT_EQ(std::exchange(log, {}), (stops ? texts{"refused"} : texts{"refused", "failed"}));
    }
}

TEST_F(socket_errors, a_refused_or_reset_tcp_connection_ends_its_watch) {
    const endpoint server{SOCK_STREAM}, early{SOCK_STREAM}, client{SOCK_STREAM};
    const descriptor_watch refused = watch_into_log(early.descriptor);
    EXPECT_FALSE(early.connect(server));
    early.wait_for(POLLERR);
    turn(3);
    EXPECT_EQ(std::exchange(log, {}), (texts{"refused", "failed"}));

    ASSERT_EQ(::listen(server.descriptor, 1), 0);
    ASSERT_TRUE(client.connect(server));
    const descriptor_watch reset = watch_into_log(client.descriptor);
    int accepted = ::accept(server.descriptor, nullptr, nullptr);
    const linger at_once{1, 0};
    EXPECT_EQ(::setsockopt(accepted, SOL_SOCKET, SO_LINGER, &at_once, sizeof at_once), 0);
    channel::shut(accepted);
    client.wait_for(POLLERR);
    turn(3);
    EXPECT_EQ(log, (texts{"reset", "failed"}));
}

} // namespace socket_errors_test
