// error: ambiguous_service.*audio
#include <takt/app/app.hpp>

struct audio {};
struct speakers : audio {};
struct headphones : audio {};

void set_up(takt::app<speakers, headphones>& app) {
#ifdef MISTAKE
    app.on_tick("play", [](takt::service<audio>) {});
#else
    app.on_tick("play", [](takt::service<speakers>) {});
#endif
}
