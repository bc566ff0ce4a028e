// The swarm: each brood follows its own winding rivers, hunts the ships, and fights where the rivers cross.

#include "grid.hpp"

#include <takt/app/random_source.hpp>
#include <takt/app/resource.hpp>
#include <takt/app/service.hpp>
#include <takt/app/stats.hpp>
#include <takt/app/workers.hpp>

#include <algorithm>
#include <array>
#include <span>

namespace swarm {
namespace {

constexpr float room_per_agent = 170;
constexpr float river_spacing = 520;
constexpr float hunting_range = 210;

/// The distance to the nearest whole number, with its sign. Adding 1.5 * 2^23 rounds a float.
float off_whole(float x) { return x - ((x + 12582912.f) - 12582912.f); }

/// Nearly the sine of `turns`, in a form that the compiler can vectorise.
float wave(float turns) {
    const float x = off_whole(turns);
    return 8 * x * (1 - 2 * std::abs(x));
}

/// The nearest river of a brood. Rivers are rings around the centre, bent by slow waves.
struct river {
    float offset; ///< How far outside it a place is, from -0.5 to 0.5.
    vec2 outward;

    river(vec2 at, float brood, float time) {
        constexpr float bend = 0.3f, wavelength = 950;
        const float x = at.x * (1 / wavelength) + brood * 0.37f + time * 0.013f;
        const float y = at.y * (1 / wavelength) + brood * 0.71f - time * 0.009f;
        offset = off_whole(length(at) * (1 / river_spacing) + bend * (wave(x) + wave(y)) + brood * (1.f / broods));
        const vec2 slope{wave(x + 0.25f), wave(y + 0.25f)};
        outward = unit(unit(at) + slope * (bend * full_turn * river_spacing / wavelength));
    }
};

float seconds(const takt::clock& clock) { return static_cast<float>(clock.tick()) * clock.dt(); }

/// Spawns an agent, most likely in its river and away from where the ship starts.
void hatch(takt::commands commands, takt::rng dice, agent kind, float vigour, float radius, float time) {
    vec2 at{radius, 0};
    for (int tries = 0; tries < 16; ++tries) {
        const vec2 place = vec2{dice.between(-1.f, 1.f), dice.between(-1.f, 1.f)} * radius;
        if (length(place) > radius || length(place) < hunting_range) continue;
        at = place;
        if (std::abs(river(at, kind.brood, time).offset) < 0.1f) break;
    }
    commands.spawn(position{at}, velocity{}, health{vigour}, kind);
}

void populate(takt::resource<const arena> field, takt::random_source random, takt::commands commands) {
    for (std::uint32_t i = 0; i < field->agents; ++i)
        hatch(commands, random.of(i), {static_cast<std::uint8_t>(i % broods)}, 1, field->radius, 0);
}

void sort_into_grid(takt::query<const position, const agent> agents, takt::resource<const arena> field,
                    takt::scratch<grid> cells, takt::workers workers) {
    cells->rebuild(workers, agents, field->radius + river_spacing);
}

template <class Nearest>
void swim(takt::query<const position, velocity, const agent> agents, const takt::clock& clock, Nearest nearest_ship) {
    agents.par_each(
        [nearest_ship, time = seconds(clock), dt = clock.dt()](const position& p, velocity& v, const agent& a) {
            const vec2 prey = nearest_ship(p);
            const river near_by(p, a.brood, time);
            const float speed = 130 - static_cast<float>(a.brood % 2) * 240; // the second brood swims the other way
            const float closeness = 1 - length(prey - p) * (1 / hunting_range);
            const float hunger = closeness + std::abs(closeness); // zero out of range
            const vec2 wish = across(near_by.outward) * speed - near_by.outward * (near_by.offset * 520) +
                              unit(prey - p) * (hunger * 330);
            v += (wish - v) * (3 * dt);
        });
}

void steer(takt::query<const position, velocity, const agent> agents,
           takt::query<const position, takt::with<ship>> ships, takt::service<const takt::clock> clock) {
    std::array<vec2, 64> places{vec2{1e9f, 0}};
    std::size_t count = 0;
    ships.each([&](const position& p) {
        if (count != places.size()) places[count++] = p;
    });
    // With one ship there is nothing to search, and the loop is vectorised.
    if (count <= 1) return swim(agents, *clock, [only = places[0]](vec2) { return only; });
    swim(agents, *clock, [all = std::span<const vec2>(places).first(count)](vec2 at) {
        return *std::ranges::min_element(all, {}, [at](vec2 place) { return squared(place - at); });
    });
}

struct contact {
    vec2 push;
    float bites = 0;
};

// In the grid's order, not the entities', so that an agent's neighbours are in the cache already.
void collide(takt::scratch<const grid> cells, takt::scratch<std::vector<contact>> found, takt::workers workers) {
    constexpr float reach = grid::cell_size;
    std::vector<contact>& contacts = *found;
    contacts.resize(cells->items().size());
    workers.parallel_for(contacts.size(), [&contacts, &all = *cells](std::size_t slot) {
        const vec2 at = all.items()[slot].at;
        const unsigned enemy = (all.items()[slot].brood + broods - 1) % broods;
        contact sum;
        all.around(at, reach, [&](const grid::item& other) {
            const vec2 apart = at - other.at;
            const float depth = reach * reach - squared(apart);
            const float overlap = depth + std::abs(depth); // zero if they do not touch, without a branch
            sum.push += apart * overlap;
            sum.bites += overlap * static_cast<float>(other.brood == enemy);
        });
        contacts[slot] = sum;
    });
}

void damage(takt::query<velocity, health, takt::with<position>, takt::with<agent>> agents,
            takt::scratch<const grid> cells, takt::scratch<const std::vector<contact>> found,
            takt::service<const takt::clock> clock) {
    agents.par_each([&all = *cells, &contacts = *found, dt = clock->dt()](takt::entity e, velocity& v, health& h) {
        const std::size_t slot = all.slot_of(e);
        const contact felt = slot < contacts.size() ? contacts[slot] : contact{};
        v += felt.push * (0.9f * dt);
        h.points = std::min(h.points + (0.4f - felt.bites * 0.008f) * dt, 1.f);
    });
}

// The ids of the newborn are the same at any thread count, with nothing to sort.
void respawn(takt::query<const health, const agent> agents, takt::resource<const arena> field,
             takt::random_source random, takt::service<const takt::clock> clock, takt::commands commands,
             takt::optional_service<takt::stats> stats) {
    agents.par_each([&](takt::entity e, const health& h, const agent& a) {
        if (h.points > 0) return;
        commands.destroy(e);
        hatch(commands, random.of(e), a, 0.25f, field->radius, seconds(*clock));
        stats.with([](takt::stats& counters) { counters.count("deaths"); });
    });
}

} // namespace

void add_swarm(takt::app_ref app, std::uint32_t agents) {
    const float radius = std::sqrt(static_cast<float>(agents) * room_per_agent / takt::math::pi);
    app.world().set_resource(arena{agents, std::max(radius, 400.f)});
    app.on_start("populate", populate);
    app.on_tick("grid", sort_into_grid);
    app.on_tick("steer", steer);
    app.on_tick("collide", collide);
    app.on_tick("damage", damage);
    app.on_tick("respawn", respawn);
}

} // namespace swarm
