// Adds every search of the spatial index to the scene. Their results and the order of those steer the creatures.
#include "scene.hpp"
#include "scene_types.hpp"

#include <takt/app/events.hpp>
#include <takt/app/resource.hpp>
#include <takt/app/workers.hpp>
#include <takt/math/functions.hpp>
#include <takt/spatial/spatial_index.hpp>

#include <bit>

namespace scene {
namespace {

struct dots : takt::spatial_index<2, float> {};
struct crates : takt::spatial_index<2> {};
struct balls : takt::spatial_index<3> {};

void chart(takt::query<const body, const mind> all, takt::scratch<dots> points, takt::scratch<crates> boxes,
           takt::scratch<balls> spheres) {
    points->rebuild(
        all, [](const body& at, const mind&) { return std::array{at.x, at.y}; },
        [](const body& at, const mind&) { return at.heading; });
    boxes->rebuild(all, [](const body& at, const mind& head) {
        return takt::spatial_box<2>{{at.x, at.y},
                                    {at.x + head.fading, at.y + at.heading}}; // some flat, some inside out
    });
    spheres->rebuild(all, [](const body& at, const mind& head) {
        return takt::spatial_sphere<3>{{at.x, at.y, head.undefined}, at.heading / 3}; // half have a NaN
    });
}

void look_around(takt::query<body, glow> all, takt::scratch<const dots> points, takt::scratch<const crates> boxes,
                 takt::scratch<const balls> spheres) {
    all.par_each([&](takt::entity self, body& at, glow& light) {
        if (self.index() % 8 != 0) return;
        std::uint32_t seen = 0;
        const auto note = [&](takt::entity e) { seen = seen * 31 + e.index(); };
        const auto note_hit = [&](takt::spatial_hit hit) {
            note(hit.entity);
            seen += std::bit_cast<std::uint32_t>(hit.distance);
        };
        const auto other = [self](takt::entity e) { return e != self; };
        const float across = takt::math::cos(at.heading), down = takt::math::sin(at.heading);

        points->each_within({at.x, at.y}, self.index() % 64 == 0 ? 40 : 9,
                            [&](takt::entity, float heading) { at.heading += (heading - at.heading) / 64; });
        note(points->nearest({at.x, at.y}, other));
        boxes->each_in_box({at.x - 6, at.y - 6}, {at.x + 6, at.y}, note);
        note_hit(boxes->cast_ray({{at.x, at.y}, {across, down}, 50, 0.3F}, other));
        note_hit(spheres->cast_ray({{at.x, at.y, 4}, {across, down, 0.01F}}, other));
        takt::spatial_hit room[4];
        for (const takt::spatial_hit& found : spheres->k_nearest({at.x, at.y, 0}, room)) note_hit(found);
        at.x += static_cast<float>(seen % 1021) / 4096;
        light.level = static_cast<float>(seen >> 8);
    });
}

void collide(takt::scratch<const balls> spheres, takt::workers workers, takt::event_writer<hit> hits) {
    spheres->par_each_pair(
        workers, 0, [&](takt::entity a, takt::entity b) { hits.send({b, static_cast<std::int32_t>(a.index() % 3)}); });
}

} // namespace

void add_systems_with_neighbours(takt::app_ref app) {
    add_systems(app);
    app.on_tick("chart", chart);
    app.on_tick("look_around", look_around).every(3);
    app.on_tick("collide", collide).every(4);
}

} // namespace scene
