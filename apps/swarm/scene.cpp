#include "scene.hpp"

#include <takt/app/events.hpp>
#include <takt/math/random.hpp>

#include <algorithm>
#include <climits>

namespace swarm {
namespace {

using looks = takt::service<const art>;
using eye = takt::cosmetic<takt::resource<const view>>;
constexpr auto additive = takt::blend_mode::additive;

void follow(takt::query<const position, const velocity, const ship> ships, takt::query<const pilot> pilots,
            takt::event_reader<ship_hit> hits, takt::cosmetic<takt::resource<view>> seen,
            takt::cosmetic<takt::resource<const status>> state, takt::local<takt::rng> dice,
            takt::service<const takt::clock> clock, takt::service<takt::renderer> out) {
    const float elapsed = std::chrono::duration<float>(clock->elapsed()).count();
    seen->lag = state->rewinding ? 0 : (1 - (state->online ? state->alpha : clock->alpha())) * clock->dt();
    seen->size = {static_cast<float>(out->size().w), static_cast<float>(out->size().h)};
    unsigned first = UINT_MAX;
    for (const auto [e, p, v, s] : ships) first = std::min(first, seat_of(pilots.get<const pilot>(e)));
    ships.each([&](takt::entity e, const position& p, const velocity& v, const ship& s) {
        if (seat_of(pilots.get<const pilot>(e)) != state->seat.value_or(first)) return;
        const vec2 off = seen->place(p, v) + s.aim * 40 - seen->center;
        if (!(length(off) < 1e6f)) return;
        seen->center += off * (length(off) > 500 ? 1 : std::min(6 * elapsed, 1.f));
        seen->ship_on_screen = p - seen->center + seen->size * 0.5f;
    });
    for (const ship_hit& hit : hits)
        if (seen->shows(hit.at)) seen->shake = std::max(seen->shake, hit.fatal ? 22.f : 3.f);
    seen->shake *= std::max(1 - 6 * elapsed, 0.f);
    out->camera.center = seen->center + direction(dice->unit() * full_turn) * seen->shake;
    out->background = {5, 6, 16};
}

/// Scatters one thing in each square of an endless plane that moves at `depth` times the speed of the world.
template <class Draw>
void scatter(const view& seen, float depth, float square, const Draw& draw) {
    const vec2 corner = seen.center * depth - seen.size * 0.5f;
    const auto line = [&](float x) { return static_cast<std::int64_t>(std::floor(x / square)); };
    for (std::int64_t y = line(corner.y) - 1; y <= line(corner.y + seen.size.y) + 1; ++y)
        for (std::int64_t x = line(corner.x) - 1; x <= line(corner.x + seen.size.x) + 1; ++x) {
            takt::rng dice = takt::rng{static_cast<std::uint64_t>(x)}.fork(static_cast<std::uint64_t>(y));
            draw(vec2{static_cast<float>(x) + dice.unit(), static_cast<float>(y) + dice.unit()} * square - corner,
                 dice);
        }
}

void draw_space(eye seen, takt::resource<const arena> field, looks sprites, takt::draw_list draw) {
    scatter(*seen, 0.15f, 620, [&](vec2 at, takt::rng dice) {
        const takt::color tint = dice.chance(0.5f) ? takt::color{10, 20, 44} : takt::color{24, 10, 40};
        draw.sprite(sprites->frame(sprites->glow), {.position = at,
                                                    .scale = {15, 15},
                                                    .tint = tint,
                                                    .layer = layer::nebula,
                                                    .blend = additive,
                                                    .on_screen = true});
    });
    for (const float depth : {0.25f, 0.5f})
        scatter(*seen, depth, 130 * depth + 30, [&](vec2 at, takt::rng dice) {
            draw.fill({at.x, at.y, depth * 4, depth * 4},
                      {.tint = faded(ice, dice.between(0.1f, 0.5f)), .layer = layer::stars, .on_screen = true});
        });
    for (int i = 0; i < 360; ++i) {
        const auto rim = [&](float part) { return direction((float(i) + part) * full_turn / 360) * field->radius; };
        draw.line(rim(0), rim(0.6f), 2, {.tint = faded(gold, 0.35f), .layer = layer::stars});
    }
}

void draw_agents(takt::query<const position, const velocity, const health, const agent> agents, eye seen,
                 takt::service<const takt::clock> clock, looks sprites, takt::draw_list draw) {
    agents.par_each([&](takt::entity e, const position& p, const velocity& v, const health& h, const agent& a) {
        if (!seen->shows(p)) return;
        const auto heading = static_cast<unsigned>(std::lround((angle_of(v) / full_turn + 1) * art::headings));
        const std::uint64_t stroke = (clock->tick() + e.index() * std::uint64_t{7}) / 5 % art::strokes;
        const std::uint64_t step =
            (std::uint64_t{a.brood} * art::headings + heading % art::headings) * art::strokes + stroke;
        draw.sprite(h.points < 0.45f ? sprites->frame(sprites->ember, a.brood) : sprites->frame(sprites->agent, step),
                    {.position = seen->place(p, v), .layer = layer::agents});
    });
}

void draw_items(takt::query<const position, const velocity, takt::with<shot>> shots,
                takt::query<const position, const velocity, takt::with<gem>> gems,
                takt::query<const position, const hazard, takt::with<nova>> novas, eye seen,
                takt::service<const takt::clock> clock, looks sprites, takt::draw_list draw) {
    shots.each([&](const position& p, const velocity& v) {
        draw.sprite(sprites->frame(sprites->shot),
                    {.position = seen->place(p, v), .rotation = angle_of(v), .layer = layer::light, .blend = additive});
    });
    gems.each([&](takt::entity e, const position& p, const velocity& v) {
        draw.sprite(sprites->frame(sprites->gem, clock->tick() / 5 + e.index()),
                    {.position = seen->place(p, v), .layer = layer::gems});
    });
    novas.each([&](const position& p, const hazard& h) {
        const float strength = 3 * (1 - h.radius / nova_radius);
        for (int i = 0; i < 240; ++i) {
            const vec2 at = p + direction(static_cast<float>(i) * full_turn / 240) * h.radius;
            for (const auto& [size, tint] : {std::pair{1.f, faded({255, 140, 40}, strength * 0.2f)},
                                             std::pair{0.3f, faded({255, 240, 210}, strength)}})
                draw.sprite(
                    sprites->frame(sprites->glow),
                    {.position = at, .scale = {size, size}, .tint = tint, .layer = layer::light, .blend = additive});
        }
    });
}

void draw_ship(takt::query<const position, const velocity, const ship> ships,
               takt::query<const position, const velocity, takt::with<drone>> drones, takt::query<const pilot> pilots,
               eye seen, looks sprites, takt::draw_list draw) {
    ships.each([&](takt::entity e, const position& p, const velocity& v, const ship& s) {
        const vec2 at = seen->place(p, v);
        const unsigned seat = seat_of(pilots.get<const pilot>(e));
        if (ships.count() > 1) {
            const std::string label = "player " + std::to_string(seat);
            const vec2 size = sprites->small_font.measure(label), corner = at - vec2{size.x / 2, 90};
            draw.fill({corner.x - 6, corner.y - 3, size.x + 10, size.y + 6},
                      {.tint = {5, 6, 16, 200}, .layer = layer::ship});
            draw.text(sprites->small_font, label,
                      {.position = corner, .tint = seat_color(seat), .layer = layer::panel});
        }
        draw.sprite(sprites->frame(sprites->glow), {.position = at,
                                                    .scale = {4, 4},
                                                    .tint = faded(seat_color(seat), 0.2f),
                                                    .layer = layer::light,
                                                    .blend = additive});
        draw.sprite(sprites->frame(sprites->ship), {.position = at, .rotation = angle_of(s.aim), .layer = layer::ship});
    });
    drones.each([&](const position& p, const velocity& v) {
        draw.sprite(sprites->frame(sprites->drone), {.position = seen->place(p, v), .layer = layer::ship});
    });
}

} // namespace

void add_scene(takt::app_ref app) {
    app.on_frame("follow", follow);
    app.on_frame("draw space", draw_space);
    app.on_frame("draw agents", draw_agents);
    app.on_frame("draw items", draw_items);
    app.on_frame("draw ship", draw_ship);
    add_particles(app);
    add_hud(app);
}

} // namespace swarm
