#pragma once

// A small game whose state depends on the order of the index's results.

#include <takt/takt.hpp>

#include <cmath>

namespace crowd {

struct walker {
    float x = 0, y = 0;
};
struct urge {
    float x = 0, y = 0;
};
struct bump {
    takt::entity a, b;
};
struct diary {
    std::uint64_t bumps = 0;
};
TAKT_DESCRIBE(walker, x, y);
TAKT_DESCRIBE(urge, x, y);
TAKT_DESCRIBE(bump, a, b);
TAKT_DESCRIBE(diary, bumps);

struct map : takt::spatial_index<2, walker> {};

inline void chart(takt::query<const walker> walkers, takt::scratch<map> index) {
    index->rebuild(walkers, [](const walker& w) { return std::array{w.x, w.y}; }, [](const walker& w) { return w; });
}

inline void push(urge& sum, const walker& self, const walker& other) {
    sum = {sum.x * 0.5F + self.x - other.x, sum.y * 0.5F + self.y - other.y};
}

inline void feel(takt::query<const walker, urge> walkers, takt::scratch<const map> index) {
    walkers.par_each([&](const walker& self, urge& sum) {
        index->each_within({self.x, self.y}, 2, [&](takt::entity, const walker& other) { push(sum, self, other); });
    });
}

inline void touch(takt::scratch<const map> index, takt::workers workers, takt::event_writer<bump> bumps) {
    index->par_each_pair(workers, 1, [&](takt::entity a, takt::entity b) { bumps.send({a, b}); });
}

// The same two rules without an index.

inline bool reaches(const walker& a, const walker& b, float radius) {
    return (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y) <= radius * radius;
}

inline void feel_everyone(takt::query<const walker, urge> walkers, takt::query<const walker> others) {
    walkers.each([&](const walker& self, urge& sum) {
        others.each([&](const walker& other) {
            if (reaches(self, other, 2)) push(sum, self, other);
        });
    });
}

inline void touch_everyone(takt::query<const walker> walkers, takt::event_writer<bump> bumps) {
    walkers.each([&](takt::entity a, const walker& first) {
        walkers.each([&](takt::entity b, const walker& second) {
            if (a < b && reaches(first, second, 1)) bumps.send({a, b});
        });
    });
}

/// Moves everyone, and replaces some who bumped.
inline void walk(takt::query<walker, const urge> walkers, takt::event_reader<bump> bumps, takt::resource<diary> notes,
                 takt::commands commands) {
    walkers.each([](walker& w, const urge& u) { w = {w.x + u.x / 8, w.y + u.y / 8}; });
    for (const bump& pair : bumps) {
        notes->bumps = notes->bumps * 31 + pair.a.bits() * 7 + pair.b.bits();
        if (notes->bumps % 23 != 0) continue;
        commands.destroy(pair.b);
        commands.spawn(*walkers.get<const walker>(pair.a), urge{1, 2});
    }
}

struct game : takt::app<> {
    game(unsigned threads, int walkers, bool indexed = true) : app(takt::options{.threads = threads}) {
        takt::rng dice(4);
        const float side = std::sqrt(static_cast<float>(walkers)) * 2;
        for (int i = 0; i != walkers; ++i) world().spawn(walker{dice.unit() * side, dice.unit() * side}, urge{});
        if (indexed) {
            on_tick("chart", chart);
            on_tick("feel", feel);
            on_tick("touch", touch);
        } else {
            on_tick("feel", feel_everyone);
            on_tick("touch", touch_everyone);
        }
        on_tick("walk", walk);
    }
};

} // namespace crowd
