// Particles are entities of the cosmetic world: the game's events start them, and no hash or snapshot sees them.

#include "scene.hpp"

#include <takt/app/events.hpp>
#include <takt/gfx/sprite_playback.hpp>
#include <takt/math/random.hpp>
#include <takt/time/tween.hpp>

namespace swarm {
namespace {

using namespace std::chrono_literals;

struct spark {
    vec2 speed;
    takt::color tint;
    takt::tween<float, takt::ease> size;
    std::chrono::nanoseconds age{};
};

void ignite(takt::event_reader<agent_killed> kills, takt::event_reader<gem_taken> gems,
            takt::event_reader<ship_hit> hits, takt::query<const position, const velocity, const ship> ships,
            takt::service<const art> sprites, takt::local<takt::rng> dice, takt::cosmetic<takt::commands> commands) {
    const auto spray = [&](int count, vec2 at, takt::color tint, float speed, float size,
                           std::chrono::nanoseconds life) {
        for (int i = 0; i < count; ++i)
            commands.spawn(position{at}, spark{direction(dice->unit() * full_turn) * (speed * dice->between(0.2f, 1.f)),
                                               tint,
                                               {size, 0, life, takt::ease::in_quad}});
    };
    for (const agent_killed& kill : kills) {
        const unsigned brood = kill.brood % broods;
        commands.spawn(position{kill.at}, takt::sprite_playback::start(sprites->sheet, sprites->burst[brood]));
        spray(1, kill.at, brood_colors[brood], 260, 0.14f, 600ms);
    }
    for (const gem_taken& taken : gems) spray(6, taken.at, mint, 260, 0.14f, 400ms);
    for (const ship_hit& hit : hits) spray(hit.fatal ? 400 : 2, hit.at, gold, hit.fatal ? 900 : 300, 0.2f, 900ms);
    ships.each([&](const position& p, const velocity& v, const ship& s) {
        if (length(v) > 60) spray(2, p - s.aim * 14, {255, 120, 30, 170}, 50, 0.26f, 450ms);
    });
}

void draw_bursts(takt::cosmetic<takt::query<const position, takt::sprite_playback>> bursts,
                 takt::service<const takt::clock> clock, takt::service<const art> sprites,
                 takt::cosmetic<takt::commands> commands, takt::draw_list draw) {
    bursts.par_each([&](takt::entity e, const position& p, takt::sprite_playback& playback) {
        draw.sprite(sprites->atlas[playback.frame], {.position = p, .layer = layer::sparks});
        if (playback.advance(sprites->sheet, clock->elapsed()).finished) commands.destroy(e);
    });
}

void draw_sparks(takt::cosmetic<takt::query<position, spark>> sparks, takt::service<const takt::clock> clock,
                 takt::service<const art> sprites, takt::cosmetic<takt::commands> commands, takt::draw_list draw) {
    const float elapsed = std::chrono::duration<float>(clock->elapsed()).count();
    sparks.par_each([&](takt::entity e, position& p, spark& s) {
        const float size = s.size.at(s.age);
        draw.sprite(sprites->frame(sprites->glow), {.position = p,
                                                    .scale = {size, size},
                                                    .tint = s.tint,
                                                    .layer = layer::light,
                                                    .blend = takt::blend_mode::additive});
        p += s.speed * elapsed;
        s.speed = s.speed * (1 / (1 + 3 * elapsed));
        s.age += clock->elapsed();
        if (s.age >= s.size.duration) commands.destroy(e);
    });
}

} // namespace

void add_particles(takt::app_ref app) {
    app.on_frame("ignite", ignite);
    app.on_frame("draw bursts", draw_bursts);
    app.on_frame("draw sparks", draw_sparks);
}

} // namespace swarm
