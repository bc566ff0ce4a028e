#include "../check.hpp"

#include <takt/takt.hpp>

#include <array>
#include <chrono>
#include <utility>

namespace time_names {
struct stepped {
    int value;
};
} // namespace time_names

template <>
struct takt::interpolator<time_names::stepped> {
    static time_names::stepped blend(time_names::stepped a, time_names::stepped b, float) {
        return {a.value + b.value};
    }
};

namespace time_names {

using namespace std::chrono_literals;

CASE(values_are_interpolated) {
    static_assert(takt::interpolable<stepped> && !takt::interpolable<bool> && takt::endless == -1);
    CHECK(takt::interpolate(2.0F, 4.0F, 0.25F) == 2.5F && takt::interpolate(0, 5, 0.5F) == 3);
    CHECK(takt::interpolate(stepped{1}, stepped{2}, 0.5F).value == 3 && takt::interpolate(0ms, 8ms, 0.5F) == 4ms);
    CHECK(takt::interpolate(std::array{0.0, 2.0}, std::array{2.0, 4.0}, 0.5F)[1] == 3);

    const takt::tween<float> fade{1, 5, 100ms, takt::ease::in_quad, true, 1, 10ms};
    CHECK(fade.start == 1 && fade.end == 5 && fade.duration == 100ms && fade.curve == takt::curve(takt::ease::in_quad));
    CHECK(fade.yoyo && fade.repeat == 1 && fade.delay == 10ms);
    CHECK(fade.at(60ms) == 2 && fade.at(1s) == 1 && fade.finish_time() == 210ms);

    const takt::keyframe<float, takt::ease> key{4, 100ms, takt::ease::in_quad};
    CHECK(key.value == 4 && key.duration == 100ms && key.curve == takt::ease::in_quad);
    const takt::keyframes<float, takt::ease> hop{0, {key, {2, 100ms}}, true, 2, 10ms};
    CHECK(hop.start == 0 && hop.keys.size() == 2 && hop.yoyo && hop.repeat == 2 && hop.delay == 10ms);
    CHECK(hop.at(60ms) == 1 && hop.at(160ms) == 3 && hop.finish_time() == 610ms);
    static_assert(std::is_same_v<takt::tween<float>::value_type, takt::keyframes<float>::value_type>);
}

CASE(a_timer_wheel_fires_in_order) {
    takt::timer_wheel timers;
    std::string fired;
    timers.advanced.connect([&](std::chrono::nanoseconds) { fired += '.'; });
    const takt::timer_id tick = timers.every(10ms, [&] { fired += 't'; });
    const takt::timer_id once = timers.after(15ms, [&](takt::timer_id self) { fired += self == tick ? '?' : 'o'; });
    CHECK(timers.size() == 2 && *timers.idle_time() <= 10ms && !(once == takt::timer_id()));
    timers.advance(24ms);
    CHECK(fired == "tot." && timers.now() == 24ms && !timers.remaining(once) && timers.remaining(tick) == 6ms);
    CHECK(timers.pause(tick) && timers.paused(tick) && timers.resume(tick));
    CHECK(timers.restart(tick) && timers.remaining(tick) == 10ms && timers.cancel(tick) && !timers.cancel(tick));
}

CASE(an_interpolation_timer_plays_on_a_wheel) {
    using timer = takt::interpolation_timer<float>;
    takt::timer_wheel timers;
    float shown = -1;
    int ends = 0;
    timer made{{.start = 0, .end = 8, .duration = 80ms}};
    made.value_changed.connect([&](const float& value, timer&) { shown = value; });
    made.finished.connect([&](timer&) { ++ends; });
    timer moved = std::move(made), fade;
    fade = std::move(moved);
    fade.start(timers);
    timers.advance(20ms);
    CHECK(shown == 2 && fade.running());
    fade.stop();
    CHECK(!fade.running() && ends == 0);
    fade.animation.end = 3;
    const takt::connection run = std::move(fade).start_detached(timers);
    timers.advance(1s);
    CHECK(shown == 3 && ends == 1 && !run.connected());
}

struct own_source final : takt::time_source {
    std::chrono::nanoseconds now() override { return slept; }
    void sleep_for(std::chrono::nanoseconds span) override { slept += span; }
    std::chrono::nanoseconds slept{};
};

CASE(clocks_tell_the_time) {
    takt::manual_clock manual;
    manual.advance(1s);
    manual.sleep_for(2s);
    takt::real_clock real;
    const std::chrono::nanoseconds before = real.now();
    real.sleep_for(1us);
    CHECK(manual.now() == 3s && real.now() >= before);
    own_source own, copy = own;
    takt::time_source& source = own;
    source.sleep_for(1s);
    copy = own;
    CHECK(source.now() == 1s && copy.slept == 1s && !source.take_quit());
    CHECK(takt::clock().rate() == 60);
}

CASE(a_pacer_owes_ticks_and_frames) {
    takt::pacer pacer(50);
    pacer.set_tick_rate(100);
    pacer.set_frame_cap(50);
    pacer.set_time_scale(2);
    pacer.set_max_catch_up(100ms);
    CHECK(pacer.frame_cap() == 50 && pacer.time_scale() == 2 && pacer.max_catch_up() == 100ms);
    const auto ticks_at = [&](std::chrono::nanoseconds now) {
        pacer.update(now);
        int ticks = 0;
        while (pacer.take_tick()) ++ticks;
        return ticks;
    };
    CHECK(ticks_at(0ms) == 0 && pacer.take_frame());
    CHECK(ticks_at(22'500us) == 4 && pacer.take_frame() == 22'500us && pacer.alpha() == 0.5F);
    CHECK(pacer.idle_time(22'500us) == 2'500us);
    CHECK(ticks_at(10s) < 30 && pacer.dropped() > 9s);
    pacer.pause();
    CHECK(pacer.paused() && ticks_at(11s) == 0);
    pacer.single_step(2);
    CHECK(ticks_at(12s) == 2);
    pacer.resume();
    pacer.forget_time();
    CHECK(!pacer.paused() && ticks_at(13s) == 0);
}

} // namespace time_names
