// Draws the colony with rectangles alone, so that it needs no image file.
#include "game.hpp"

#include <algorithm>
#include <string_view>

namespace colony {
namespace {

// Rows of eight dots. A digit is one of the inks, and '#' the clan's colour.
constexpr std::string_view tree = "...11... ..1121.. ..1222.. .111221. .112222. 11112221 .111111. ...33...",
                           boulder = "........ ...55... ..5554.. .555544. .554444. 55444440 44444400 .000000.",
                           bush = "........ ........ ..2222.. .262262. 22226222 16222261 .116111. ........",
                           hut = "...##... ..####.. .######. ######## .333333. .787787. .770077. .770077.",
                           den = "........ ...44... ..45544. .4554444 .4400444 44000044 44000044 44000044",
                           worker = "...33... ...77... ...77... ..####.. .7####7. ..####.. ..0..0.. ..0..0..",
                           guard = "...55..9 ..5555.9 ...77..3 55####.3 55####73 55####.3 ..0..0.3 ..0..0..",
                           wolf = "........ .....#.# #....### #....#6# .####### .#####.. .#...#.. .#...#..";
constexpr takt::color inks[]{{44, 40, 48},    {30, 84, 56},  {52, 124, 66},   {112, 76, 48},   {122, 124, 136},
                             {176, 180, 190}, {226, 56, 78}, {240, 208, 164}, {255, 226, 110}, {250, 250, 250}};
constexpr float side = tile_pixels;

takt::vec2 on_map(position p) { return {p.x * side, p.y * side}; }
takt::color colour_of(const clan& c) { return {c.colour[0], c.colour[1], c.colour[2]}; }

/// Stands `art` on `foot`. What is lower on the map is in front.
void stamp(takt::draw_list draw, std::string_view art, takt::vec2 foot, float dot, takt::color own = {}) {
    const int layer = 2 + static_cast<int>(terrain::index_of({0, foot.y / side}) / terrain::width);
    draw.fill({foot.x - 3 * dot, foot.y - dot, 7 * dot, 2 * dot}, {.tint = {0, 0, 0, 40}, .layer = 1});
    for (std::size_t i = 0; i != art.size(); ++i) {
        if (art[i] == '.' || art[i] == ' ') continue;
        const std::size_t row = i / 9, column = i % 9;
        const float x = foot.x + (static_cast<float>(column) - 4) * dot,
                    y = foot.y + (static_cast<float>(row) - 8) * dot;
        const takt::color ink = art[i] == '#' ? own : inks[art[i] - '0'];
        draw.fill({x, y, dot, dot}, {.tint = ink, .layer = layer});
    }
}

std::string_view art_of(const std::string& good) { return good == "wood" ? tree : good == "stone" ? boulder : bush; }

void draw_land(takt::resource<const terrain> map, takt::draw_list draw) {
    for (std::size_t index = 0; index != map->tiles.size(); ++index) {
        const tile& t = map->tiles[index];
        const position middle = terrain::middle_of(index);
        const takt::vec2 at = on_map(middle) - takt::vec2{side / 2, side / 2};
        takt::rng dice{index};
        const auto speck = [&] { return static_cast<float>(2 * dice.between(1, 5)); };
        const bool wet = t.kind == ground::water;
        const auto shade = static_cast<std::uint8_t>(dice.between(150, 157));
        draw.fill({at.x, at.y, side, side}, {.tint = wet ? takt::color{70, shade, 204} : takt::color{112, shade, 84}});
        draw.fill({at.x + speck(), at.y + speck(), wet ? 6.0F : 2.0F, 2}, {.tint = {255, 255, 230, 45}});
        if (wet && map->tiles[terrain::index_of({middle.x, middle.y - 1})].kind != ground::water)
            draw.fill({at.x, at.y, side, 4}, {.tint = {150, 124, 84}});
        if (!wet && t.wear > 0)
            draw.fill({at.x, at.y, side, side}, {.tint = {204, 176, 122, static_cast<std::uint8_t>(t.wear * 8)}});
        if (t.stock > 0)
            stamp(draw, art_of(good_of(t.kind)), at + takt::vec2{speck() / 2 + 5, speck() / 2 + 10},
                  t.kind == ground::forest ? 3 : 2);
    }
}

void draw_units(takt::query<const position, const unit, const member, const health, takt::optional<const bag>> units,
                takt::query<const clan> clans, takt::resource<const terrain> map, takt::draw_list draw) {
    units.par_each([&](const position& p, const unit& u, const member& of, const health& h, const bag* load) {
        const takt::vec2 at = on_map(p);
        const clan* own = clans.get<const clan>(of.home);
        const std::string_view art = u.job == role::wolf ? wolf : u.job == role::guard ? guard : worker;
        if (map->tiles[terrain::index_of(p)].kind == ground::water) // on a raft
            draw.fill({at.x - 10, at.y - 4, 20, 7}, {.tint = {170, 122, 70}, .layer = 1});
        stamp(draw, art, at, 2, own != nullptr ? colour_of(*own) : inks[9]);
        if (load != nullptr && !load->goods.empty())
            stamp(draw, art_of(load->goods.begin()->first), at + takt::vec2{7, -3}, 1);
        if (h.points < h.most && h.points > 0) {
            const float left = 12 * static_cast<float>(h.points) / static_cast<float>(h.most);
            draw.fill({at.x - 6, at.y - 20, 12, 2}, {.tint = inks[0], .layer = 100});
            draw.fill({at.x - 6, at.y - 20, left, 2}, {.tint = inks[6], .layer = 100});
        }
    });
}

// Under the map, each village has a bar for each good of the goal.
void draw_clans(takt::query<const clan, const position, takt::optional<const bag>> clans,
                takt::resource<const level> plan, takt::service<takt::renderer> screen, takt::draw_list draw) {
    screen->camera.center = {picture_size.w / 2.0F, picture_size.h / 2.0F};
    screen->background = {28, 26, 34};
    takt::vec2 pen{32, terrain::height * side + 38};
    clans.each([&](const clan& c, const position& p, const bag* store) {
        stamp(draw, store != nullptr ? hut : den, on_map(p), 6, colour_of(c));
        if (store == nullptr) return;
        stamp(draw, hut, pen, 3, colour_of(c));
        for (const auto& [good, wanted] : plan->goal) {
            const float part = static_cast<float>(store->count(good)) / static_cast<float>(std::max(wanted, 1));
            stamp(draw, art_of(good), pen + takt::vec2{34, -3}, 2);
            draw.fill({pen.x + 46, pen.y - 15, 56, 8}, {.tint = {64, 62, 76}});
            draw.fill({pen.x + 46, pen.y - 15, 56 * std::min(part, 1.0F), 8}, {.tint = colour_of(c)});
            pen.x += 88;
        }
        pen.x += 72;
    });
}

} // namespace

void picture(takt::app_ref app) {
    app.on_frame("draw land", draw_land);
    app.on_frame("draw units", draw_units);
    app.on_frame("draw clans", draw_clans);
}

} // namespace colony
