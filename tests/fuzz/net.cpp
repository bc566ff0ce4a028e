#include "fuzz.hpp"

#include <net/by_hand.hpp>

#include <takt/state/save.hpp>

// A fuzzer cannot seal a message, so the input is a series of plain ones, each after a byte of what to do and a length.
// They are sealed with the connection's real keys, unless that byte says to send them as they are.
namespace fuzz_net {

using namespace simulated;

constexpr unsigned unsealed = 1, other_channel = 2, wait_bits = 4;

template <class Message>
std::string entry(const Message& message, unsigned steps = 1) {
    std::string plain(1, static_cast<char>(Message::kind));
    inner::put_fields(plain, message);
    std::string out(1, static_cast<char>(steps << wait_bits));
    inner::put_field(out, plain);
    return out;
}

void send_all(std::string_view bytes, by_hand& from, takt::function_ref<void()> step) {
    takt::detail::byte_reader in(bytes);
    for (int count = 0; count != 16 && !in.rest().empty(); ++count) {
        const auto how = static_cast<unsigned>(in.fixed(1));
        const std::string_view message = in.take(in.leb128());
        const bool reliable =
            message.empty() || inner::channel_of(static_cast<inner::message_kind>(message[0])) == channel::reliable;
        const channel on = reliable != ((how & other_channel) != 0) ? channel::reliable : channel::unreliable;
        if ((how & unsealed) != 0)
            from.socket.send(from.wire.id, on, takt::detail::as_bytes(message));
        else
            from.wire.send_bytes(on, message);
        for (unsigned steps = how >> wait_bits & 3U; steps != 0; --steps) step();
    }
    step();
}

/// A connection that has yet to join a match of two honest clients. Ticks are slow, so that there are few.
struct relay_scene {
    static constexpr std::uint32_t tick_rate = 4;

    relay_scene() {
        place.stride = 250ms;
        place.follows_truth = false;
        for (int i = 0; i != 2; ++i)
            place.add({.options = {.seats = 4, .hash_period = 2, .window = 0},
                       .line = {.delay = 0ms},
                       .tick_rate = tick_rate});
        place.run_until([&] { return place.machines.back().plays(); });
        fuzzed.emplace(place.net);
        place.step();
        fuzzed->read();
    }
    void send(std::string_view bytes) {
        send_all(bytes, *fuzzed, [&] { place.step(); });
    }

    arena place{0, {.max_save_size = 1 << 16}};
    std::optional<by_hand> fuzzed;
};

void against_relay(std::string_view bytes) {
    relay_scene scene;
    scene.send(bytes);
    for (const machine& each : scene.place.machines)
        fuzz::expect(each.plays() && each.heard(client_event::kind::desync).empty(), "one client harms no other");
}

std::vector<std::string> relay_seeds() {
    inner::join_message request = join_request();
    request.program.tick_rate = relay_scene::tick_rate;
    const std::string join = entry(request, 3);
    relay_scene scene;
    scene.send(join);
    const std::uint64_t tick = scene.fuzzed->last<inner::save_hash_message>().value().tick;
    const std::string runs = {5, 3, 1, 0, 0, 0}, order = {1, 0, 0, 0, 0, 0, 0, 0};
    const std::string downloads = join + entry(inner::chunk_receipt_message{tick, 0, "\1"});
    const std::string plays =
        downloads + entry(inner::loaded_message{tick}) + entry(inner::inputs_message{0, 1, 5, 20, tick + 5, runs}, 3) +
        entry(inner::order_message{0, order}) + entry(inner::hash_message{tick / 2 * 2 + 4, 1}, 3);
    request.match = "own";
    return {plays + entry(inner::leave_message{}), downloads + entry(inner::save_failed_message{tick, "no"}, 3),
            entry(request) + entry(inner::inputs_message{0, 0, 5, 20, 1, runs}) +
                entry(inner::order_message{0, order}, 2) + entry(inner::hash_message{2, 1}) +
                entry(inner::chunk_message{2, 1, 0, "x"}) + entry(inner::end_vote_message{}, 3)};
}

void against_client(std::string_view bytes) {
    network net;
    machine client(
        net, {.options = {.window = 4, .schema = takt::save_schema().limit_memory(1 << 20)}, .line = {.delay = 0ms}});
    client.update();
    by_hand relay(net, client.socket.connection);
    client.update();
    relay.read();
    static_cast<void>(client.client->send_order({}));
    send_all(bytes, relay, [&] {
        net.now += 20ms;
        client.update();
        fuzz::expect(client.app.clock().tick() - client.status().confirmed_tick <= 4, "the window holds");
        static_cast<void>(client.client->idle_time());
    });
    if (!client.failure.empty()) fuzz::expect_clear({{}, {}, client.failure});
}

std::vector<std::string> client_seeds() {
    inner::roster seats;
    std::string frames, frame, answer;
    const std::uint64_t me[] = {1};
    for (char tick = 0; tick != 6; ++tick) {
        frame.clear();
        seats.set(static_cast<unsigned>(tick % 2), inner::seat_flag::present, std::string{tick, 1}, frame);
        if (tick == 2) inner::roster::put_save_request(2, me, frame);
        if (tick == 3) inner::roster::put_order(0, std::string(8, '\0'), frame);
        if (tick == 4) inner::roster::put_save_request(1, {}, frame);
        if (tick == 5) inner::roster::put_end(frame);
        inner::put_field(frames, frame);
    }
    inner::put_fields(answer, inner::echo{20, 0, 64, 10});
    chase::game other;
    other.step(3);
    const std::string save = inner::compress_save(*takt::save_bytes(other));
    const std::string rest = entry(inner::ticks_message{0, answer, std::string_view(frames).substr(0, 8)}, 3) +
                             entry(inner::orders_taken_message{1}) + entry(inner::desync_message{2, 0, 1, 0}) +
                             entry(inner::chunk_message{3, save.size(), 0, save}) +
                             entry(inner::save_hash_message{3, takt::hash(other)}) +
                             entry(inner::ticks_message{0, {}, frames}, 3) +
                             entry(inner::chunk_receipt_message{5, 0, "\1"}) + entry(inner::carry_on_message{4});
    const auto welcome = [](std::uint64_t how) {
        return entry(inner::welcome_message{1, how, 2, 0, 0, 0, std::string(16, 't'), std::string(1, '\0'), {}});
    };
    return {welcome(0) + rest, welcome(1) + rest, entry(inner::refusal_message{3, 1, "no"})};
}

const fuzz::target relays{"relay", against_relay, relay_seeds};
const fuzz::target clients{"relay_client", against_client, client_seeds};

} // namespace fuzz_net
