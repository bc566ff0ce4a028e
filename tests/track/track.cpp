#include <takt/track/track.hpp>

#include <support/violation.hpp>

#include <limits>
#include <memory>
#include <thread>

namespace track_test {

using takt::direction;

struct gradient {
    double slope;
    void reverse() { slope = -slope; }
};
TAKT_DESCRIBE(gradient, slope);

struct limit {
    static constexpr bool per_direction = true;
    int speed;
};

struct station {
    static constexpr bool is_point = true;
    std::string name;
};

template <int N>
struct numbered {
    int value;
};

takt::track<double> sample() {
    takt::track<double> line;
    line.properties<gradient>().assign({{0, {1}}, {100, {2}}, {700, {3}}});
    line.properties<limit>().forward().assign({{0, {80}}, {400, {60}}});
    line.properties<limit>()[direction::backward].assign({{1000, {50}}, {300, {30}}});
    line.properties<station>().assign({{50, {"Low"}}, {800, {"High"}}});
    return line;
}

TEST(track, keeps_one_list_for_each_type_and_never_moves_it) {
    takt::track<double> line = sample();
    const auto* first = &line.properties<gradient>();
    [&]<int... N>(std::integer_sequence<int, N...>) {
        (line.properties<numbered<N>>().add(0, {N}), ...);
        EXPECT_TRUE(((line.properties<numbered<N>>().at(0)->value == N) && ...));
    }(std::make_integer_sequence<int, 7>{});
    EXPECT_EQ(first, &line.properties<gradient>());
}

TEST(track, finds_a_described_property_through_another_module_s_description) {
    takt::track<double> line = sample();
    const char other_module = 0;
    takt::type_info type = takt::type_of<gradient>();
    type.id.module = &other_module;
    takt::detail::property_type property = takt::detail::property_type_of<double, gradient>;
    property.type = &type;
    EXPECT_EQ(takt::detail::track_access::table(line).find(property), &line.properties<gradient>());
}

TEST(track, a_copy_has_its_own_lists) {
    const takt::track<double> line = sample();
    takt::track<double> copy = line;
    copy.properties<gradient>().clear();
    EXPECT_EQ(line.properties<gradient>().size(), 3U);
    EXPECT_EQ(copy.properties<station>().at(60)->name, "Low");
}

TEST(track, holds_properties_that_can_only_move) {
    struct owner {
        std::unique_ptr<int> value;
    };
    takt::track<int> line;
    line.properties<owner>().emplace(3, std::make_unique<int>(7));
    EXPECT_TRUE(support::violates("cannot be copied", [&] { return takt::track<int>(line); }));
    const takt::track<int> moved = std::move(line);
    EXPECT_EQ(*moved.properties<owner>().at(3)->value, 7);
}

TEST(track, a_const_track_is_read_from_many_threads) {
    const takt::track<double> line = sample();
    const auto read = [&] {
        EXPECT_EQ(line.properties<numbered<0>>().at(1), nullptr);
        EXPECT_EQ(line.properties<limit>().backward().at(200)->speed, 30);
    };
    std::thread other(read);
    read();
    other.join();
}

TEST(track, reversed_it_shows_going_forward_what_it_showed_going_backward) {
    const takt::track<double> line = sample();
    takt::track<double> turned = line;
    turned.reverse(0, 1000);
    for (int metres = 0; metres < 1000; metres += 50) {
        const double p = metres;
        EXPECT_EQ(turned.properties<gradient>().at(p)->slope,
                  -line.properties<gradient>().at(1000 - p, direction::backward)->slope);
        EXPECT_EQ(turned.properties<limit>().forward().at(p)->speed,
                  line.properties<limit>().backward().at(1000 - p)->speed);
    }
    EXPECT_EQ(turned.properties<station>().next(0).position, 200);
    EXPECT_EQ(turned.properties<station>().next(0).value->name, "High");

    turned.reverse(0, 1000);
    EXPECT_EQ(turned.properties<gradient>().next(100).position, 700);
    EXPECT_EQ(turned.properties<gradient>().at(700)->slope, 3);
    EXPECT_EQ(turned.properties<limit>().forward().at(400)->speed, 60);
}

TEST(track, reversing_does_not_overflow_whole_numbers) {
    takt::track<int> line;
    line.properties<station>().add(-2'000'000'000, {"Far"});
    line.reverse(-2'100'000'000, 2'100'000'000);
    EXPECT_EQ(line.properties<station>().positions()[0], 2'000'000'000);
}

TEST(track, refuses_a_reversal_that_would_lose_something_and_stays_as_it_was) {
    takt::track<double> line = sample();
    EXPECT_TRUE(support::violates("between the two ends", [&] { line.reverse(0, 900); }));
    EXPECT_TRUE(support::violates("'gradient' round: a shared list needs", [&] { line.reverse(-1, 1000); }));
    EXPECT_TRUE(support::violates("finite", [&] { line.reverse(0, std::numeric_limits<double>::infinity()); }));
    EXPECT_TRUE(support::violates("lower first", [&] { line.reverse(1000, 0); }));
    EXPECT_EQ(line.properties<gradient>().at(0)->slope, 1);
}

} // namespace track_test
