// error: frame_system_cannot_write_state.*position
#include <takt/app/app.hpp>

struct position {
    float x;
};

void set_up(takt::app<>& app) {
#ifdef MISTAKE
    app.on_frame("draw", [](takt::query<position>) {});
#else
    app.on_frame("draw", [](takt::query<const position>) {});
#endif
}
