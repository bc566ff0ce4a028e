#include "fuzz.hpp"
#include "state/codec/checksum.hpp"
#include <takt/base/detail/bytes.hpp>

#include <state/duel.hpp>

#include <takt/state/replay.hpp>
#include <takt/state/rollback.hpp>

// A fuzzer cannot guess a checksum, so each input is also tried with its checksums made right.
namespace fuzz_netcode {

namespace detail = takt::detail;
using session = takt::rollback_session<duel::buttons>;

void play(std::string bytes) {
    auto player = takt::replay_player::from_bytes(std::move(bytes));
    if (!player) return fuzz::expect_clear(player.error());
    duel::game app;
    const takt::result<> started = player->start(app, takt::save_schema().limit_memory(std::size_t{1} << 22U));
    if (!started) return fuzz::expect_clear(started.error());
    for (int i = 0; i != 20 && !player->done(); ++i)
        if (const takt::result<> played = player->step(); !played) fuzz::expect_clear(played.error());
}

void read_replay(std::string_view bytes) {
    if (const auto raw = takt::replay_player::from_bytes(std::string(bytes)); !raw) fuzz::expect_clear(raw.error());
    detail::byte_reader in(bytes);
    std::string sealed(in.take(12));
    while (!in.rest().empty()) {
        const std::string_view record = in.rest();
        in.fixed(1);
        in.take(in.leb128());
        const std::string_view body = record.substr(0, record.size() - in.rest().size());
        const std::uint32_t sum = detail::short_checksum(body, sealed.size());
        sealed += body;
        detail::put_fixed(sealed, sum, detail::short_checksum_size);
        in.take(detail::short_checksum_size);
    }
    play(std::move(sealed));
}

constexpr takt::rollback_options seat(unsigned player) { return {2, player, 1, 4, 2}; }

// The input is a series of messages without checksums, each after its length.
void read_messages(std::string_view bytes) {
    duel::game app;
    session here(app, seat(0));
    detail::byte_reader in(bytes);
    for (int count = 0; count != 12 && !in.rest().empty(); ++count) {
        here.advance(duel::script(0, app.clock().tick()));
        std::string message(in.take(in.leb128()));
        const std::string before(detail::as_text(here.message_for(1)));
        detail::put_fixed(message, detail::short_checksum(message, 0), detail::short_checksum_size);
        if (const takt::result<> taken = here.receive(1, detail::as_bytes(message)); !taken) {
            fuzz::expect_clear(taken.error());
            fuzz::expect(detail::as_text(here.message_for(1)) == before, "a refused message changes nothing");
        }
        here.settle();
        fuzz::expect(app.clock().tick() - here.confirmed_tick() <= 4, "the window holds");
        fuzz::expect(here.verified_tick() <= here.confirmed_tick(), "only confirmed ticks are compared");
        (void)here.ticks_ahead();
    }
}

std::vector<std::string> message_seeds() {
    duel::game left;
    duel::game right;
    session a(left, seat(0));
    session b(right, seat(1));
    std::vector<std::string> seeds{""};
    for (std::uint64_t tick = 0; tick != 8; ++tick) {
        a.advance(duel::script(0, tick));
        b.advance(duel::script(1, tick));
        const std::string message(detail::as_text(b.message_for(0)));
        seeds.push_back(seeds.back());
        detail::put_leb128(seeds.back(), message.size() - detail::short_checksum_size);
        seeds.back().append(message, 0, message.size() - detail::short_checksum_size);
        fuzz::expect(a.receive(1, detail::as_bytes(message)) && b.receive(0, a.message_for(1)), "honest peers agree");
    }
    return seeds;
}

const fuzz::target replays{"replay", read_replay};
const fuzz::target messages{"peer_message", read_messages, message_seeds};

} // namespace fuzz_netcode
