// error: not_a_system_parameter.*position
#include <takt/app/app.hpp>

struct position {
    float x;
};

void set_up(takt::app<>& app) {
#ifdef MISTAKE
    app.on_tick("move", [](position&) {});
#else
    app.on_tick("move", [](takt::query<position>) {});
#endif
}
