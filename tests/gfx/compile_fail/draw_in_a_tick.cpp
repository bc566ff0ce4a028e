// error: parameter_is_for_frame_systems_only|add this system with on_frame
#include <takt/app/app.hpp>
#include <takt/gfx/draw_list.hpp>
#include <takt/gfx/recording_renderer.hpp>

void draw(takt::draw_list list) { list.fill({0, 0, 1, 1}); }

void add(takt::app<takt::recording_renderer>& app) {
#ifdef MISTAKE
    app.on_tick("draw", draw);
#else
    app.on_frame("draw", draw);
#endif
}
