#pragma once

#include <takt/app/app.hpp>
#include <takt/state/save.hpp>

#include <array>
#include <chrono>
#include <optional>
#include <string>
#include <vector>

// A small app with every kind of state and of field. files/version_1.save holds it, so it must not change.
namespace colony {

enum class job : std::uint8_t { idle, dig, carry };
TAKT_DESCRIBE_ENUM(job, idle, dig, carry);

struct place {
    float x = 0;
    float y = 0;
};
TAKT_DESCRIBE(place, x, y);

struct worker {
    bool awake = true;
    std::int32_t energy = 0;
    job task = job::idle;
    takt::entity mate;
};
TAKT_DESCRIBE(worker, awake, energy, task, mate);
TAKT_TRAITS(worker, takt::trait::tracked);

struct queen {};
TAKT_DESCRIBE(queen);

struct chamber {
    std::string label;
    std::vector<chamber> inner;
    std::optional<place> door;
    std::array<std::int16_t, 2> depth{};
};
TAKT_DESCRIBE(chamber, label, inner, door, depth);
TAKT_TRAITS(chamber, takt::trait::boxed);

struct stores {
    double food = 0;
    std::chrono::milliseconds age{};
    std::vector<std::uint64_t> history;
};
TAKT_DESCRIBE(stores, food, age, history);

struct hatched {
    std::int32_t count = 0;
};
TAKT_DESCRIBE(hatched, count);

struct feeds {};
TAKT_DESCRIBE(feeds);

inline takt::save_schema schema() { return takt::save_schema().types<queen, chamber>().relations<feeds>(); }

inline void work(takt::query<place, worker> all, takt::commands commands) {
    all.each([&](takt::entity e, place& at, worker& w) {
        at.x += 0.25F;
        if (w.task == job::dig && --w.energy == 0) commands.destroy(e);
    });
}

inline void hatch(takt::local<std::int32_t> eggs, takt::commands commands, takt::event_writer<hatched> news) {
    commands.spawn(place{}, worker{true, 3, ++*eggs % 2 == 0 ? job::dig : job::carry, {}});
    news.send({*eggs});
}

inline void count(takt::query<const worker, takt::changed<worker>> changed, takt::removed<worker> gone,
                  takt::event_reader<hatched> news, takt::resource<stores> kept) {
    kept->history.push_back(changed.count() * 10'000 + gone.size() * 100 + news.size());
    kept->food += 0.1;
    kept->age += std::chrono::milliseconds(50);
}

inline void add_systems(takt::app_ref app) {
    app.on_start("found", [](takt::resource<stores> kept) { kept->food += 5; });
    app.on_tick("work", work);
    app.on_tick("hatch", hatch);
    app.on_tick("count", count).every(4);
    app.on_tick("flood", [](takt::resource<stores> kept) { kept->food = 0; });
    // Its marks stay empty, which a save has to say.
    app.on_tick("greet", [](takt::query<const worker, takt::added<worker>> fresh, takt::resource<stores> kept) {
        kept->food -= static_cast<double>(fresh.count());
    });
}

/// An app with its systems and no entities.
struct game : takt::app<> {
    explicit game(const takt::options& settings = {.threads = 1}) : app(settings) { add_systems(*this); }

    void populate() {
        takt::world& in = world();
        const takt::entity nest = in.spawn(
            takt::name{"nest"}, chamber{"hall \"A\"", {{"cellar", {}, place{1, -2}, {7, 8}}}, std::nullopt, {-1, 2}});
        const takt::entity mother = in.spawn(place{0.5F, 3}, queen{});
        in.link<takt::child_of>(mother, nest);
        for (int i = 0; i != 3; ++i) {
            const takt::entity e = in.spawn(place{}, worker{i != 1, 2 + 4 * i, job::dig, mother});
            in.link<takt::child_of>(e, nest);
            in.link<feeds>(e, mother);
        }
        set_enabled("flood", false);
        step(7);
    }
};

} // namespace colony
