// One-shot and repeating timers on a wheel, and a fade that is fired and forgotten.
#include <takt/time/interpolation_timer.hpp>
#include <takt/time/timer_wheel.hpp>

#include <cstdio>

using namespace std::chrono_literals;

struct lamp : takt::trackable {
    void set_brightness(int percent) {
        brightness = percent;
        std::printf("  brightness %d%%\n", brightness);
    }
    int brightness = 100;
};

int main() {
    takt::timer_wheel timers;
    lamp porch;

    const takt::timer_id blink =
        timers.every(400ms, [&] { std::printf("  blink at %d ms\n", static_cast<int>(timers.now() / 1ms)); });

    timers.after(1s, [&] {
        timers.cancel(blink);
        takt::interpolation_timer<int> fade{{.start = 100, .end = 0, .duration = 1s, .curve = takt::ease::in_quad}};
        fade.value_changed.connect<&lamp::set_brightness>(porch);
        fade.finished.connect([] { std::puts("  dark"); });
        std::move(fade).start_detached(timers);
    });

    for (int frame = 1; frame <= 3; ++frame) {
        std::printf("frame %d\n", frame);
        timers.advance(800ms);
    }
}
