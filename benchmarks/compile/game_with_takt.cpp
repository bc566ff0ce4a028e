#include "game_types.hpp"

#include <takt/app/app.hpp>

TAKT_DESCRIBE(position, x, y);
TAKT_DESCRIBE(velocity, x, y);
TAKT_DESCRIBE(acceleration, x, y);
TAKT_DESCRIBE(heading, angle, turn_rate);
TAKT_DESCRIBE(friction, factor);
TAKT_DESCRIBE(collider, radius, solid);
TAKT_DESCRIBE(health, points, most);
TAKT_DESCRIBE(regeneration, amount);
TAKT_DESCRIBE(poison, amount, ticks);
TAKT_DESCRIBE(shield, charge, rate);
TAKT_DESCRIBE(weapon, cooldown, reload, speed);
TAKT_DESCRIBE(lifetime, ticks);
TAKT_DESCRIBE(team, number);
TAKT_DESCRIBE(waypoint, x, y);
TAKT_DESCRIBE(route, points);
TAKT_DESCRIBE(sprite, frame, layer);
TAKT_DESCRIBE(animation, first, count, step);
TAKT_DESCRIBE(label, text);
TAKT_DESCRIBE(player);
TAKT_DESCRIBE(frozen);

using takt::commands;
using takt::entity;
using takt::query;
using takt::with;
using takt::without;

void accelerate(query<velocity, const acceleration> all) {
    all.par_each([](velocity& v, const acceleration& a) { v = {v.x + a.x, v.y + a.y}; });
}

void slow_down(query<velocity, const friction> all) {
    all.par_each([](velocity& v, const friction& f) { v = {v.x * f.factor, v.y * f.factor}; });
}

void move(query<position, const velocity, without<frozen>> all) {
    all.par_each([](position& p, const velocity& v) { p = {p.x + v.x, p.y + v.y}; });
}

void turn(query<heading, without<frozen>> all) {
    all.par_each([](heading& h) { h.angle += h.turn_rate; });
}

void bounce(query<velocity, const position, const collider> all) {
    all.par_each([](velocity& v, const position& p, const collider& c) {
        if (c.solid && p.y < c.radius) v.y = -v.y;
    });
}

void steer(query<acceleration, const position, const waypoint> all) {
    all.par_each([](acceleration& a, const position& p, const waypoint& w) { a = {w.x - p.x, w.y - p.y}; });
}

void follow_route(query<waypoint, route, const position> all) {
    all.each([](waypoint& w, route& r, const position& p) {
        if (r.points.empty() || p.x < w.x) return;
        w = r.points.back();
        r.points.pop_back();
    });
}

void regenerate(query<health, const regeneration, without<poison>> all) {
    all.each([](health& h, const regeneration& r) {
        if (h.points < h.most) h.points += r.amount;
    });
}

void suffer(query<health, poison> all, commands later) {
    all.each([&](entity e, health& h, poison& p) {
        h.points -= p.amount;
        if (--p.ticks == 0) later.remove<poison>(e);
    });
}

void recharge(query<shield> all) {
    all.each([](shield& s) { s.charge += s.rate; });
}

void reload(query<weapon, without<frozen>> all) {
    all.each([](weapon& w) {
        if (w.cooldown > 0) --w.cooldown;
    });
}

void fire(query<weapon, const position, const team> all, commands later) {
    all.each([&](weapon& w, const position& p, const team& t) {
        if (w.cooldown != 0) return;
        w.cooldown = w.reload;
        later.spawn(p, velocity{w.speed, 0}, t, lifetime{60});
    });
}

void expire(query<lifetime> all, commands later) {
    all.each([&](entity e, lifetime& l) {
        if (--l.ticks == 0) later.destroy(e);
    });
}

void enter_swamp(query<const position, with<health>, without<shield>> all, commands later) {
    all.each([&](entity e, const position& p) {
        if (p.x > 100) later.add(e, poison{1, 30});
    });
}

void freeze(query<const health, with<player>> all, commands later) {
    all.each([&](entity e, const health& h) {
        if (h.points < 5) later.add(e, frozen{});
    });
}

void die(query<const health, without<player>> all, commands later) {
    all.each([&](entity e, const health& h) {
        if (h.points <= 0) later.destroy(e);
    });
}

void animate(query<sprite, animation> all) {
    all.each([](sprite& s, animation& a) { s.frame = static_cast<std::uint16_t>(a.first + ++a.step % a.count); });
}

void choose_layer(query<sprite, const team> all) {
    all.each([](sprite& s, const team& t) { s.layer = t.number; });
}

void show_health(query<label, const health> all) {
    all.each([](label& l, const health& h) { l.text = h.points < h.most ? "hurt" : "well"; });
}

void chase(query<const position, with<player>> players, query<waypoint, without<route>> hunters) {
    position prey{};
    players.each([&](const position& p) { prey = p; });
    hunters.each([&](waypoint& w) { w = {prey.x, prey.y}; });
}

int main() {
    takt::app app;
    const entity hero = app.world().spawn(position{}, velocity{}, health{9, 9}, shield{}, label{}, player{});
    app.world().spawn(position{}, acceleration{}, heading{}, friction{}, collider{}, waypoint{}, route{});
    app.world().spawn(position{}, weapon{}, team{}, regeneration{}, sprite{}, animation{0, 4, 0});
    app.on_tick("accelerate", accelerate);
    app.on_tick("slow_down", slow_down);
    app.on_tick("move", move);
    app.on_tick("turn", turn);
    app.on_tick("bounce", bounce);
    app.on_tick("steer", steer);
    app.on_tick("follow_route", follow_route);
    app.on_tick("regenerate", regenerate);
    app.on_tick("suffer", suffer);
    app.on_tick("recharge", recharge);
    app.on_tick("reload", reload);
    app.on_tick("fire", fire);
    app.on_tick("expire", expire);
    app.on_tick("enter_swamp", enter_swamp);
    app.on_tick("freeze", freeze);
    app.on_tick("die", die);
    app.on_tick("animate", animate);
    app.on_tick("choose_layer", choose_layer);
    app.on_tick("show_health", show_health);
    app.on_tick("chase", chase);
    app.step();
    return app.world().get<const label>(hero)->text == "well" ? 0 : 1;
}
