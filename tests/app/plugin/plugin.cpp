#include "shared_types.hpp"

using namespace shared;

namespace {

// The host has a type of each of these names.
struct secret {
    char letter;
};
struct wheel {
    double radius;
};
TAKT_DESCRIBE(wheel, radius);

void burn(takt::query<fuel> tanks, takt::commands commands, takt::event_writer<burnt> events,
          takt::effects<burnt> effects, takt::input<burnt> throttle) {
    tanks.par_each([&](takt::entity e, fuel& tank) {
        tank.litres -= throttle->litres;
        events.send(*throttle);
        if (tank.litres > 0) return;
        effects.send(*throttle);
        commands.link<takt::child_of>(commands.spawn(takt::name{"smoke"}), e);
    });
}

void install(takt::app_ref app) {
    app.on_tick("burn", burn);
    app.on_tick("honk", [](takt::service<horn> out, takt::resource<burnt> total) {
        out->sound();
        total->litres += 100;
    });
}

} // namespace

extern "C" [[gnu::visibility("default")]] const plugin* takt_test_plugin() {
    static const plugin functions{
        &takt::type_of<fuel>(),
        install,
        [](takt::world& in, int litres) { return in.spawn(fuel{litres}); },
        [](takt::world& in) {
            in.spawn(secret{'p'});
            return in.query<const secret>().count();
        },
        [](takt::app_ref app) { app.on_tick("private", [](takt::service<secret>) {}); },
        [](takt::world& in) { in.spawn(wheel{}); },
    };
    return &functions;
}
