#pragma once

#include <takt/app/app.hpp>
#include <takt/state/hash.hpp>

// A small game for up to four players, in which every input changes all later hashes.
// tests/state/netcode/version_1.replay was recorded with it, so it must not change.
namespace duel {

struct buttons {
    std::int8_t move = 0;
    bool fire = false;
    friend bool operator==(const buttons&, const buttons&) = default;
};
TAKT_DESCRIBE(buttons, move, fire);

struct ship {
    std::uint32_t player = 0;
    float x = 0;
};
TAKT_DESCRIBE(ship, player, x);

struct shot {
    float x = 0;
    std::int32_t life = 0;
};
TAKT_DESCRIBE(shot, x, life);

struct score {
    std::uint64_t history = 0;
};
TAKT_DESCRIBE(score, history);

struct bang {
    std::uint32_t player = 0;
};
TAKT_DESCRIBE(bang, player);

inline void steer(takt::query<ship> ships, takt::input<buttons> pads, takt::commands commands,
                  takt::effects<bang> sounds, takt::random_source random) {
    ships.par_each([&](takt::entity self, ship& craft) {
        craft.x += static_cast<float>(pads[craft.player].move) * 0.1F;
        if (!pads[craft.player].fire) return;
        commands.spawn(shot{craft.x, random.of(self).between(2, 20)});
        sounds.send({craft.player});
    });
}

inline void fly(takt::query<shot> shots, takt::resource<score> total, takt::commands commands) {
    shots.each([&](takt::entity self, shot& bullet) {
        total->history = total->history * 31 + self.bits();
        if (--bullet.life == 0) commands.destroy(self);
    });
}

struct game : takt::app<> {
    explicit game(unsigned threads = 1, std::uint64_t seed = 7) : app(takt::options{.threads = threads, .seed = seed}) {
        on_tick("steer", steer);
        on_tick("fly", fly);
        for (std::uint32_t player = 0; player != 4; ++player) world().spawn(ship{player, 0});
    }
};

/// What a player presses for a tick. It changes every few ticks.
inline buttons script(unsigned player, std::uint64_t tick) {
    takt::rng dice = takt::rng(tick / (3 + player)).fork(player);
    return {static_cast<std::int8_t>(dice.between(-1, 1)), dice.chance(0.3F)};
}

/// Steps with two scripted players.
inline void play(takt::app_ref app, std::uint64_t ticks, unsigned first_script = 0) {
    for (; ticks != 0; --ticks) {
        for (unsigned player = 0; player != 2; ++player)
            app.set_input(script(first_script + player, app.clock().tick()), player);
        app.step();
    }
}

} // namespace duel
