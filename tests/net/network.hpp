#pragma once

// A network in memory, on simulated time, with seeded loss, delay, reordering and repeats.

#include <takt/base/detail/bytes.hpp>
#include <takt/math/random.hpp>
#include <takt/net/transport.hpp>
#include <takt/time/time_source.hpp>

#include <functional>
#include <map>
#include <string>

namespace simulated {

using namespace std::chrono_literals;
using std::chrono::nanoseconds;
using takt::net::channel;
using takt::net::connection_id;
using takt::net::transport_event;

/// Of one client's line, each way.
struct quality {
    nanoseconds delay = 10ms;
    nanoseconds jitter = 0ms;
    float loss = 0;
    float repeats = 0;
};

/// A machine's clock: it starts anywhere, and runs a little fast or slow.
class drifting_clock final : public takt::time_source {
public:
    drifting_clock(const nanoseconds& truth, std::int64_t parts_per_million)
        : truth_(truth), drift_(parts_per_million) {}
    nanoseconds now() override { return truth_ + truth_ * drift_ / 1'000'000 + 1h * drift_; }
    void sleep_for(nanoseconds /*span*/) override {}

private:
    const nanoseconds& truth_;
    std::int64_t drift_;
};

class network {
public:
    class endpoint final : public takt::net::transport {
    public:
        explicit endpoint(network& net, quality chosen = {}) : line(chosen), address(++net.last_address_), net_(net) {}
        endpoint(const endpoint&) = delete;
        endpoint& operator=(const endpoint&) = delete;
        ~endpoint() override {
            std::erase_if(net_.routes_, [&](const auto& each) { return each.second.client == this; });
        }

        connection_id connect() override {
            connection = ++net_.last_connection_;
            net_.routes_[connection].client = this;
            carry(true, {transport_event::kind::opened, connection, {}, {}, address});
            net_.relay.carry(false, {transport_event::kind::opened, connection, {}, {}});
            return connection;
        }
        std::optional<transport_event> poll() override {
            if (inbox_.empty() || inbox_.begin()->first > net_.now) return std::nullopt;
            current_ = std::move(inbox_.extract(inbox_.begin()).mapped());
            current_.first.bytes = takt::detail::as_bytes(current_.second);
            return current_.first;
        }
        void send(connection_id to, channel on, std::span<const std::byte> bytes) override {
            if (net_.tap) net_.tap(on, takt::detail::as_text(bytes));
            carry(this != &net_.relay, {transport_event::kind::message, to, on, bytes});
        }
        void flush() override {}
        void close(connection_id id) override {
            carry(this != &net_.relay, {transport_event::kind::closed, id, {}, {}});
            net_.routes_.erase(id);
        }

        quality line;
        bool unplugged = false; ///< The connection that loses a reliable message to this carries none after it.
        std::uint64_t address;
        connection_id connection = 0;

    private:
        void carry(bool to_relay, const transport_event& event) {
            const auto found = net_.routes_.find(event.connection);
            if (found == net_.routes_.end()) return;
            route& way = found->second;
            const quality& bad = way.client->line;
            const bool reliable = event.on == channel::reliable;
            way.broken = way.broken || (reliable && way.client->unplugged);
            if (way.broken || way.client->unplugged || (!reliable && net_.dice_.chance(bad.loss))) return;
            do {
                nanoseconds due = net_.now + bad.delay + bad.jitter * net_.dice_.below(1000) / 1000;
                if (reliable) {
                    if (event.what == transport_event::kind::opened && !to_relay) due += bad.delay;
                    while (net_.dice_.chance(bad.loss)) due += 2 * (bad.delay + bad.jitter) + 20ms;
                    nanoseconds& last = way.last_reliable[to_relay ? 0 : 1];
                    due = last = std::max(due, last);
                }
                (to_relay ? net_.relay : *way.client)
                    .inbox_.emplace(due, std::pair(event, std::string(takt::detail::as_text(event.bytes))));
            } while (!reliable && net_.dice_.chance(bad.repeats));
        }

        network& net_;
        std::multimap<nanoseconds, std::pair<transport_event, std::string>> inbox_;
        std::pair<transport_event, std::string> current_;
    };

    explicit network(std::uint64_t seed = 0) : dice_(seed) {}

private:
    struct route {
        endpoint* client = nullptr;
        nanoseconds last_reliable[2] = {};
        bool broken = false;
    };

    takt::rng dice_;
    std::map<connection_id, route> routes_;
    connection_id last_connection_ = 0;
    std::uint64_t last_address_ = 0;

public:
    nanoseconds now{};
    std::function<void(channel, std::string_view)> tap; ///< Sees every message.
    endpoint relay{*this};
};

} // namespace simulated
