#pragma once

// A small game for a match, in which every input, order and fact of a seat changes all later hashes.

#include <takt/app/app.hpp>
#include <takt/net/client.hpp>
#include <takt/state/hash.hpp>

namespace chase {

struct pad {
    std::int8_t move = 0;
    bool fire = false;
};
struct order {
    std::uint32_t number = 0;
    std::string text;
};
struct runner {
    std::uint32_t seat = 0;
    std::int32_t x = 0;
};
struct rock {
    std::uint64_t weight = 0;
};
struct ledger {
    std::uint64_t history = 0;
    std::vector<std::uint32_t> orders; ///< Their numbers, as they came.
    std::uint32_t joins = 0, returns = 0, leaves = 0, replaced = 0;
};
TAKT_DESCRIBE(pad, move, fire);
TAKT_DESCRIBE(order, number, text);
TAKT_DESCRIBE(runner, seat, x);
TAKT_DESCRIBE(rock, weight);
TAKT_DESCRIBE(ledger, history, orders, joins, returns, leaves, replaced);

using client = takt::net::client<pad, order>;

inline void play(takt::net::seats seats, takt::input<pad> pads, takt::net::orders<order> orders,
                 takt::query<runner> runners, takt::query<const rock> /*rocks*/, takt::resource<ledger> book,
                 takt::commands commands) {
    for (std::uint32_t i = 0; i != seats.size(); ++i) {
        if (seats[i].joined) commands.spawn(runner{i, 0});
        book->joins += seats[i].joined ? 1U : 0U;
        book->returns += seats[i].returned ? 1U : 0U;
        book->leaves += seats[i].left ? 1U : 0U;
        book->replaced += seats[i].replaced ? 1U : 0U;
        book->history = book->history * 31 + i + (pads[i].fire ? 64 : 0) + (seats[i].present ? 128 : 0);
        for (const order& each : orders[i]) {
            book->orders.push_back(each.number);
            book->history += each.text.size();
        }
    }
    runners.each([&](takt::entity e, runner& each) {
        each.x += pads[each.seat].move;
        book->history = book->history * 31 + static_cast<std::uint32_t>(each.x);
        if (seats[each.seat].left) commands.destroy(e);
    });
}

struct game : takt::app<> {
    /// Rocks do not compress, so they make a save large.
    explicit game(unsigned rocks = 1, std::uint32_t tick_rate = 60)
        : app(takt::options{.threads = 1, .tick_rate = tick_rate}) {
        on_tick("play", play);
        takt::rng dice(rocks);
        for (unsigned i = 0; i != rocks; ++i) world().spawn(rock{dice.next()});
    }
    [[nodiscard]] const ledger& book() const { return *world().resource<const ledger>(); }
};

} // namespace chase
