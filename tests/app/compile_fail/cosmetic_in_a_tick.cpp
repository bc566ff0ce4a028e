// error: parameter_is_for_frame_systems_only
#include <takt/app/app_ref.hpp>
#include <takt/app/cosmetic.hpp>

void peek(takt::cosmetic<takt::entities>) {}

void install(takt::app_ref app) {
#ifdef MISTAKE
    app.on_tick("peek", peek);
#else
    app.on_frame("peek", peek);
#endif
}
