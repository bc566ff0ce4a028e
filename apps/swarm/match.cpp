#include "match.hpp"

#ifdef SWARM_HAS_NETWORK
#include "session.hpp"

#include <takt/ext/enet/host.hpp>
#include <takt/net/client.hpp>
#endif

namespace swarm {

#ifdef SWARM_HAS_NETWORK
namespace {

takt::net::client_options client_options_for(const flags& given) {
    return {.game = "takt-swarm 1",
            .match = given.match,
            .key = given.key,
            .players = given.watch.empty() ? 1U : 0U,
            .window = 10, // a tick of 40,000 agents is dear, so more of the ping becomes input delay
            .last_tick = given.until.value_or(UINT64_MAX),
            .schema = schema()};
}

class enet_match final : public match {
public:
    enet_match(takt::app_ref app, takt::enet::host socket, const flags& given)
        : socket_(std::move(socket)), client(app, socket_, time_, client_options_for(given)) {
        client.set_trouble({.delay = std::chrono::milliseconds(given.lag.value_or(0)),
                            .loss = static_cast<float>(given.loss.value_or(0)) / 100});
    }

    takt::result<> update(takt::function_ref<controls()> read) override { return client.update(read); }
    void wait(std::chrono::nanoseconds longest) override { socket_.wait(std::min(client.idle_time(), longest)); }
    [[nodiscard]] const takt::net::client_status& status() const override { return client.status(); }
    [[nodiscard]] float alpha() const override { return client.alpha(); }
    [[nodiscard]] std::optional<unsigned> seat() const override {
        return client.local_seats().empty() ? std::nullopt : std::optional(client.local_seats().front());
    }

private:
    takt::enet::host socket_;
    takt::real_clock time_;

public:
    takt::net::client<controls> client;
};

} // namespace

takt::result<std::unique_ptr<match>> match::join(takt::app_ref app, const flags& given,
                                                 std::function<void(const std::string&)> tell) {
    takt::result<takt::enet::host> socket = takt::enet::host::to(given.join + given.watch);
    if (!socket) return takt::error{{}, given.watch.empty() ? "--join" : "--watch", socket.error().message()};
    auto joined = std::make_unique<enet_match>(app, *std::move(socket), given);
    joined->client.on_event([told = std::move(tell)](const takt::net::client_event& event) {
        if (event.what != takt::net::client_event::kind::failed) told(event.text);
    });
    return std::unique_ptr<match>(std::move(joined));
}
#else
takt::result<std::unique_ptr<match>> match::join(takt::app_ref /*app*/, const flags& given,
                                                 std::function<void(const std::string&)> /*tell*/) {
    return takt::error{{}, given.watch.empty() ? "--join" : "--watch", "needs a build with takt::enet"};
}
#endif

} // namespace swarm
