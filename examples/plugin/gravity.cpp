// A plugin, built with hidden visibility. It knows the app only as a takt::app_ref.
#include "height.hpp"

#include <takt/app/app_ref.hpp>

#ifdef _WIN32
#define EXPORTED __declspec(dllexport)
#else
#define EXPORTED [[gnu::visibility("default")]]
#endif

extern "C" EXPORTED void install(takt::app_ref& app) {
    app.on_tick("fall", [](takt::query<height> bodies) { bodies.par_each([](height& h) { --h.metres; }); });
}
