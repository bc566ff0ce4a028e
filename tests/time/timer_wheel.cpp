#include <takt/time/timer_wheel.hpp>

#include <support/violation.hpp>

#include <memory>
#include <stdexcept>
#include <string>

namespace timer_wheel_test {

using namespace std::chrono_literals;
using std::chrono::nanoseconds;
using takt::timer_id;
using takt::timer_wheel;

TEST(timer_wheel, fires_once_exactly_at_the_deadline) {
    for (const nanoseconds delay : {1ns, 63ns, 64ns, nanoseconds(16ms), nanoseconds(std::chrono::days(400))}) {
        timer_wheel timers;
        int fired = 0;
        const timer_id timer = timers.after(delay, [&] { ++fired; });
        timers.advance(delay - 1ns);
        EXPECT_EQ(fired, 0);
        EXPECT_EQ(timers.remaining(timer), 1ns);
        timers.advance(1ns);
        EXPECT_EQ(fired, 1);
        timers.advance(delay);
        EXPECT_EQ(fired, 1);
        EXPECT_EQ(timers.size(), 0U);
    }
}

TEST(timer_wheel, half_a_second_fires_twenty_times_in_a_ten_second_step) {
    timer_wheel timers;
    int fired = 0;
    timers.every(500ms, [&] { EXPECT_EQ(timers.now(), ++fired * 500ms); });
    timers.advance(10s);
    EXPECT_EQ(fired, 20);
}

TEST(timer_wheel, has_not_drifted_after_ten_million_ticks) {
#if defined(NDEBUG)
    constexpr std::int64_t ticks = 10'000'000;
#else
    constexpr std::int64_t ticks = 100'000; // an unoptimised build with sanitizers would take many seconds
#endif
    timer_wheel timers;
    std::int64_t tick = 0;
    std::int64_t fired = 0;
    std::int64_t off_beat = 0;
    timers.every(500ms, [&] { off_beat += tick != ++fired * 30 ? 1 : 0; });
    const nanoseconds lengths[] = {16'666'667ns, 16'666'666ns, 16'666'667ns};
    for (tick = 1; tick <= ticks; ++tick) timers.advance(lengths[tick % 3]);
    EXPECT_EQ(fired, ticks / 30);
    EXPECT_EQ(off_beat, 0);
}

TEST(timer_wheel, equal_deadlines_fire_in_creation_order) {
    timer_wheel timers;
    std::string order;
    const timer_id a = timers.after(1s, [&] { order += 'a'; });
    timers.every(1s, [&] { order += 'b'; });
    timers.after(2s, [&] { order += 'c'; });
    timers.advance(999ms);
    timers.pause(a);
    timers.advance(1s);
    timers.after(1ms, [&] { order += 'd'; });
    timers.resume(a);
    timers.advance(1ms);
    EXPECT_EQ(order, "babcd");
}

TEST(timer_wheel, a_stale_id_has_no_effect_on_the_timer_that_took_its_place) {
    timer_wheel timers;
    const timer_id old = timers.after(1s, [] {});
    EXPECT_TRUE(timers.cancel(old));
    const timer_id fresh = timers.after(1s, [] {});
    for (const timer_id stale : {old, timer_id{}}) {
        EXPECT_FALSE(timers.cancel(stale) || timers.pause(stale) || timers.resume(stale) || timers.restart(stale));
        EXPECT_FALSE(timers.remaining(stale));
    }
    EXPECT_EQ(timers.remaining(fresh), 1s);
}

TEST(timer_wheel, a_callback_outlives_its_own_cancellation) {
    timer_wheel timers;
    auto text = std::make_shared<std::string>("still here");
    const std::weak_ptr<std::string> watch = text;
    timers.every(1s, [&timers, held = std::move(text)](timer_id self) {
        timers.cancel(self);
        for (int i = 0; i < 200; ++i) timers.after(1h, [] {});
        EXPECT_EQ(*held, "still here");
    });
    timers.advance(5s);
    EXPECT_TRUE(watch.expired());
    EXPECT_EQ(timers.size(), 200U);
}

TEST(timer_wheel, a_timer_without_delay_that_restarts_itself_fires_once_per_advance) {
    timer_wheel timers;
    int fired = 0;
    timers.after(-1s, [&](timer_id self) {
        ++fired;
        timers.restart(self);
    });
    timers.advance(0s);
    timers.advance(1s);
    EXPECT_EQ(fired, 2);
    EXPECT_EQ(timers.idle_time(), 0s);
}

TEST(timer_wheel, restarting_often_never_revives_an_old_deadline) {
    timer_wheel timers;
    int fired = 0;
    for (int i = 0; i < 30000; ++i)
        timers.after(1h, [] {}); // enough that stale entries are not purged for their number
    const timer_id watchdog = timers.after(1s, [&] { ++fired; });
    timers.advance(500ms);
    for (int i = 0; i < 0x10000; ++i) timers.restart(watchdog);
    timers.advance(999ms);
    EXPECT_EQ(fired, 0);
    timers.advance(1s);
    EXPECT_EQ(fired, 1);
}

TEST(timer_wheel, the_next_advance_makes_up_what_an_exception_cut_short) {
    timer_wheel timers;
    std::string order;
    timers.after(1s, [] { throw std::runtime_error("from a timer"); });
    timers.after(1s, [&] { order += 'a'; });
    timers.after(2s, [&] { order += 'b'; });
    EXPECT_THROW(timers.advance(3s), std::runtime_error);
    EXPECT_EQ(timers.now(), 1s);
    timers.advance(0s);
    EXPECT_EQ(order, "ab");
    EXPECT_EQ(timers.now(), 3s);
    EXPECT_EQ(timers.size(), 0U);
}

TEST(timer_wheel, a_callback_may_destroy_the_wheel) {
    auto timers = std::make_unique<timer_wheel>();
    timers->every(1s, [&timers, held = std::make_unique<int>(7)] {
        timers.reset();
        EXPECT_EQ(*held, 7);
    });
    timers->after(1s, [] { ADD_FAILURE(); });
    timers->advance(5s);
    EXPECT_EQ(timers, nullptr);
}

TEST(timer_wheel, a_capture_may_cancel_timers_as_it_is_destroyed) {
    timer_wheel timers;
    const timer_id other = timers.after(1s, [] {});
    const auto cancel_other = [&](void* /*nothing*/) { EXPECT_TRUE(timers.cancel(other)); };
    timers.cancel(timers.after(1s, [guard = std::shared_ptr<void>(nullptr, cancel_other)] {}));
    EXPECT_EQ(timers.size(), 0U);
}

TEST(timer_wheel, sleeping_for_the_idle_time_reaches_the_deadline_in_a_few_steps) {
    timer_wheel timers;
    EXPECT_FALSE(timers.idle_time());
    timers.after(37h + 1ns, [] {});
    int sleeps = 0;
    for (; timers.idle_time(); ++sleeps) timers.advance(timers.idle_time().value_or(0s));
    EXPECT_EQ(timers.now(), 37h + 1ns);
    EXPECT_LE(sleeps, 8);
}

TEST(timer_wheel, the_longest_delay_never_fires) {
    timer_wheel timers;
    timers.advance(1s);
    timers.every(nanoseconds::max(), [] { ADD_FAILURE(); });
    timers.advance(nanoseconds::max());
    EXPECT_EQ(timers.size(), 1U);
}

TEST(timer_wheel, refuses_misuse) {
    timer_wheel timers;
    EXPECT_TRUE(support::violates("positive period", [&] { timers.every(0s, [] {}); }));
    EXPECT_TRUE(support::violates("not null", [&] { timers.after(1s, static_cast<void (*)()>(nullptr)); }));
    EXPECT_TRUE(support::violates("negative", [&] { timers.advance(-1ns); }));
    timers.after(1s, [&] { timers.advance(1s); });
    EXPECT_TRUE(support::violates("its own callbacks", [&] { timers.advance(1s); }));
}

} // namespace timer_wheel_test
