#include <takt/track/track.hpp>

#include <support/violation.hpp>

#include <chrono>
#include <cmath>
#include <limits>

namespace list_test {

using namespace std::chrono_literals;
using takt::direction;

struct limit {
    int speed;
};
using list = takt::property_list<double, limit>;

int speed(const limit* found) { return found != nullptr ? found->speed : -1; }

list three(direction order = direction::forward) {
    list limits(order);
    limits.assign({{200, {40}}, {100, {80}}, {300, {120}}});
    return limits;
}

TEST(property_list, an_entry_is_in_force_from_its_position_to_the_next) {
    const list limits = three();
    EXPECT_EQ(speed(limits.at(99.9)), -1);
    EXPECT_EQ(speed(limits.at(100)), 80);
    EXPECT_EQ(speed(limits.at(199.9)), 80);
    EXPECT_EQ(speed(limits.at(200)), 40);
    EXPECT_EQ(speed(limits.at(1e9)), 120);
}

TEST(property_list, a_backward_entry_is_in_force_at_and_below_its_position) {
    const list limits = three(direction::backward);
    EXPECT_EQ(speed(limits.at(300.1)), -1);
    EXPECT_EQ(speed(limits.at(300)), 120);
    EXPECT_EQ(speed(limits.at(250)), 120);
    EXPECT_EQ(speed(limits.at(200)), 40);
    EXPECT_EQ(speed(limits.at(-5)), 80);
    EXPECT_EQ(limits.next(200).position, 100);
    EXPECT_EQ(limits.previous(200).position, 300);
}

TEST(property_list, on_a_boundary_a_traveller_gets_the_stretch_being_entered) {
    const list limits = three();
    EXPECT_EQ(speed(limits.at(200, direction::forward)), 40);
    EXPECT_EQ(speed(limits.at(200, direction::backward)), 80);
    EXPECT_EQ(speed(limits.at(250, direction::backward)), 40);
    EXPECT_EQ(speed(limits.at(100, direction::backward)), -1);
}

TEST(property_list, of_equal_positions_the_last_added_is_in_force) {
    for (const direction order : {direction::forward, direction::backward}) {
        list limits = three(order);
        limits.emplace(200, 5);
        limits.add(200, {60});
        EXPECT_EQ(speed(limits.at(200)), 60);
        EXPECT_EQ(limits.minimum(100, 300, &limit::speed), 60);
        EXPECT_EQ(limits.replace(200, {70}).speed, 70);
        EXPECT_EQ(limits.size(), 3U);
    }
}

TEST(property_list, assignment_takes_the_entries_and_keeps_the_order) {
    list ahead = three();
    ahead.add(200, {50});
    list back(direction::backward);
    back = ahead;
    EXPECT_EQ(speed(back.at(250)), 120);
    EXPECT_EQ(speed(back.at(150)), 50);
    EXPECT_EQ(speed(back.at(50)), 80);
    back = {};
    EXPECT_TRUE(back.empty());
    EXPECT_EQ(back.order(), direction::backward);
}

TEST(property_list, a_limit_holds_until_the_rear_has_left_it) {
    const list limits = three();
    EXPECT_EQ(limits.minimum(150, 199, &limit::speed), 80);
    EXPECT_EQ(limits.minimum(150, 200, &limit::speed), 40);
    EXPECT_EQ(limits.minimum(299, 400, &limit::speed), 40);
    EXPECT_EQ(limits.minimum(300, 400, &limit::speed), 120);
    EXPECT_EQ(limits.minimum(400, 300, &limit::speed), 40);
    EXPECT_EQ(limits.minimum(200, 150, &limit::speed), 80);
    EXPECT_EQ(limits.minimum(0, 50, &limit::speed), std::nullopt);
}

TEST(property_list, interpolates_between_entries_and_holds_beyond_them) {
    for (const direction order : {direction::forward, direction::backward}) {
        const list limits = three(order);
        EXPECT_EQ(limits.interpolate(0, &limit::speed), 80);
        EXPECT_EQ(limits.interpolate(126, &limit::speed), 70);
        EXPECT_EQ(limits.interpolate(200, &limit::speed), 40);
        EXPECT_EQ(limits.interpolate(999, &limit::speed), 120);
    }
    EXPECT_EQ(list().interpolate(0, &limit::speed), std::nullopt);
}

TEST(property_list, a_timeline_interpolates_without_truncating) {
    struct cue {
        float light;
        std::chrono::milliseconds echo;
        std::uint8_t volume;
    };
    takt::property_list<std::chrono::milliseconds, cue> cues;
    cues.assign({{1s, {0, 100ms, 200}}, {5s, {1, 0ms, 0}}, {5s, {9, 0ms, 0}}});
    EXPECT_EQ(cues.interpolate(2s, &cue::light), 0.25F);
    EXPECT_EQ(cues.interpolate(2s, &cue::echo), 75ms);
    EXPECT_EQ(cues.interpolate(2s, &cue::volume), 150);
    EXPECT_EQ(cues.interpolate(5s, &cue::light), 9.0F);
}

TEST(property_list, interpolates_over_the_whole_range_of_an_integer) {
    takt::property_list<std::int64_t, limit> limits;
    limits.assign({{INT64_MIN, {INT32_MIN}}, {INT64_MAX, {INT32_MAX - 1}}});
    EXPECT_EQ(limits.interpolate(0, &limit::speed), -1);
}

TEST(property_list, refuses_nan_and_stays_as_it_was) {
    const double nan = std::numeric_limits<double>::quiet_NaN();
    list limits = three();
    takt::track_cursor<double> cursor;
    EXPECT_TRUE(support::violates("NaN", [&] { limits.add(nan, {1}); }));
    EXPECT_TRUE(support::violates("NaN", [&] { limits.assign({{1, {1}}, {nan, {2}}}); }));
    EXPECT_TRUE(support::violates("NaN", [&] { limits.erase(0, nan); }));
    EXPECT_TRUE(support::violates("NaN", [&] { (void)limits.at(nan); }));
    EXPECT_TRUE(support::violates("NaN", [&] { limits.follow(cursor, nan); }));
    EXPECT_TRUE(support::violates("NaN", [&] { takt::for_each_interval(0, nan, [](auto...) {}, limits); }));
    EXPECT_EQ(limits.size(), 3U);
    EXPECT_EQ(cursor.position, 0);
}

} // namespace list_test
