// The ships, their drones and weapons, and the gems that they collect.

#include "grid.hpp"

#include <takt/app/random_source.hpp>
#include <takt/app/resource.hpp>
#include <takt/app/stats.hpp>
#include <takt/net/seats.hpp>
#include <takt/systems/timers.hpp>
#include <takt/systems/tweens.hpp>

#include <algorithm>
#include <bitset>

namespace swarm {

// These tell an entity's timers apart.
struct lifetime {};
struct reload {};
TAKT_DESCRIBE(lifetime);
TAKT_DESCRIBE(reload);

namespace {

using namespace std::chrono_literals;

constexpr float ship_radius = 16;

vec2 stick(std::int8_t x, std::int8_t y) { return unit({static_cast<float>(x), static_cast<float>(y)}); }

takt::prefab ship_with_drones() {
    takt::world workshop;
    const takt::entity hull = workshop.spawn(takt::name{"ship"}, position{}, velocity{}, health{}, ship{},
                                             takt::timer<reload>{.period = 70ms, .repeat = takt::endless});
    for (const float third : {0.f, 1.f, 2.f}) {
        const takt::entity guard =
            workshop.spawn(takt::name{"drone"}, position{}, velocity{}, drone{third * full_turn / 3}, hazard{17});
        workshop.link<takt::child_of>(guard, hull);
    }
    return {workshop, hull};
}

/// A system can be a struct, to hold what never changes.
struct launch {
    takt::prefab model = ship_with_drones();

    void update(takt::query<takt::with<ship>> ships, takt::query<takt::with<wreck>> wrecks,
                takt::query<const pilot> pilots, takt::net::seats seats, takt::resource<score> tally,
                takt::commands commands) const {
        const auto plays = [&](unsigned seat) { return seats.size() == 0 ? seat == 0 : seats[seat].present; };
        std::bitset<256> served;
        const auto serve = [&](takt::entity e) {
            const unsigned seat = seat_of(pilots.get<const pilot>(e));
            served.set(seat);
            if (!plays(seat)) commands.destroy(e);
        };
        ships.each(serve);
        wrecks.each(serve);
        for (std::uint8_t seat = 0; seat != 64; ++seat) {
            if (!plays(seat) || served[seat]) continue;
            if (seat == 0)
                commands.spawn(model);
            else
                commands.spawn(model, pilot{seat}, position{direction(2.4f * static_cast<float>(seat)) * 130});
            if (ships.count() == 0) tally->points = 0;
        }
    }
};

void fly(takt::query<const position, velocity, ship> ships, takt::query<const pilot> pilots,
         takt::input<controls> inputs, takt::resource<const arena> field, takt::service<const takt::clock> clock) {
    ships.each([&](takt::entity e, const position& p, velocity& v, ship& s) {
        const controls& input = inputs[seat_of(pilots.get<const pilot>(e))];
        const vec2 homeward = unit(p) * (-4 * std::max(length(p) - field->radius, 0.f));
        v += (stick(input.move_x, input.move_y) * 300 + homeward - v) * (7 * clock->dt());
        if (input.aim_x != 0 || input.aim_y != 0) s.aim = stick(input.aim_x, input.aim_y);
        if (input.move_x != 0 || input.move_y != 0 || input.fire || input.nova) s.engaged = true;
    });
}

void orbit(takt::query<const position, velocity, drone, const takt::linked<takt::child_of>> drones,
           takt::query<const position> places, takt::service<const takt::clock> clock) {
    drones.each([&](const position& p, velocity& v, drone& d, const takt::linked<takt::child_of>& parent) {
        d.angle = std::fmod(d.angle + 5 * clock->dt(), full_turn);
        if (const position* centre = places.get<const position>(parent.target()))
            v = {(*centre + direction(d.angle) * 56 - p) * (1 / clock->dt())};
    });
}

void shoot(takt::query<const position, ship> ships, takt::query<const pilot> pilots, takt::input<controls> inputs,
           takt::event_reader<takt::timer_fired<reload>> reloaded, takt::random_source random,
           takt::commands commands) {
    ships.each([&](takt::entity e, const position& p, ship& s) {
        const controls& input = inputs[seat_of(pilots.get<const pilot>(e))];
        if (input.fire &&
            std::any_of(reloaded.begin(), reloaded.end(), [&](const auto& timer) { return timer.entity == e; })) {
            takt::rng dice = random.of(e);
            for (const float side : {-1.f, 0.f, 1.f}) {
                const vec2 way = unit(s.aim + across(s.aim) * (side * 0.11f + dice.between(-0.04f, 0.04f)));
                commands.spawn(shot{}, position{p + way * 24}, velocity{way * 820}, hazard{9},
                               takt::timer<lifetime>{.period = 550ms});
            }
        }
        if (input.nova && s.charge >= 1) {
            s.charge = 0;
            commands.spawn(
                nova{}, p, hazard{}, takt::timer<lifetime>{.period = 800ms},
                takt::tween<hazard>{.end = {nova_radius}, .duration = 800ms, .curve = takt::ease::out_cubic});
        }
    });
}

/// Kills the agents within `radius`, and returns how many.
int kill_around(vec2 at, float radius, const grid& cells, takt::query<health> agents,
                takt::event_writer<agent_killed> killed) {
    int count = 0;
    cells.around(at, radius, [&](const grid::item& other) {
        health* life = squared(other.at - at) < radius * radius ? agents.get<health>(other.entity) : nullptr;
        if (life == nullptr || life->points <= 0) return;
        life->points = -1; // too deep to heal in this tick
        killed.send({other.at, other.brood});
        ++count;
    });
    return count;
}

void strike(takt::query<const position, const hazard> hazards, takt::scratch<const grid> cells,
            takt::query<health> agents, takt::event_writer<agent_killed> killed) {
    hazards.each([&](const position& p, const hazard& h) { kill_around(p, h.radius, *cells, agents, killed); });
}

void ram(takt::query<const position, health, const ship> ships, takt::query<const pilot> pilots,
         takt::scratch<const grid> cells, takt::query<health> agents, takt::event_writer<agent_killed> killed,
         takt::event_writer<ship_hit> hit, takt::commands commands) {
    ships.each([&](takt::entity e, const position& p, health& hull, const ship& s) {
        if (!s.engaged) return;
        const int blows = kill_around(p, ship_radius, *cells, agents, killed);
        hull.points -= 0.004f * static_cast<float>(blows);
        const bool fatal = hull.points <= 0;
        if (blows != 0 || fatal) hit.send({p, fatal});
        if (!fatal) return;
        commands.destroy(e); // and its drones with it
        const auto remains = commands.spawn(wreck{}, p, takt::timer<lifetime>{.period = 3s});
        if (const pilot* owner = pilots.get<const pilot>(e)) commands.add(remains, *owner);
    });
}

void reward(takt::event_reader<agent_killed> kills, takt::resource<score> tally, takt::random_source random,
            takt::commands commands, takt::optional_service<takt::stats> stats) {
    takt::rng dice = random.of(0);
    for (const agent_killed& kill : kills)
        if (dice.chance(0.025f))
            commands.spawn(gem{}, position{kill.at}, velocity{direction(dice.unit() * full_turn) * 90},
                           takt::timer<lifetime>{.period = 8s});
    tally->points += kills.size();
    tally->best = std::max(tally->best, tally->points);
    stats.with([&](takt::stats& counters) { counters.count("kills", static_cast<std::int64_t>(kills.size())); });
}

void collect(takt::query<const position, velocity, takt::with<gem>> gems,
             takt::query<const position, health, ship> ships, takt::resource<score> tally,
             takt::service<const takt::clock> clock, takt::event_writer<gem_taken> taken, takt::commands commands) {
    gems.each([&](takt::entity e, const position& at, velocity& v) {
        vec2 wish;
        ships.each([&](const position& p, health& hull, ship& s) {
            if (length(p - at) < 170) wish = unit(p - at) * 560;
            if (!(length(p - at) < 24)) return;
            hull.points = std::min(hull.points + 0.015f, 1.f);
            s.charge = std::min(s.charge + 0.02f, 1.f);
            tally->points += 50;
            taken.send({at});
            commands.destroy(e);
        });
        v += (wish - v) * (5 * clock->dt());
    });
}

void expire(takt::event_reader<takt::timer_fired<lifetime>> over, takt::commands commands) {
    for (const auto& timer : over) commands.destroy(timer.entity);
}

} // namespace

void add_player(takt::app_ref app) {
    app.install(takt::timer_systems<lifetime>{});
    app.install(takt::timer_systems<reload>{});
    app.install(takt::tween_systems<hazard>{});
    app.on_tick("launch", launch{});
    app.on_tick("fly", fly);
    app.on_tick("orbit", orbit);
    app.on_tick("shoot", shoot);
    app.on_tick("strike", strike);
    app.on_tick("ram", ram);
    app.on_tick("collect", collect);
    app.on_tick("reward", reward);
    app.on_tick("expire", expire);
}

} // namespace swarm
