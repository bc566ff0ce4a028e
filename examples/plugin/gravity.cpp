// A plugin, built with hidden visibility. It knows the app only as a takt::app_ref.
#include "height.hpp"

#include <takt/app/app_ref.hpp>

extern "C" [[gnu::visibility("default")]] void install(takt::app_ref& app) {
    app.on_tick("fall", [](takt::query<height> bodies) { bodies.par_each([](height& h) { --h.metres; }); });
}
