#pragma once

#include <takt/app/app.hpp>
#include <takt/base/function_ref.hpp>
#include <takt/state/hash.hpp>
#include <takt/state/save.hpp>

#include <string>
#include <vector>

// A game that is edited at random between its ticks, and whose state depends on all that its systems ever saw, in that
// order. Tests look at it in every way between any two edits, and compare its end with that of a game left alone.
namespace watched {

using takt::entity;

struct armour {
    int plates = 0;
};
struct motto {
    std::string text;
};
struct stunned {};
struct guards {};
struct cry {
    entity who;
};
struct chronicle {
    std::uint64_t digest = 0;
    int edits = 0;
    void note(std::uint64_t what) { digest = takt::rng(digest).fork(what).next(); }
};
TAKT_DESCRIBE(armour, plates);
TAKT_DESCRIBE(motto, text);
TAKT_DESCRIBE(stunned);
TAKT_DESCRIBE(guards);
TAKT_DESCRIBE(cry, who);
TAKT_DESCRIBE(chronicle, digest, edits);
TAKT_TRAITS(armour, takt::trait::tracked);
TAKT_TRAITS(motto, takt::trait::tracked);
TAKT_TRAITS(stunned, takt::trait::tracked);

template <class T>
void write_history(takt::query<takt::added<T>> added, takt::query<takt::changed<T>> changed, takt::removed<T> removed,
                   takt::resource<chronicle> log) {
    added.each([&](entity e) { log->note(e.bits()); });
    changed.each([&](entity e) { log->note(e.bits() + 1); });
    for (const entity e : removed) log->note(e.bits() + 2);
}

inline void fight(takt::query<armour> all, takt::query<takt::with<stunned>> dazed, takt::commands commands,
                  takt::event_writer<cry> cries, takt::service<const takt::clock> clock) {
    all.par_each([&, tick = clock->tick()](entity e, armour& a) {
        if ((e.index() + tick) % 7 != 0) return;
        a.plates = (a.plates + 1) % 3;
        cries.send({e});
        if (a.plates == 0) commands.add(e, stunned{});
    });
    if (clock->tick() % 5 == 4) commands.remove<stunned>(dazed);
}

class game {
public:
    explicit game(unsigned threads) : app({.threads = threads}) {
        app.on_start("greet", [](takt::event_writer<cry> cries) { cries.send({}); });
        app.on_tick("armour", write_history<armour>);
        app.on_tick("fight", fight);
        app.on_tick("mottos", write_history<motto>).every(3);
        app.on_tick("stuns", write_history<stunned>).every(2);
        app.on_tick("parents", write_history<takt::linked<takt::child_of>>);
        app.on_tick("listen", [](takt::event_reader<cry> cries, takt::resource<chronicle> log) {
            for (const cry& each : cries) log->note(each.who.bits());
        });
    }

    /// `look(holding)` is called between any two steps. While `holding`, the game keeps a pointer that it will write
    /// through, which only a step, frame, snapshot or hash may end.
    std::string play(std::uint64_t seed, takt::function_ref<void(bool holding)> look) {
        takt::rng random(seed);
        std::vector<entity> known(150);
        app.world().spawn_many(known, armour{});
        for (int round = 0; round != 40; ++round) {
            for (int i = 0; i != 8; ++i) {
                edit(random, known, look);
                look(false);
            }
            app.step(random.below(3));
        }
        return std::to_string(takt::hash(app)) + *takt::save_bytes(app);
    }

    takt::app<> app;

private:
    void edit(takt::rng& random, std::vector<entity>& known, takt::function_ref<void(bool)> look) {
        takt::world& world = app.world();
        const auto pick = [&] { return known[random.below(static_cast<std::uint32_t>(known.size()))]; };
        const entity e = pick();
        const entity other = pick();
        const int value = random.between(0, 2);
        switch (random.below(14)) {
        case 0: world.destroy(e); break;
        case 1: known.push_back(world.spawn(armour{value}, motto{"new"})); break;
        case 2: world.add(e, motto{std::string(20, static_cast<char>('a' + value))}); break;
        case 3: world.remove<armour>(e); break;
        case 4: world.link<takt::child_of>(e, other); break;
        case 5: world.link<guards>(e, other); break;
        case 6: known.push_back(world.alive(e) ? world.clone(e) : e); break;
        case 7: world.add(world.query<takt::without<motto>>(), stunned{}); break;
        case 8: world.remove<stunned>(world.query<takt::with<armour>>()); break;
        case 9: world.destroy(world.query<takt::with<motto>, takt::without<armour>>()); break;
        case 10: // there and back
            if (!world.has<armour>(e)) break;
            world.get<armour>(e)->plates += 5;
            look(false);
            world.get<armour>(e)->plates -= 5;
            break;
        case 11:
            if (armour* held = world.get<armour>(e)) look(true), held->plates = value;
            break;
        case 12: {
            chronicle* held = world.resource<chronicle>();
            look(true);
            ++held->edits;
            break;
        }
        default:
            world.query<armour>().each([&](entity each, armour& a) {
                if (each == e) look(true);
                if (each.index() % 16 == e.index() % 16) a.plates = value;
            });
        }
    }
};

} // namespace watched
