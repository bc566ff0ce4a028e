#include "by_hand.hpp"
#include "says.hpp"

#include <takt/state/save.hpp>

namespace other_build {
struct rock {
    float weight = 0;
};
TAKT_DESCRIBE_AS(rock, "pebble", weight);
struct pebble {
    std::int32_t weight = 0;
};
TAKT_DESCRIBE(pebble, weight);
} // namespace other_build

namespace net_limits_test {

using namespace simulated;

/// It has asked to join, and has had its answer.
struct rogue : by_hand {
    explicit rogue(arena& place, const inner::join_message& request = join_request()) : by_hand(place.net) {
        place.step();
        read();
        wire.send(request);
        place.step();
    }
};

TEST(net_refusals, another_program_is_refused_with_the_reason) {
    arena place;
    place.follows_truth = false;
    const auto with_pebble = [](chase::game& app) { app.world().spawn(other_build::pebble{}); };
    machine& first = place.join({.options = {.game = "chase 1"}, .prepare = with_pebble});
    const auto failure = [&](setup given) {
        if (given.options.game.empty()) given.options.game = "chase 1";
        return place.join(given).failure;
    };
    EXPECT_EQ(failure({.options = {.game = "chase 2"}}),
              R"(refused by the relay: the match's game is "chase 1", and this client's is "chase 2")");
    EXPECT_TRUE(says(failure({.tick_rate = 30}), "tick rate is 60, and this client's is 30"));
    EXPECT_TRUE(says(failure({.prepare = [](chase::game& app) { app.on_tick("cheat", [] {}); }}), "other systems"));
    EXPECT_TRUE(says(failure({.prepare = [](chase::game& app) { app.world().spawn(other_build::rock{}); }}),
                     "the type 'pebble' has other fields in the match"));
    const std::string unknown_type = failure({});
    EXPECT_TRUE(says(unknown_type, "no save of the match could be used") && says(unknown_type, "pebble"))
        << unknown_type;
    EXPECT_EQ(failure({.prepare = with_pebble}), "");

    using facts = inner::program_facts;
    for (const auto& [field, words] :
         {std::pair(&facts::simulation, "simulation version is 1, and this client's is 2"),
          std::pair(&facts::float_faults, "this client with fast math"),
          std::pair(&facts::input_layout, "type of input"), std::pair(&facts::order_layout, "type of order")}) {
        inner::join_message request = join_request();
        request.game = "chase 1";
        ++(request.program.*field);
        EXPECT_TRUE(says(rogue(place, request).refusal(), words));
    }
    EXPECT_TRUE(first.plays());
}

TEST(net_refusals, a_key_keeps_others_out_and_no_secret_is_on_the_wire) {
    std::string wire;
    arena place;
    place.net.tap = [&](channel, std::string_view bytes) { wire += bytes; };
    const client_options keyed{.match = "private match", .key = "open sesame"};
    machine& first = place.join({.options = keyed});
    EXPECT_TRUE(says(place.join({.options = {.match = keyed.match}}).failure, "needs a key"));
    EXPECT_TRUE(
        says(place.join({.options = {.match = keyed.match, .key = "open barley"}}).failure, "key is not the match's"));
    EXPECT_TRUE(place.join({.options = keyed}).plays());
    for (const std::string& secret : {keyed.key, keyed.match, inner::token_from_text(first.client->token())})
        EXPECT_EQ(wire.find(secret), std::string::npos);

    by_hand overheard(place.net);
    place.step();
    overheard.read();
    const auto [lock, proof] = overheard.wire.prove(keyed.match, keyed.key);
    inner::join_message request = join_request();
    request.match = keyed.match;
    request.lock = lock;
    request.proof = proof;
    EXPECT_TRUE(says(rogue(place, request).refusal(), "key is not the match's")) << "a proof is for one connection";
    EXPECT_EQ(place.finish(), "");
}

TEST(net_refusals, forged_and_repeated_datagrams_change_nothing) {
    network net;
    by_hand client(net);
    by_hand relay(net, client.wire.id);
    client.read();
    relay.read();
    std::string sealed;
    net.tap = [&](channel, std::string_view bytes) { sealed = bytes; };
    for (int i = 0; i != 3; ++i) client.wire.send(inner::inputs_message{});
    for (std::size_t i = 0; i != sealed.size(); ++i) {
        std::string forged = sealed;
        forged[i] ^= 1;
        EXPECT_FALSE(relay.wire.open(channel::unreliable, forged));
    }
    EXPECT_FALSE(client.wire.open(channel::unreliable, sealed)) << "sent back to its sender";
    EXPECT_TRUE(relay.wire.open(channel::unreliable, sealed));
    EXPECT_FALSE(relay.wire.open(channel::unreliable, sealed));
    for (int round = 0; round != 4; ++round) {
        client.socket.line.loss = 1;
        for (int i = 0; i != 20'000; ++i) client.wire.send_bytes(channel::unreliable, "x");
        EXPECT_TRUE(relay.wire.open(channel::unreliable, sealed)) << "the count is followed past 16 bits";
    }
}

TEST(net_limits, a_client_past_a_limit_is_thrown_out_and_harms_no_other) {
    arena place;
    machine& honest = place.join();
    const std::string large(1025, 'x'), two_players = {3, 3, 1, 0, 3, 3, 1, 0};
    std::string large_input;
    inner::put_field(large_input, "\x82\x01" + large.substr(0, 129));
    const auto expect_thrown_out = [&](const char* words, int times, const auto& message) {
        rogue bad(place);
        for (int i = 0; i != times; ++i) bad.wire.send(message);
        place.step();
        EXPECT_TRUE(says(bad.refusal(), words));
    };
    const char* malformed = "malformed, out of place or past a limit";
    expect_thrown_out(malformed, 1, inner::order_message{1, "for another seat"});
    expect_thrown_out(malformed, 1, inner::inputs_message{.runs = two_players});
    expect_thrown_out(malformed, 1, inner::inputs_message{.runs = large_input});
    expect_thrown_out(malformed, 1, inner::inputs_message{.received = 1'000'000, .runs = {}});
    expect_thrown_out(malformed, 1, inner::order_message{0, large});
    expect_thrown_out(malformed, 65, inner::order_message{0, "x"});
    expect_thrown_out(malformed, 1, inner::hash_message{1'000'000, 0});
    expect_thrown_out(malformed, 1, inner::loaded_message{1});
    expect_thrown_out(malformed, 1, join_request());
    expect_thrown_out("faster than the relay allows", 4200, inner::end_vote_message{});
    expect_thrown_out("too long", 1, inner::order_message{0, std::string(takt::net::max_reliable_size, 'x')});
    EXPECT_EQ(place.relay->callers.size(), 1U);
    EXPECT_EQ(honest.status().replaced_inputs, 0U);
    EXPECT_EQ(place.join().client->local_seats()[0], 1U) << "no seat is held for them";
    EXPECT_EQ(place.finish(), "");
}

TEST(net_limits, bytes_that_are_no_input_and_no_order_count_as_none_for_everyone) {
    arena place;
    machine& honest = place.join();
    rogue bad(place);
    ASSERT_TRUE(place.run_until([&] { return bad.last<inner::save_hash_message>().has_value(); }));
    bad.wire.send(inner::loaded_message{bad.last<inner::save_hash_message>().value().tick});
    const std::string runs = {7, 3, 1, 2, 4, 1, 1, 1}; // a bool of 2, and then a byte too many
    bad.wire.send(inner::inputs_message{.first_tick = place.truth.app.clock().tick() + 5, .runs = runs});
    bad.wire.send(inner::order_message{0, "no"});
    place.run(300ms);
    EXPECT_EQ(honest.status().players, 2U);
    EXPECT_EQ(bad.last<inner::orders_taken_message>().value().number, 1U);
    bad.wire.send(inner::leave_message{});
    EXPECT_EQ(place.finish(), "");
    EXPECT_TRUE(honest.app.book().orders.empty());
}

TEST(net_limits, matches_and_connections_are_limited_in_all_and_for_each_address) {
    arena place(0, {.max_matches = 2,
                    .max_connections = 4,
                    .max_matches_per_address = 1,
                    .max_connections_per_address = 2,
                    .timeout = 1s});
    const auto from = [&](std::uint64_t address, const char* match) -> machine& {
        machine& added = place.add({.options = {.match = match, .patience = 100ms}});
        added.socket.address = address;
        place.run_until([&] { return added.plays() || !added.failure.empty(); });
        return added;
    };
    machine& first = from(100, "a");
    EXPECT_TRUE(says(from(100, "b").failure, "this address has reached its limit of 1 matches"));
    EXPECT_TRUE(from(100, "a").plays());
    EXPECT_TRUE(says(from(100, "a").failure, "limit of connections"));
    machine& apart = from(101, "b");
    EXPECT_TRUE(says(from(102, "c").failure, "the relay has reached its limit of 2 matches"));
    const by_hand silent(place.net);
    EXPECT_TRUE(says(from(103, "a").failure, "limit of connections"));
    place.run(1s);
    EXPECT_TRUE(from(103, "a").plays()) << "a connection that does not join is closed";
    place.run(200ms);
    EXPECT_EQ(first.status().players, 3U);
    EXPECT_EQ(apart.status().players, 1U);
}

TEST(net_limits, a_save_with_another_hash_than_was_reported_leaves_the_app_alone) {
    network net;
    machine joiner(net, {.line = {.delay = 0ms}});
    joiner.update();
    by_hand relay(net, joiner.socket.connection);
    joiner.update();
    relay.read();
    chase::game other(5);
    other.step();
    const std::string save = inner::compress_save(*takt::save_bytes(other));
    relay.wire.send(inner::welcome_message{1, 1, 10, 0, 0, 0, std::string(16, 't'), std::string(1, '\0'), {}});
    relay.wire.send(inner::ticks_message{0, {}, std::string(1, '\0')});
    relay.wire.send(inner::chunk_message{1, save.size(), 0, save});
    relay.wire.send(inner::save_hash_message{1, takt::hash(other) + 1});
    joiner.update();
    EXPECT_TRUE(says(std::string(relay.last<inner::save_failed_message>().value().reason),
                     "not the one that the others reported"));
    EXPECT_EQ(takt::hash(joiner.app), takt::hash(chase::game()));
    relay.wire.send(inner::orders_taken_message{5});
    joiner.update();
    EXPECT_TRUE(says(joiner.failure, "the relay sent a message that is malformed"));
}

} // namespace net_limits_test
