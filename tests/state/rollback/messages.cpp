#include "state/codec/checksum.hpp"
#include "state/duel.hpp"
#include "state/rollback/peer_message.hpp"
#include <takt/base/detail/bytes.hpp>

#include <support/violation.hpp>

#include <takt/state/rollback.hpp>

#include <gtest/gtest.h>

#include <cfenv>

namespace messages_test {

namespace detail = takt::detail;
using takt::detail::peer_message;
using duel_session = takt::rollback_session<duel::buttons>;

struct chat {
    std::string text;
};
TAKT_DESCRIBE(chat, text);

std::string text_of(std::span<const std::byte> bytes) { return std::string(detail::as_text(bytes)); }

std::string refusal(takt::rollback_peer& to, std::string_view bytes) {
    const takt::result<> taken = to.receive(1, detail::as_bytes(bytes));
    return taken ? "" : taken.error().cause;
}

struct messages : testing::Test {
    messages() {
        for (std::uint64_t tick = 0; tick != 6; ++tick) {
            a.advance(duel::script(0, tick));
            b.advance(duel::script(1, tick));
            if (tick != 3) continue;
            EXPECT_TRUE(b.receive(0, a.message_for(1)));
            EXPECT_TRUE(a.receive(1, b.message_for(0)));
        }
        good = text_of(b.message_for(0));
        reply = text_of(a.message_for(1));
    }

    std::string edited(const std::function<void(peer_message&)>& edit) const {
        peer_message message;
        EXPECT_TRUE(read_peer_message(good, message));
        edit(message);
        std::string bytes;
        write_peer_message(message, bytes);
        return bytes;
    }

    void expect_refused(std::string_view bytes, std::string_view words = {}) {
        const std::string cause = refusal(a, bytes);
        EXPECT_TRUE(!cause.empty() && cause.find(words) != std::string::npos) << words << " | " << cause;
        EXPECT_EQ(text_of(a.message_for(1)), reply) << "a refused message changes nothing";
    }

    duel::game left, right;
    duel_session a{left, {.local_player = 0, .hash_period = 2}};
    duel_session b{right, {.local_player = 1, .hash_period = 2}};
    std::string good, reply;
};

TEST_F(messages, every_cut_and_every_flipped_bit_is_refused) {
    for (std::size_t size = 0; size != good.size(); ++size) expect_refused(good.substr(0, size));
    for (std::size_t bit = 0; bit != good.size() * 8; ++bit) {
        std::string bytes = good;
        bytes[bit / 8] = static_cast<char>(bytes[bit / 8] ^ 1 << bit % 8);
        expect_refused(bytes);
    }
    expect_refused(good + std::string(1200, 'x'), "longer than 1200");
    EXPECT_EQ(refusal(a, good), "");
    EXPECT_NE(text_of(a.message_for(1)), reply);
}

TEST_F(messages, impossible_contents_under_a_right_checksum_are_refused) {
    constexpr std::uint64_t huge = ~std::uint64_t{0};
    expect_refused(edited([](peer_message& m) { m.from = 0; }), "is from player 0");
    expect_refused(edited([](peer_message& m) { m.to = huge; }), "to player 18446744073709551615");
    expect_refused(edited([](peer_message& m) { m.inputs_received = 9; }), "never sent");
    expect_refused(edited([](peer_message& m) { m.hashes_compared = 4; }), "never sent");
    expect_refused(edited([](peer_message& m) { m.tick_heard = 7; }), "never sent");
    expect_refused(edited([](peer_message& m) { m.first_input = huge; }), "leaves out");
    expect_refused(edited([](peer_message& m) { m.first_hash = huge; }), "leaves out");
    expect_refused(edited([](peer_message& m) { m.tick = huge; }), "cannot have reached");
    expect_refused(edited([](peer_message& m) { m.hashes.resize(17); }), "too many hashes");
    expect_refused(edited([](peer_message& m) { m.inputs.resize(513, m.inputs.back()); }), "too many inputs");
    expect_refused(edited([](peer_message& m) { m.inputs.back() = "\1\2"; }), "tick 7 is not a valid 'buttons'");
    expect_refused(edited([](peer_message& m) { m.inputs.back() = "\1\1\1"; }), "not a valid");
    expect_refused(edited([](peer_message& m) { m.inputs.back() = ""; }), "not a valid");
    expect_refused(edited([](peer_message& m) { ++m.setup.simulation; }),
                   "simulation version is 2, and this one's is 1");
}

TEST_F(messages, an_input_cannot_be_taken_back) {
    ASSERT_EQ(refusal(a, good), "");
    reply = text_of(a.message_for(1));
    expect_refused(edited([](peer_message& m) { m.inputs.back() = "\5\1"; }), "differs from the one sent before");
}

TEST_F(messages, a_peer_with_another_setup_is_told_apart) {
    const auto from = [](duel::game&& app, takt::rollback_options options) {
        options.local_player = 1;
        return text_of(duel_session(app, options).message_for(0));
    };
    expect_refused(from(duel::game(), {.hash_period = 2, .match = 5}), "match is 5");
    expect_refused(from(duel::game(), {.players = 3, .hash_period = 2}), "number of players is 3");
    expect_refused(from(duel::game(), {}), "hash period is 10");
    expect_refused(from(duel::game(1, 8), {.hash_period = 2}), "began in another state");

    takt::app<> other{takt::options{.threads = 1}};
    expect_refused(text_of(takt::rollback_session<chat>(other, {.local_player = 1, .hash_period = 2}).message_for(0)),
                   "type of input");
    std::fesetround(FE_UPWARD);
    const std::string rounded = from(duel::game(), {.hash_period = 2});
    std::fesetround(FE_TONEAREST);
    expect_refused(rounded, "computes with directed rounding, and this one with plain IEEE 754");
}

TEST_F(messages, a_peer_that_floods_and_never_acknowledges_only_stalls_the_session) {
    for (int round = 0; round != 3; ++round) {
        peer_message sent;
        const std::string ours = text_of(a.message_for(1));
        ASSERT_TRUE(read_peer_message(ours, sent));
        const std::string flood = edited([&](peer_message& m) {
            m.first_input = sent.inputs_received;
            m.inputs.assign(512, std::string_view("\0\0", 2));
        });
        EXPECT_EQ(refusal(a, flood), "");
        while (a.advance({})) ASSERT_LT(left.clock().tick(), 600U);
    }
    EXPECT_GT(left.clock().tick(), 500U);
    EXPECT_TRUE(a.waits_for(1));
}

TEST(large_inputs, spread_over_several_messages_and_too_large_ones_are_named) {
    takt::app<> left{takt::options{.threads = 1}};
    takt::app<> right{takt::options{.threads = 1}};
    for (takt::app<>* app : {&left, &right})
        app->on_tick("listen", [](takt::input<chat> said, takt::resource<chat> log) { log->text += said[1].text; });
    takt::rollback_session<chat> a(left, {.local_player = 0, .input_delay = 0});
    takt::rollback_session<chat> b(right, {.local_player = 1, .input_delay = 0});
    for (const char letter : {'x', 'y', 'z'}) {
        a.advance({});
        b.advance({std::string(890, letter)});
    }
    for (std::uint64_t round = 1; round != 4; ++round) {
        EXPECT_LE(b.message_for(0).size(), takt::max_peer_message_size);
        ASSERT_TRUE(a.receive(1, b.message_for(0)) && b.receive(0, a.message_for(1)));
        a.settle();
        EXPECT_EQ(a.confirmed_tick(), round);
    }
    EXPECT_EQ(left.world().resource<const chat>()->text, right.world().resource<const chat>()->text);
    EXPECT_TRUE(support::violates("at most 900 bytes", [&] { b.advance({std::string(901, 'x')}); }));
    EXPECT_TRUE(b.advance({}));
}

// Written out from docs/formats.md, so that the format cannot change unnoticed.
TEST(peer_format, version_1_has_these_bytes) {
    using namespace std::string_literals;
    peer_message message{{1, 2, 10, 0, 300, 0x04030201, 0x0807060504030201}, 1, 0, 5, 4, 6, 0, 0, 3, {0xAB}, {}};
    message.inputs = {"\1\1", "\1\1", "\2\1"};
    const std::string body = "Tk\1"
                             "\1\2\12\0\xAC\2"
                             "\1\2\3\4"
                             "\1\2\3\4\5\6\7\10"
                             "\1\0\5\4\6\0\0\3"
                             "\1\xAB\0\0\0\0\0\0\0"
                             "\3\1\1"
                             "\0"
                             "\3\2\1"s;
    std::string bytes;
    write_peer_message(message, bytes);
    EXPECT_EQ(bytes.substr(0, bytes.size() - 4), body);
    EXPECT_EQ(detail::short_checksum("", 0), 0x38D394C2U) << "the low half of XXH3's published hash of nothing";
    EXPECT_EQ(detail::byte_reader(bytes.substr(body.size())).fixed(4), detail::short_checksum(body, 0));
}

} // namespace messages_test
