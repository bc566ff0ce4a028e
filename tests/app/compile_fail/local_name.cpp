// error: a local's name cannot start with a digit
#include <takt/app/app.hpp>

void set_up(takt::app<>& app) {
#ifdef MISTAKE
    app.on_tick("waves", [](takt::local<int, "2">) {});
#else
    app.on_tick("waves", [](takt::local<int, "wave 2">) {});
#endif
}
