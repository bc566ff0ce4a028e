// Score, gauges, map, controls and the status line.

#include "scene.hpp"
#include "session.hpp"

#include <algorithm>
#include <cstdio>

namespace swarm {
namespace {

constexpr takt::color white{235, 240, 255}, grey{135, 148, 182}, shade{5, 6, 16, 225};

/// Draws in screen pixels.
struct pen {
    const art& sprites;
    takt::draw_list draw;

    void box(takt::rect area, takt::color tint, int at_layer = layer::hud) const {
        draw.fill(area, {.tint = tint, .layer = at_layer, .on_screen = true});
    }
    void panel(takt::rect area) const {
        box(area, shade, layer::panel);
        draw.outline(area, 1, {.tint = faded(ice, 0.16f), .layer = layer::panel, .on_screen = true});
    }
    /// Returns where the text ends.
    float write(const takt::sprite_font& font, vec2 at, std::string_view text, takt::color tint) const {
        const vec2 crisp{std::round(at.x), std::round(at.y)};
        draw.text(font, text, {.position = crisp, .tint = tint, .layer = layer::hud, .on_screen = true});
        return at.x + font.measure(text).x;
    }
    void gauge(vec2 at, std::string_view label, float level, takt::color tint) const {
        write(sprites.small_font, at, label, grey);
        box({at.x + 64, at.y + 4, 140, 7}, faded(tint, 0.18f));
        box({at.x + 64, at.y + 4, 140 * std::clamp(level, 0.f, 1.f), 7}, tint);
    }
    /// Pairs of a bright word and a dim one. A pair whose first word is empty is left out.
    void pairs(vec2 at, std::initializer_list<std::pair<std::string_view, std::string_view>> list, takt::color first,
               takt::color second) const {
        for (const auto& [left, right] : list) {
            if (left.empty()) continue;
            at.x = write(sprites.small_font, at, left, first) + 8;
            at.x = write(sprites.small_font, at, right, second) + 24;
        }
    }
    void banner(vec2 center, const takt::sprite_font& font, std::string_view text, takt::color tint) const {
        const vec2 size = font.measure(text), corner = center - size * 0.5f;
        panel({corner.x - 16, corner.y - 8, size.x + 32, size.y + 16});
        write(font, corner, text, tint);
    }
};

/// With commas between the thousands.
std::string grouped(std::uint64_t number) {
    std::string text = std::to_string(number);
    for (std::size_t at = text.size(); at > 3; at -= 3) text.insert(at - 3, 1, ',');
    return text;
}

/// Empty while all is well.
std::string connection_news(const takt::net::client_status& online) {
    const std::string percent = std::to_string(std::lround(100 * online.progress)) + "%";
    switch (online.state) {
    case takt::net::client_state::connecting: return "connecting";
    case takt::net::client_state::reconnecting: return "reconnecting";
    case takt::net::client_state::downloading: return "downloading " + percent;
    case takt::net::client_state::catching_up: return "catching up " + percent;
    default: return {};
    }
}

void draw_gauges(takt::query<const health, const ship> ships, takt::query<takt::with<wreck>> wrecks,
                 takt::query<const pilot> pilots, takt::resource<const score> tally,
                 takt::cosmetic<takt::resource<const status>> state, takt::cosmetic<takt::resource<const view>> seen,
                 takt::service<const art> sprites, takt::draw_list draw) {
    const pen hud{*sprites, draw};
    float hull = 0, charge = 0;
    for (const auto [e, h, s] : ships)
        if (seat_of(pilots.get<const pilot>(e)) == state->seat.value_or(0)) hull = h.points, charge = s.charge;
    hud.panel({16, 16, 236, 140});
    hud.write(sprites->large_font, {30, 24}, grouped(tally->points), white);
    hud.pairs({32, 62}, {{"best", grouped(tally->best)}}, grey, grey);
    hud.gauge({32, 88}, "hull", hull, hull < 0.3f ? takt::color{255, 80, 70} : mint);
    hud.gauge({32, 108}, "nova", charge, charge < 1 ? takt::color{150, 115, 60} : gold);
    if (state->online)
        hud.pairs(
            {32, 128},
            {{"players", grouped(state->online->players)},
             {"ping", grouped(static_cast<std::uint64_t>(state->online->ping / std::chrono::milliseconds(1))) + " ms"}},
            grey, ice);
    else
        hud.gauge({32, 128}, "rewind", state->history, ice);

    const vec2 top{seen->size.x / 2, 60};
    if (state->online) {
        if (const std::string news = connection_news(*state->online); !news.empty())
            hud.banner(top, sprites->large_font, news, white);
    } else if (state->paused) {
        hud.banner(top, sprites->large_font, "paused", white);
    } else if (state->rewinding) {
        for (int y = 0; y < draw.screen_size().h; y += 4)
            hud.box({0, static_cast<float>(y), seen->size.x, 2}, {70, 140, 255, 36}, layer::ship);
        hud.banner(top, sprites->large_font, state->history > 0 ? "rewinding" : "no further", ice);
    } else if (state->ticks_to_replay != 0) {
        hud.banner(top, sprites->large_font, "once more: " + grouped(state->ticks_to_replay / 60 + 1), mint);
    } else if (wrecks.count() != 0) {
        hud.banner(top, sprites->large_font, "hold R to undo that", gold);
    }
    if (!state->notice.empty()) hud.banner(top + vec2{0, 120}, sprites->small_font, state->notice, white);
}

void draw_map(takt::query<const position, const agent> agents, takt::query<const position, const ship> ships,
              takt::query<const pilot> pilots, takt::resource<const arena> field,
              takt::cosmetic<takt::resource<const view>> seen, takt::service<const art> sprites, takt::draw_list draw) {
    constexpr float half = 90;
    const pen hud{*sprites, draw};
    const vec2 center{seen->size.x - 16 - half, 16 + half};
    const float scale = half / (field->radius + 450);
    const auto on_map = [&](vec2 at) {
        return center +
               vec2{std::clamp(at.x * scale, 1 - half, half - 2), std::clamp(at.y * scale, 1 - half, half - 2)};
    };
    hud.panel({center.x - half, center.y - half, 2 * half, 2 * half});
    agents.par_each([&, stride = field->agents / 8000 + 1](takt::entity e, const position& p, const agent& a) {
        if (e.index() / broods % stride != 0) return;
        const vec2 at = on_map(p);
        hud.box({at.x, at.y, 1, 1}, faded(brood_colors[a.brood % broods], 0.6f));
    });
    if (ships.count() > 1)
        for (const auto [e, p, s] : ships)
            hud.box({on_map(p).x - 2, on_map(p).y - 2, 5, 5}, seat_color(seat_of(pilots.get<const pilot>(e))));
    const vec2 from = on_map(seen->center - seen->size * 0.5f), to = on_map(seen->center + seen->size * 0.5f);
    draw.outline({from.x, from.y, to.x - from.x, to.y - from.y}, 1,
                 {.tint = gold, .layer = layer::hud, .on_screen = true});
}

void draw_footer(takt::entities everyone, takt::cosmetic<takt::resource<const status>> state,
                 takt::cosmetic<takt::resource<const view>> seen, takt::service<const takt::clock> clock,
                 takt::service<const art> sprites, takt::draw_list draw) {
    const pen hud{*sprites, draw};
    const float top = seen->size.y - 54;
    hud.panel({-1, top, seen->size.x + 2, 55});
    const auto to_play = [&](std::string_view key) { return state->seat ? key : ""; };
    const auto alone = [&](std::string_view key) { return state->online ? "" : key; };
    const auto on_desktop = [&](std::string_view key) { return state->in_browser ? "" : key; };
    hud.pairs({16, top + 9},
              {{to_play("WASD"), "fly"},
               {to_play("mouse"), "aim"},
               {to_play("click"), "fire"},
               {to_play("E"), "nova"},
               {alone("hold R"), "rewind time"},
               {alone("P"), "pause"},
               {on_desktop("F5"), "save"},
               {on_desktop(alone("F9")), "load"},
#ifdef SWARM_HAS_INSPECTOR
               {"F1", "inspect"},
#endif
               {on_desktop("Esc"), "quit"}},
              gold, white);
    char time[32];
    std::snprintf(time, sizeof time, "%5.2f ms", std::chrono::duration<double, std::milli>(state->tick_time).count());
    hud.pairs({16, top + 31},
              {{"entities", grouped(everyone.size())},
               {"tick time", time},
               {"threads", grouped(state->threads)},
               {"hash", state->hash},
               {"tick", grouped(clock->tick())}},
              grey, ice);
}

} // namespace

void report(takt::app_ref app, const session& game) {
    status& shown = *app.cosmetic_world().resource<status>();
    shown.tick_time = game.tick_time();
    shown.threads = app.thread_count();
    shown.hash = hash_text(app);
    shown.paused = app.loop().paused();
    shown.ticks_to_replay = game.script() != nullptr ? game.script()->ticks_to_replay() : 0;
    if (const match* online = game.in_match()) {
        shown.online = online->status();
        shown.seat = online->seat();
        shown.alpha = online->alpha();
    }
}

void add_hud(takt::app_ref app) {
    app.on_frame("draw map", draw_map);
    app.on_frame("draw gauges", draw_gauges);
    app.on_frame("draw footer", draw_footer);
}

} // namespace swarm
