#pragma once

// A relay and its clients on a simulated network, and the truth to hold them to: a serial run of the relay's frames.

#include "game.hpp"
#include "network.hpp"

#include "net/relay/relay_core.hpp"

#include <algorithm>
#include <list>

namespace simulated {

namespace inner = takt::detail::net;
using takt::net::client_event;
using takt::net::client_options;
using takt::net::client_state;

/// Reads frames as docs/formats.md describes them, without the library's reader, and runs each once.
class serial_run {
public:
    explicit serial_run(unsigned rocks) : app(rocks) {}

    void follow(const inner::tick_stream& stream) {
        for (takt::detail::byte_reader in(stream.part(read_, stream.end())); !in.rest().empty();)
            run(in.take(in.leb128()));
        read_ = stream.end();
    }

    chase::game app;
    std::map<std::uint64_t, std::uint64_t> hashes;

private:
    void run(std::string_view frame) {
        const std::array<unsigned, 64> before = flags_;
        std::array<std::vector<chase::order>, 64> orders;
        for (takt::detail::byte_reader in(frame); !in.rest().empty();) {
            const auto head = static_cast<unsigned>(in.fixed(1));
            std::string& input = inputs_[head % 64];
            if (head < 64) {
                const std::uint64_t mask = in.fixed(1);
                for (std::size_t i = 0; i != input.size(); ++i)
                    if ((mask >> i & 1U) != 0) input[i] = static_cast<char>(in.fixed(1));
            } else if (head < 128) {
                input = in.take(in.leb128());
            } else if (head >= 192) {
                takt::detail::byte_reader bytes(in.take(in.leb128()));
                const chase::order given{bytes.fixed<std::uint32_t>(), std::string(bytes.text())};
                if (bytes) orders[head % 64].push_back(given);
            } else if (const auto flags = static_cast<unsigned>(in.fixed(1)); flags < 128) {
                flags_[head % 64] = flags;
            } else if (flags == 128) {
                in.leb128();
                for (std::uint64_t count = in.leb128(); count != 0; --count) in.leb128();
            }
        }
        std::vector<takt::net::seat> seats;
        for (std::size_t i = 0; i != 64; ++i) {
            const bool is = (flags_[i] & 1U) != 0, was = (before[i] & 1U) != 0;
            if (!is && !was) continue;
            seats.resize(i + 1);
            seats[i] = {is, is && !was, (flags_[i] & 4U) != 0, was && !is, (flags_[i] & 2U) != 0};
        }
        for (std::size_t i = 0; i != seats.size(); ++i) {
            const bool valid = inputs_[i].size() == 2 && (inputs_[i][1] == 0 || inputs_[i][1] == 1);
            app.set_input(
                valid ? chase::pad{static_cast<std::int8_t>(inputs_[i][0]), inputs_[i][1] == 1} : chase::pad{}, i);
            app.set_input(orders[i], i);
        }
        // `set_input` cannot make a list shorter.
        *static_cast<std::vector<takt::net::seat>*>(
            takt::detail::inputs_of(app.internals(), takt::type_of<std::vector<takt::net::seat>>())) = seats;
        app.step();
        hashes[app.clock().tick()] = takt::hash(app);
    }

    std::uint64_t read_ = 0;
    std::array<unsigned, 64> flags_{};
    std::array<std::string, 64> inputs_;
};

struct setup {
    client_options options{};
    quality line{};
    std::int64_t drift = 0; ///< In parts per million.
    unsigned rocks = 1;
    std::uint32_t tick_rate = 60;
    void (*prepare)(chase::game&) = nullptr;
};

struct machine {
    machine(network& net, setup given)
        : app(given.rocks, given.tick_rate), socket(net, given.line), time(net.now, given.drift), dice(socket.address) {
        if (given.prepare != nullptr) given.prepare(app);
        if (given.options.desync_report == client_options().desync_report) given.options.desync_report.clear();
        client.emplace(app, socket, time, given.options);
        client->on_event([this](const client_event& event) { events.push_back(event); });
    }

    void update() {
        if (frozen || !client) return;
        const takt::result<> updated = client->update([&](unsigned player) {
            if (dice.chance(restlessness))
                pads[player] = {static_cast<std::int8_t>(dice.between(-1, 1)), dice.chance(0.5F)};
            return pads[player];
        });
        if (!updated) failure = updated.error().message();
    }
    [[nodiscard]] const takt::net::client_status& status() const { return client->status(); }
    [[nodiscard]] bool plays() const { return status().state == client_state::playing; }
    [[nodiscard]] std::vector<client_event> heard(client_event::kind what) const {
        std::vector<client_event> found = events;
        std::erase_if(found, [&](const client_event& each) { return each.what != what; });
        return found;
    }

    chase::game app;
    network::endpoint socket;
    drifting_clock time;
    std::optional<chase::client> client;
    takt::rng dice;
    float restlessness = 0.1F;
    chase::pad pads[8];
    bool frozen = false;
    std::vector<client_event> events;
    std::string failure;
};

class arena {
public:
    explicit arena(std::uint64_t seed = 0, takt::net::relay_options options = {}, unsigned rocks = 1)
        : net(seed), truth(rocks), rocks_(rocks) {
        options.log = [this](std::string_view line) { log += std::string(line) + '\n'; };
        relay.emplace(net.relay, time, options);
    }

    machine& add(setup given = {}) {
        if (machines.empty()) given.rocks = rocks_;
        return machines.emplace_back(net, std::move(given));
    }
    /// Also runs until it plays or fails.
    machine& join(setup given = {}) {
        machine& added = add(std::move(given));
        run_until([&] { return added.plays() || !added.failure.empty(); });
        return added;
    }

    void step() {
        net.now += stride;
        if (relay) relay->update();
        if (relay && !relay->matches.empty() && follows_truth) truth.follow(relay->matches.front().stream());
        for (machine& each : machines) each.update();
    }
    void run(nanoseconds span) {
        for (const nanoseconds end = net.now + span; net.now < end;) step();
    }
    bool run_until(takt::function_ref<bool()> done, nanoseconds longest = 60s) {
        for (const nanoseconds end = net.now + longest; !done(); step())
            if (net.now >= end) return false;
        return true;
    }

    /// Ends the match. Empty if all that are still in it end at the relay's last tick in the true state.
    std::string finish() {
        const auto is_in = [](const machine& each) { return each.client && !each.frozen && each.failure.empty(); };
        for (machine& each : machines)
            if (is_in(each) && !each.client->local_seats().empty()) each.client->end_match();
        const auto count = std::ranges::count_if(machines, is_in);
        run_until([&] {
            return std::ranges::none_of(machines,
                                        [&](const machine& each) { return is_in(each) && !each.client->ended(); });
        });
        if (count == 0 || count != std::ranges::count_if(machines, is_in)) return "a client has failed\n" + log;
        for (const machine& each : machines)
            if (is_in(each) && (!each.client->ended() || takt::hash(each.app) != takt::hash(truth.app)))
                return "machine " + std::to_string(each.socket.address) + " is wrong, at tick " +
                       std::to_string(each.app.clock().tick()) + " of " + std::to_string(truth.app.clock().tick()) +
                       "\n" + log;
        return {};
    }

    nanoseconds stride = 8ms;
    bool follows_truth = true;
    std::string log;
    network net;
    drifting_clock time{net.now, 0};
    std::optional<inner::relay_core> relay;
    serial_run truth;
    std::list<machine> machines;

private:
    unsigned rocks_;
};

} // namespace simulated
