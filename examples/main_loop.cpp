// A host with its own loop pumps an app, and pauses, steps and slows it as a debugger's buttons would.
#include <takt/app/app.hpp>

#include <cstdio>

using namespace std::chrono_literals;

int main() {
    takt::app app{takt::options{.tick_rate = 100}};
    int frames = 0;
    app.on_frame("count", [&frames] { ++frames; });
    app.loop().set_frame_cap(50);

    takt::manual_clock time; // a real host calls app.pump(), and sets a timer of its own for the time that it gives
    const auto host_for_a_second = [&](const char* what) {
        const auto end = time.now() + 1s;
        while (const auto idle = app.pump(time)) {
            if (time.now() >= end) break;
            time.sleep_for(*idle);
        }
        std::printf("%-12s %3d ticks, %3d frames\n", what, static_cast<int>(app.clock().tick()), frames);
    };

    host_for_a_second("running");
    app.loop().pause();
    host_for_a_second("paused");
    app.loop().single_step(3);
    host_for_a_second("three steps");
    app.loop().resume();
    app.loop().set_time_scale(0.25);
    host_for_a_second("slow motion");
}
