// error: missing_service.*audio
#include <takt/app/app.hpp>

struct audio {};

#ifdef MISTAKE
void set_up(takt::app<>& app) {
#else
void set_up(takt::app<audio>& app) {
#endif
    app.on_tick("play", [](takt::service<audio>) {});
}
