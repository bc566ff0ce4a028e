#include <takt/time/keyframes.hpp>
#include <takt/time/tween.hpp>

#include <takt/base/type_of.hpp>

#include <gtest/gtest.h>

#include <array>
#include <cstdint>
#include <limits>
#include <string>
#include <vector>

namespace time_tween_test {

using namespace std::chrono_literals;
using std::chrono::nanoseconds;
using takt::ease;
using takt::interpolate;
using takt::tween;

struct look {
    float alpha = 0;
    std::uint8_t rgb[3] = {};
    std::array<int, 2> size{};
    std::chrono::milliseconds blink{};
    bool visible = false;
    std::string name;
};
TAKT_DESCRIBE(look, alpha, rgb, size, blink, visible, name);

struct heading {
    float degrees;
};
TAKT_DESCRIBE(heading, degrees);

} // namespace time_tween_test

template <>
struct takt::interpolator<time_tween_test::heading> {
    static time_tween_test::heading blend(time_tween_test::heading a, time_tween_test::heading b, float weight) {
        const float turn = b.degrees - a.degrees;
        return {a.degrees + (turn > 180 ? turn - 360 : turn) * weight};
    }
};

namespace time_tween_test {

static_assert(std::is_trivially_copyable_v<tween<float>> && std::is_aggregate_v<takt::keyframes<float>>);
static_assert(!takt::interpolable<std::string> && !takt::interpolable<bool> && !takt::interpolable<ease>);

template <class Animation>
std::vector<int> every_quarter_second(const Animation& animation, int count) {
    std::vector<int> values;
    for (int i = 0; i < count; ++i) values.push_back(animation.at(i * 250ms)); // NOLINT(performance-*)
    return values;
}

TEST(interpolate, integers_round_and_stop_at_their_limits) {
    EXPECT_EQ(interpolate(0, 10, 0.26F), 3);
    EXPECT_EQ(interpolate(0, -10, 0.26F), -3);
    EXPECT_EQ(interpolate(-1, 2, 0.5F), 1);
    EXPECT_EQ(interpolate(10U, 0U, 0.24F), 8U);
    EXPECT_EQ(interpolate<std::uint8_t>(10, 250, 1.2F), 255);
    EXPECT_EQ(interpolate<std::uint8_t>(10, 250, -0.2F), 0);
    EXPECT_EQ(interpolate<std::int8_t>(100, -100, 1.5F), -128);
    EXPECT_EQ(interpolate(3, 9, std::numeric_limits<float>::quiet_NaN()), 3);
    EXPECT_EQ(interpolate<std::int64_t>(INT64_MIN, INT64_MAX, 0.5F), 0);
    EXPECT_EQ(interpolate<std::int64_t>(INT64_MAX - 10, INT64_MAX, 0.3F), INT64_MAX - 7);
    EXPECT_EQ(interpolate<std::uint64_t>(1, UINT64_MAX, 2.F), UINT64_MAX);
}

TEST(interpolate, a_described_struct_is_mixed_field_by_field) {
    const look dim{0, {0, 100, 200}, {0, 10}, 100ms, false, "dim"};
    const look lit{1, {200, 100, 0}, {10, 30}, 300ms, true, "lit"};
    const look half = interpolate(dim, lit, 0.5F);
    EXPECT_EQ(half.alpha, 0.5F);
    EXPECT_EQ(half.rgb[0], 100);
    EXPECT_EQ(half.rgb[2], 100);
    EXPECT_EQ(half.size, (std::array{5, 20}));
    EXPECT_EQ(half.blink, 200ms);
    EXPECT_FALSE(half.visible);
    EXPECT_EQ(half.name, "dim");
    EXPECT_EQ(interpolate(dim, lit, 1).name, "lit");
}

TEST(interpolate, an_interpolator_overrides_the_default) {
    EXPECT_EQ(interpolate(heading{10}, heading{350}, 0.25F).degrees, 5);
}

TEST(tween, endpoints_are_exact_for_every_curve) {
    ASSERT_NE(1e8F + (0.1F - 1e8F), 0.1F);
    for (const auto& [name, value] : takt::type_of<ease>().enumerators) {
        const tween<float> fall{1e8F, 0.1F, 700ms, static_cast<ease>(value), false, 0, 100ms};
        for (const nanoseconds time : {nanoseconds::min(), 0ns, nanoseconds(100ms)}) EXPECT_EQ(fall.at(time), 1e8F);
        for (const nanoseconds time : {nanoseconds(800ms), nanoseconds::max()}) EXPECT_EQ(fall.at(time), 0.1F) << name;
    }
    const tween<float> stairs{1e8F, 0.1F, 1s, takt::curve::steps(2, takt::jump::start)};
    EXPECT_EQ(stairs.at(0s), 1e8F);
    EXPECT_EQ(stairs.at(600ms), 0.1F);
}

TEST(tween, waits_then_repeats) {
    const tween<int> twice{.start = 0, .end = 100, .duration = 1s, .repeat = 1, .delay = 500ms};
    EXPECT_EQ(every_quarter_second(twice, 12), (std::vector{0, 0, 0, 25, 50, 75, 0, 25, 50, 75, 100, 100}));
    EXPECT_EQ(twice.finish_time(), 2500ms);
}

TEST(tween, yoyo_runs_every_second_play_backwards) {
    tween<int> swing{.start = 0, .end = 16, .duration = 1s, .curve = ease::in_quad, .yoyo = true, .repeat = 1};
    EXPECT_EQ(every_quarter_second(swing, 10), (std::vector{0, 1, 4, 9, 16, 9, 4, 1, 0, 0}));
    swing.repeat = 2;
    EXPECT_EQ(swing.at(1h), 16);
}

TEST(tween, an_endless_one_has_not_drifted_after_a_century) {
    const tween<float> pulse{0, 1, 300ms, ease::in_out_sine, true, takt::endless};
    EXPECT_EQ(pulse.at(std::chrono::days(36500) + 123ms), pulse.at(123ms));
    EXPECT_EQ(pulse.finish_time(), nanoseconds::max());
}

TEST(tween, zero_duration_finishes_when_the_delay_is_over) {
    for (const std::int32_t repeat : {0, 3, takt::endless}) {
        const tween<int> flip{.start = 1, .end = 2, .repeat = repeat, .delay = 1s};
        EXPECT_EQ(flip.at(1s - 1ns), 1);
        EXPECT_EQ(flip.at(1s), 2);
        EXPECT_EQ(flip.finish_time(), 1s);
    }
}

TEST(tween, a_negative_delay_starts_part_of_the_way_in) {
    EXPECT_EQ((tween<int>{.start = 0, .end = 100, .duration = 1s, .delay = -300ms}.at(0s)), 30);
}

TEST(tween, extreme_settings_do_not_overflow) {
    const nanoseconds times[] = {nanoseconds::min(), -1ns, 0ns, 1ns, nanoseconds::max()};
    for (const nanoseconds duration : times) {
        for (const nanoseconds delay : times) {
            for (const std::int32_t repeat : {INT32_MIN, 0, INT32_MAX}) {
                const tween<int> odd{0, 9, duration, {}, true, repeat, delay};
                EXPECT_GE(odd.finish_time(), delay);
                for (const nanoseconds time : times) EXPECT_TRUE(odd.at(time) >= 0 && odd.at(time) <= 9);
            }
        }
    }
}

TEST(tween, takes_the_users_own_curve) {
    const tween<float, float (*)(float)> arch{0, 8, 1s, [](float t) { return 4 * t * (1 - t); }};
    EXPECT_EQ(arch.at(250ms), 6);
}

TEST(tween, is_fully_described) {
    EXPECT_EQ(takt::type_of<tween<float>>().stable_name(), "takt.tween<f32,takt.curve>");
    EXPECT_EQ(takt::detail::undescribed_part(takt::type_of<takt::keyframes<look>>()), "");
}

TEST(keyframes, pass_through_each_key_with_its_own_curve) {
    const takt::keyframes<int> path{.start = 0, .keys = {{16, 1s, ease::in_quad}, {16, 500ms}, {100, 0s}, {50, 500ms}}};
    EXPECT_EQ(every_quarter_second(path, 10), (std::vector{0, 1, 4, 9, 16, 16, 100, 75, 50, 50}));
    EXPECT_EQ(path.finish_time(), 2s);
}

TEST(keyframes, repeat_and_yoyo_as_a_whole) {
    const takt::keyframes<int> path{0, {{10, 250ms}, {30, 500ms}}, true, 1, 250ms};
    EXPECT_EQ(every_quarter_second(path, 9), (std::vector{0, 0, 10, 20, 30, 20, 10, 0, 0}));
}

TEST(keyframes, without_keys_stay_at_the_start) {
    const takt::keyframes<int> still{.start = 7};
    EXPECT_EQ(still.at(1s), 7);
    EXPECT_EQ(still.finish_time(), 0s);
}

} // namespace time_tween_test
