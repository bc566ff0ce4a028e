#pragma once

// Scripted players of a game that does next to nothing, for measuring the relay and its traffic.
// They play in lockstep, which sends the same, so that one thread can run 64 of them.

#include <takt/app/app.hpp>
#include <takt/ext/enet/host.hpp>
#include <takt/net/client.hpp>

#include <list>

namespace crowd {

struct pad {
    std::int8_t move_x = 0, move_y = 0, aim_x = 0, aim_y = 0;
    bool fire = false, jump = false;
};
TAKT_DESCRIBE(pad, move_x, move_y, aim_x, aim_y, fire, jump);

inline std::int8_t any_byte(takt::rng& dice) { return static_cast<std::int8_t>(dice.next()); }

/// One thing changes about six times a second.
inline void keys(pad& held, takt::rng& dice) {
    if (dice.chance(0.1F)) (dice.chance(0.5F) ? held.move_x : held.move_y) = any_byte(dice);
}
/// Two sticks, which both move in every tick.
inline void sticks(pad& held, takt::rng& dice) {
    held = {any_byte(dice), any_byte(dice), any_byte(dice), any_byte(dice)};
}

struct player {
    using script = void (*)(pad&, takt::rng&);

    player(const std::string& relay, takt::time_source& time, std::uint64_t seed, script hands)
        : socket(*takt::enet::host::to(relay)), client(app, socket, time, {.window = 0}), dice(seed), press(hands) {}

    void update() {
        static_cast<void>(client.update([&] {
            press(held, dice);
            return held;
        }));
    }

    takt::app<> app{takt::options{.threads = 1}};
    takt::enet::host socket;
    takt::net::client<pad> client;
    takt::rng dice;
    script press;
    pad held;
};

} // namespace crowd
