#include <takt/time/interpolation_timer.hpp>
#include <takt/time/keyframes.hpp>

#include <gtest/gtest.h>

#include <memory>
#include <vector>

namespace interpolation_timer_test {

using namespace std::chrono_literals;
using counter = takt::interpolation_timer<int>;

constexpr takt::tween<int> to_four{.start = 0, .end = 4, .duration = 4s};

struct display : takt::trackable {
    void show(int value) { shown.push_back(value); }
    std::vector<int> shown;
};

struct interpolation_timer : testing::Test {
    void pass_seconds(int count) {
        for (int i = 0; i < count; ++i) timers.advance(1s);
    }
    takt::timer_wheel timers;
    display screen;
    int finishes = 0;
};

TEST_F(interpolation_timer, gives_each_value_then_finishes_once) {
    counter count{to_four};
    count.value_changed.connect<&display::show>(screen);
    count.finished.connect([&](counter& which) {
        EXPECT_EQ(&which, &count);
        EXPECT_FALSE(which.running());
        screen.show(-1);
    });
    pass_seconds(3);
    count.start(timers);
    EXPECT_TRUE(count.running());
    pass_seconds(9);
    EXPECT_EQ(screen.shown, (std::vector{1, 2, 3, 4, -1}));
}

TEST_F(interpolation_timer, zero_duration_finishes_once) {
    counter flip{{.start = 1, .end = 2, .repeat = takt::endless}};
    flip.value_changed.connect<&display::show>(screen);
    flip.finished.connect([&] { ++finishes; });
    flip.start(timers);
    timers.advance(0s);
    pass_seconds(2);
    EXPECT_EQ(screen.shown, std::vector{2});
    EXPECT_EQ(finishes, 1);
}

TEST_F(interpolation_timer, stepping_equals_seeking_to_the_bit) {
    takt::interpolation_timer<float> wave{{0.1F, 7.3F, 730ms, takt::ease::out_elastic, true, 9, 50ms}};
    int steps = 0;
    wave.value_changed.connect([&](float value) { EXPECT_EQ(value, wave.animation.at(++steps * 16'666'667ns)); });
    wave.start(timers);
    while (wave.running()) timers.advance(16'666'667ns);
    EXPECT_EQ(steps, 441);
}

TEST_F(interpolation_timer, started_by_a_timer_it_counts_from_that_deadline) {
    takt::interpolation_timer<int, takt::keyframes<int>> path{{.start = 0, .keys = {{10, 1s}, {20, 1s}}}};
    path.value_changed.connect<&display::show>(screen);
    timers.after(500ms, [&] { path.start(timers); });
    timers.advance(2s);
    EXPECT_EQ(screen.shown, std::vector{15});
}

TEST_F(interpolation_timer, its_own_slot_may_stop_or_destroy_it) {
    for (const int at : {2, 4}) {
        for (const bool destroy : {false, true}) {
            auto count = std::make_unique<counter>(to_four);
            count->value_changed.connect<&display::show>(screen);
            count->value_changed.connect([&](int value) {
                if (value == at) destroy ? count.reset() : count->stop();
            });
            count->finished.connect([&] { ++finishes; });
            count->start(timers);
            pass_seconds(6);
            EXPECT_EQ(screen.shown.back(), at);
        }
    }
    EXPECT_EQ(finishes, 0);
    auto count = std::make_unique<counter>(to_four);
    count->finished.connect([&] { count.reset(); });
    count->start(timers);
    pass_seconds(6);
    EXPECT_EQ(count, nullptr);
}

TEST_F(interpolation_timer, a_detached_one_lives_as_long_as_it_is_restarted) {
    const auto token = std::make_shared<int>();
    {
        counter count{to_four};
        count.value_changed.connect<&display::show>(screen);
        count.finished.connect([this, token](counter& self) {
            self.animation = {.start = 4, .end = 0, .duration = 2s};
            if (++finishes == 1) self.start(timers);
        });
        std::move(count).start_detached(timers);
    }
    pass_seconds(5);
    EXPECT_EQ(token.use_count(), 2);
    pass_seconds(5);
    EXPECT_EQ(screen.shown, (std::vector{1, 2, 3, 4, 2, 0}));
    EXPECT_EQ(token.use_count(), 1);
}

TEST_F(interpolation_timer, a_detached_one_ends_by_its_connection_or_with_the_wheel) {
    const auto token = std::make_shared<int>();
    const auto launch = [&](takt::timer_wheel& wheel) {
        counter count{to_four};
        count.finished.connect([token] { ADD_FAILURE(); });
        return std::move(count).start_detached(wheel);
    };
    launch(timers).disconnect();
    {
        takt::timer_wheel brief;
        launch(brief);
        EXPECT_EQ(token.use_count(), 2);
    }
    pass_seconds(5);
    EXPECT_EQ(token.use_count(), 1);
}

TEST_F(interpolation_timer, an_endless_detached_one_ends_when_its_receiver_has_died) {
    auto brief = std::make_unique<display>();
    counter count{{.end = 4, .duration = 4s, .repeat = takt::endless}};
    count.value_changed.connect<&display::show>(*brief);
    const takt::connection run = std::move(count).start_detached(timers);
    pass_seconds(9);
    EXPECT_TRUE(run.connected());
    brief.reset();
    pass_seconds(1);
    EXPECT_FALSE(run.connected());
}

TEST_F(interpolation_timer, stops_calling_a_tracked_receiver_that_died) {
    auto brief = std::make_unique<display>();
    counter count{to_four};
    count.value_changed.connect<&display::show>(*brief);
    count.finished.connect([&] { ++finishes; });
    count.start(timers);
    pass_seconds(1);
    EXPECT_EQ(brief->shown, std::vector{1});
    brief.reset();
    EXPECT_TRUE(count.value_changed.empty());
    pass_seconds(3);
    EXPECT_EQ(finishes, 1);
}

TEST_F(interpolation_timer, keeps_running_when_moved_and_may_outlive_its_wheel) {
    std::vector<counter> many(1);
    {
        takt::timer_wheel brief;
        many[0].animation = to_four;
        many[0].value_changed.connect<&display::show>(screen);
        many[0].start(brief);
        many.resize(100);
        brief.advance(3s);
    }
    EXPECT_EQ(screen.shown, std::vector{3});
    EXPECT_FALSE(many[0].running());
}

} // namespace interpolation_timer_test
