#include "fuzz.hpp"
#include "typeless.hpp"

#include <state/colony.hpp>
#include <state/pond.hpp>
#include <state/reseal.hpp>
#include <takt/base/detail/text.hpp>
#include <takt/state/diff.hpp>
#include <takt/state/hash.hpp>
#include <takt/systems/timers.hpp>
#include <takt/systems/tweens.hpp>

namespace fuzz_save {

constexpr std::size_t memory_limit = 1 << 20;

/// The library's own components must bear any values too.
struct game : colony::game {
    game() {
        install(takt::timer_systems<colony::queen>{});
        install(takt::tween_systems<colony::place, takt::curve>{});
        pond::install(*this, engine);
        add_external_state("hashed", hashed_engine);
        on_tick("keep", [](takt::local<std::uint32_t, "named">, takt::local<float>, takt::local<std::uint32_t>) {});
    }

    pond::water engine;
    pond::water hashed_engine{true};
};

const std::string& sound_save() {
    static const std::string bytes = [] {
        constexpr std::chrono::milliseconds length{150};
        const takt::curve bend = takt::curve::cubic_bezier(0.3F, 0, 0.6F, 1);
        game app;
        app.world().spawn(colony::place{}, takt::timer<colony::queen>{.period = length, .repeat = 3},
                          takt::tween<colony::place>{.end = {1, 2}, .duration = length, .repeat = 3},
                          takt::keyframes<colony::place>{.keys = {{{3, 4}, length, bend}}, .repeat = 3});
        app.populate();
        app.world().spawn(pond::duck{app.engine.add(3), 0});
        app.hashed_engine.add(4);
        return *takt::save_bytes(app);
    }();
    return bytes;
}

takt::save_schema schema() {
    takt::save_schema rules(2);
    rules.types<colony::queen, colony::chamber>().relations<colony::feeds>().drop_unknown().limit_memory(memory_limit);
    rules.migrate(2, [](takt::world& loaded) { loaded.remove<pond::duck>(loaded.query<takt::with<colony::queen>>()); });
    rules.rename("keep/local 3", "keep/local named", 1).rename("takt.external lake", "takt.external pond");
    rules.rename("spot", "place").rename_field<colony::worker>("power", "energy");
    rules.migrate<colony::stores>(1, [](const takt::saved_value& old, colony::stores& now) {
        if (!old.has("history")) return;
        for (const takt::saved_value& each : old["history"].elements()) now.food += each.as<double>();
    });
    return rules;
}

void read(std::string_view input) {
    // Without a true checksum, next to no input would reach the reader.
    const std::string bytes = save_support::resealed(std::string(input));
    const takt::result<std::string> json = takt::save_to_json(bytes, memory_limit);
    if (!json) return fuzz::expect_clear(json.error());
    fuzz::expect(takt::detail::valid_utf8_length(*json) == json->size(), "the JSON is UTF-8");
    fuzz::expect(takt::diff_saves(bytes, bytes)->empty(), "a save equals itself");
    fuzz::expect(bool(takt::diff_saves(bytes, sound_save())), "any two saves can be compared");
    fuzz::open_without_types(bytes, memory_limit);

    static const takt::save_schema rules = schema();
    game app;
    app.engine.add(7);
    app.hashed_engine.add(8);
    const std::uint64_t before = takt::hash(app);
    if (const takt::result<> outcome = takt::load_bytes(app, bytes, rules); !outcome) {
        fuzz::expect(takt::hash(app) == before, "the app and its engines are untouched");
        return fuzz::expect_clear(outcome.error());
    }
    const takt::result<std::string> again = takt::save_bytes(app, takt::save_schema(2));
    game copy;
    fuzz::expect(again && takt::load_bytes(copy, *again, rules) && takt::hash(copy) == takt::hash(app),
                 "what loads can be saved and loaded again");

    // The colony's own arithmetic could overflow on what it is given, so only the library's state is put to work.
    app.world().query<colony::worker>().each([](colony::worker& each) { each.energy = 1; });
    if (colony::stores* kept = app.world().resource<colony::stores>()) kept->age = {};
    app.set_enabled("hatch", false);
    app.set_enabled("flood", true);
    app.step(4);
    app.world().spawn(colony::place{});
    app.world().destroy(app.world().query<>());
    fuzz::expect(app.world().size() == 0, "every entity can be destroyed");
}

const fuzz::target saves{"save", read, [] { return std::vector{sound_save()}; }};

} // namespace fuzz_save
