#pragma once

// "The frame": its components and the bodies of its seven systems, the same code for every side.

#include "ecs_common.hpp"

namespace bench::ecs {

enum class status : std::uint8_t { spawning, alive, dead };
enum class team : std::uint8_t { neutral, hero, monster };

struct health {
    std::int32_t points, most;
    status now;
};
struct damage {
    std::int32_t attack, defence;
};
struct owner {
    std::uint32_t id;
    team side;
};
struct sprite {
    std::uint32_t cell;
    char glyph;
};
struct data {
    double age;
    takt::rng random;
    std::uint64_t drawn;
    std::uint32_t updates;
    float charge;
    std::uint32_t seed;
    bool odd;
};
static_assert(sizeof(data) == 40);

struct unit {
    position place;
    velocity speed;
    health life;
    damage harm;
    owner side;
    sprite look;
    data block;
};

inline bool has_velocity(std::uint32_t id) { return id % 4 != 0; }
inline bool has_data(std::uint32_t id) { return id / 4 % 4 != 0; }

inline unit unit_of(std::uint32_t id) {
    takt::rng random = takt::rng().fork(id);
    return {{random.between(0.0F, 320.0F), random.between(0.0F, 240.0F), 0},
            velocity_of(id),
            {0, random.between(4, 40), status::spawning},
            {random.between(2, 10), random.between(1, 6)},
            {id, static_cast<team>(random.below(3))},
            {0, ' '},
            {0, random.fork(0), 0, random.below(10), 0, id, false}};
}

struct move {
    void operator()(position& p, const velocity& v) const { advance(p, v); }
};

struct update_data {
    void operator()(data& d) const {
        ++d.updates;
        d.age += 0.0001 * dt;
        d.odd = !d.odd;
        d.drawn = d.random.next();
    }
};

struct pick_velocity {
    void operator()(velocity& v, data& d) const {
        if (d.updates % 10 != 0) return;
        v.x = d.random.between(-5.0F, 5.0F);
        v.y = d.random.between(-5.0F, 5.0F);
    }
};

struct step_health {
    void operator()(health& h) const {
        if (h.now == status::dead) {
            h = {h.most, h.most, status::spawning};
        } else if (h.points <= 0) {
            h = {0, h.most, status::dead};
        } else {
            h.now = status::alive;
        }
    }
};

struct apply_damage {
    void operator()(health& h, const damage& d) const {
        const std::int32_t harm = d.attack - d.defence;
        if (h.points > 0 && harm > 0) h.points = std::max(h.points - harm, 0);
    }
};

struct choose_sprite {
    void operator()(sprite& s, const owner& o, const health& h) const {
        if (h.now == status::alive)
            s.glyph = o.side == team::hero ? '@' : o.side == team::monster ? 'k' : 'h';
        else
            s.glyph = h.now == status::dead ? '|' : '_';
    }
};

struct place_sprite {
    void operator()(sprite& s, const position& p) const {
        const auto column = static_cast<std::uint32_t>(static_cast<std::int32_t>(p.x)) % 512;
        const auto row = static_cast<std::uint32_t>(static_cast<std::int32_t>(p.y)) % 256;
        s.cell = (row * 512 + column) << 8 | static_cast<std::uint8_t>(s.glyph);
    }
};

enum class fate : std::uint8_t { stay, respawn, toggle };

/// In each tick 1% are destroyed and spawned again, and 10% gain or lose a `force`.
inline fate fate_of(const owner& o, std::uint64_t tick) {
    const std::uint64_t share = takt::rng(tick << 32 | o.id).next() >> 32;
    constexpr std::uint64_t percent = (std::uint64_t{1} << 32) / 100;
    return share >= 11 * percent ? fate::stay : share < percent ? fate::respawn : fate::toggle;
}

inline std::uint64_t digest(const position& p, const health& h, const sprite& s) {
    return takt::rng(digest(p)).fork(static_cast<std::uint64_t>(h.points)).fork(s.cell).next();
}

/// The first ticks are not timed: in them every entity is in the same state, and every branch is predicted.
template <class Tick>
void time_frames(trial& trial, Tick&& tick) {
    const std::size_t batch = std::max<std::size_t>(1, 10'000 / trial.size());
    const std::size_t samples = trial.size() > 100'000 ? 3 : 20;
    for (std::size_t i = 0; i != batch * std::max<std::size_t>(samples, 10); ++i) tick();
    for (std::size_t sample = 0; sample != samples; ++sample)
        trial.time(trial.size() * batch, [&] {
            for (std::size_t i = 0; i != batch; ++i) tick();
        });
}

} // namespace bench::ecs
