#include "game_types.hpp"

#include <entt/entity/registry.hpp>

using entt::entity;
using entt::registry;

template <class... C>
entity spawn(registry& world, C... components) {
    const entity e = world.create();
    (world.emplace<C>(e, std::move(components)), ...);
    return e;
}

void accelerate(registry& world) {
    world.view<velocity, const acceleration>().each(
        [](velocity& v, const acceleration& a) { v = {v.x + a.x, v.y + a.y}; });
}

void slow_down(registry& world) {
    world.view<velocity, const friction>().each(
        [](velocity& v, const friction& f) { v = {v.x * f.factor, v.y * f.factor}; });
}

void move(registry& world) {
    world.view<position, const velocity>(entt::exclude<frozen>).each([](position& p, const velocity& v) {
        p = {p.x + v.x, p.y + v.y};
    });
}

void turn(registry& world) {
    world.view<heading>(entt::exclude<frozen>).each([](heading& h) { h.angle += h.turn_rate; });
}

void bounce(registry& world) {
    world.view<velocity, const position, const collider>().each([](velocity& v, const position& p, const collider& c) {
        if (c.solid && p.y < c.radius) v.y = -v.y;
    });
}

void steer(registry& world) {
    world.view<acceleration, const position, const waypoint>().each(
        [](acceleration& a, const position& p, const waypoint& w) { a = {w.x - p.x, w.y - p.y}; });
}

void follow_route(registry& world) {
    world.view<waypoint, route, const position>().each([](waypoint& w, route& r, const position& p) {
        if (r.points.empty() || p.x < w.x) return;
        w = r.points.back();
        r.points.pop_back();
    });
}

void regenerate(registry& world) {
    world.view<health, const regeneration>(entt::exclude<poison>).each([](health& h, const regeneration& r) {
        if (h.points < h.most) h.points += r.amount;
    });
}

void suffer(registry& world) {
    world.view<health, poison>().each([&](entity e, health& h, poison& p) {
        h.points -= p.amount;
        if (--p.ticks == 0) world.remove<poison>(e);
    });
}

void recharge(registry& world) {
    world.view<shield>().each([](shield& s) { s.charge += s.rate; });
}

void reload(registry& world) {
    world.view<weapon>(entt::exclude<frozen>).each([](weapon& w) {
        if (w.cooldown > 0) --w.cooldown;
    });
}

void fire(registry& world) {
    world.view<weapon, const position, const team>().each([&](weapon& w, const position& p, const team& t) {
        if (w.cooldown != 0) return;
        w.cooldown = w.reload;
        spawn(world, p, velocity{w.speed, 0}, t, lifetime{60});
    });
}

void expire(registry& world) {
    world.view<lifetime>().each([&](entity e, lifetime& l) {
        if (--l.ticks == 0) world.destroy(e);
    });
}

void enter_swamp(registry& world) {
    world.view<const position, const health>(entt::exclude<shield>)
        .each([&](entity e, const position& p, const health&) {
            if (p.x > 100) world.emplace_or_replace<poison>(e, poison{1, 30});
        });
}

void freeze(registry& world) {
    world.view<const health, const player>().each([&](entity e, const health& h) {
        if (h.points < 5) world.emplace_or_replace<frozen>(e);
    });
}

void die(registry& world) {
    world.view<const health>(entt::exclude<player>).each([&](entity e, const health& h) {
        if (h.points <= 0) world.destroy(e);
    });
}

void animate(registry& world) {
    world.view<sprite, animation>().each(
        [](sprite& s, animation& a) { s.frame = static_cast<std::uint16_t>(a.first + ++a.step % a.count); });
}

void choose_layer(registry& world) {
    world.view<sprite, const team>().each([](sprite& s, const team& t) { s.layer = t.number; });
}

void show_health(registry& world) {
    world.view<label, const health>().each(
        [](label& l, const health& h) { l.text = h.points < h.most ? "hurt" : "well"; });
}

void chase(registry& world) {
    position prey{};
    world.view<const position, const player>().each([&](const position& p) { prey = p; });
    world.view<waypoint>(entt::exclude<route>).each([&](waypoint& w) { w = {prey.x, prey.y}; });
}

int main() {
    registry world;
    const entity hero = spawn(world, position{}, velocity{}, health{9, 9}, shield{}, label{});
    world.emplace<player>(hero);
    spawn(world, position{}, acceleration{}, heading{}, friction{}, collider{}, waypoint{}, route{});
    spawn(world, position{}, weapon{}, team{}, regeneration{}, sprite{}, animation{0, 4, 0});
    accelerate(world);
    slow_down(world);
    move(world);
    turn(world);
    bounce(world);
    steer(world);
    follow_route(world);
    regenerate(world);
    suffer(world);
    recharge(world);
    reload(world);
    fire(world);
    expire(world);
    enter_swamp(world);
    freeze(world);
    die(world);
    animate(world);
    choose_layer(world);
    show_health(world);
    chase(world);
    return world.get<label>(hero).text == "well" ? 0 : 1;
}
