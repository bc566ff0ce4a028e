#include <takt/time/timer_wheel.hpp>

#include <gtest/gtest.h>

#include <algorithm>
#include <random>
#include <vector>

namespace timer_model_test {

using std::chrono::nanoseconds;

/// Does random things to a wheel, inside callbacks too, and checks each firing against a plain list.
class trial {
public:
    explicit trial(unsigned seed) : random_(seed), unit_(std::int64_t{1} << (seed * 5 % 40)) {}

    int run() {
        for (int round = 0; round < 150 && !testing::Test::HasFailure(); ++round) {
            for (std::int64_t i = below(round % 50 == 0 ? 200 : 6); i > 0; --i) act();
            goal_ = now_ + below(60) * unit_ + below(2);
            wheel_.advance(nanoseconds(goal_ - now_));
            now_ = goal_;
            EXPECT_EQ(earliest(), nullptr);
            std::size_t alive = 0;
            for (timer& each : timers_) {
                each.held = false;
                alive += each.state != phase::gone ? 1 : 0;
                if (each.state != phase::counting) continue;
                EXPECT_LE(wheel_.idle_time().value_or(nanoseconds::max()).count(), each.time - now_);
            }
            EXPECT_EQ(wheel_.size(), alive);
        }
        return firings_;
    }

private:
    enum class phase : std::uint8_t { counting, paused, spent, gone };
    struct timer {
        takt::timer_id id;
        std::int64_t interval;
        bool repeats;
        phase state = phase::counting;
        std::int64_t time = 0;
        bool held = false;
    };

    std::int64_t below(std::int64_t limit) { return static_cast<std::int64_t>(random_()) % limit; }

    void count_down(timer& which, std::int64_t delay) const {
        which.held = firing_ && delay == 0;
        which.time = which.held ? goal_ : now_ + delay;
        which.state = phase::counting;
    }

    void create() {
        const bool repeats = below(8) == 0;
        const std::int64_t interval = (below(below(3) == 0 ? 4 : 900) + (repeats ? 20 : 0)) * unit_ + below(4) / 3;
        const auto callback = [this, index = timers_.size()](takt::timer_id id) { fired(index, id); };
        timers_.push_back(
            {repeats ? wheel_.every(nanoseconds(interval), callback) : wheel_.after(nanoseconds(interval), callback),
             interval, repeats});
        count_down(timers_.back(), interval);
    }

    void act() {
        if (timers_.empty() || below(3) == 0) return create();
        act_on(timers_[random_() % timers_.size()]);
    }

    void act_on(timer& which) {
        switch (below(4)) {
        case 0:
            EXPECT_EQ(wheel_.cancel(which.id), which.state != phase::gone);
            which.state = phase::gone;
            break;
        case 1:
            EXPECT_EQ(wheel_.pause(which.id), which.state == phase::counting);
            if (which.state != phase::counting) break;
            which.state = phase::paused;
            which.time -= now_;
            EXPECT_EQ(wheel_.remaining(which.id), nanoseconds(which.time));
            break;
        case 2:
            EXPECT_EQ(wheel_.resume(which.id), which.state == phase::paused);
            if (which.state == phase::paused) count_down(which, which.time);
            break;
        default:
            EXPECT_EQ(wheel_.restart(which.id), which.state != phase::gone);
            if (which.state != phase::gone) count_down(which, which.interval);
        }
    }

    timer* earliest() {
        timer* best = nullptr;
        for (timer& each : timers_)
            if (each.state == phase::counting && !each.held && each.time <= goal_ && (!best || each.time < best->time))
                best = &each;
        return best;
    }

    void fired(std::size_t index, takt::timer_id id) {
        ++firings_;
        timer& self = timers_[index];
        ASSERT_EQ(earliest(), &self);
        ASSERT_EQ(id, self.id);
        now_ = self.time;
        ASSERT_EQ(wheel_.now().count(), now_);
        firing_ = true;
        self.state = phase::spent;
        if (self.repeats) count_down(self, self.interval);
        if (below(5) == 0) act_on(self);
        for (std::int64_t i = below(4); i > 0; --i) act();
        if (timers_[index].state == phase::spent) timers_[index].state = phase::gone;
        firing_ = false;
    }

    std::mt19937 random_;
    std::int64_t unit_;
    takt::timer_wheel wheel_;
    std::vector<timer> timers_;
    std::int64_t now_ = 0;
    std::int64_t goal_ = 0;
    int firings_ = 0;
    bool firing_ = false;
};

TEST(timer_wheel, agrees_with_a_plain_list_under_random_operations) {
    for (unsigned seed = 0; seed < 16; ++seed) EXPECT_GT(trial{seed}.run(), 100) << "seed " << seed;
}

TEST(timer_wheel, keeps_the_survivors_in_order_when_most_are_cancelled) {
    takt::timer_wheel wheel;
    std::vector<takt::timer_id> ids(5000);
    std::vector<std::size_t> fired;
    for (std::size_t i = 0; i < ids.size(); ++i)
        ids[i] = wheel.after(std::chrono::seconds(i / 700), [&fired, i] { fired.push_back(i); });
    std::vector<std::size_t> kept;
    for (std::size_t i = 0; i < ids.size(); ++i) {
        if (i % 17 == 3)
            kept.push_back(i);
        else
            wheel.cancel(ids[i]);
    }
    wheel.advance(std::chrono::minutes(1));
    EXPECT_EQ(fired, kept);
}

// From a few timers in a bucket to thousands, and from deadlines that all differ to many that are equal.
TEST(timer_wheel, crowds_of_any_density_fire_in_order_and_in_their_own_step) {
    std::mt19937_64 random{7};
    for (const std::int64_t distinct : {40, 1'000, 1'000'000'000})
        for (const std::size_t count : {511U, 512U, 513U, 9'000U}) {
            takt::timer_wheel wheel;
            std::vector<std::pair<nanoseconds, std::size_t>> expected;
            std::vector<std::pair<nanoseconds, std::size_t>> fired;
            const nanoseconds origin{std::int64_t{1} << 30};
            for (std::size_t i = 0; i < count; ++i) {
                const auto place = static_cast<std::int64_t>(random() >> 1U) % distinct;
                expected.emplace_back(origin + nanoseconds(place * (1'000'000'000 / distinct)), i);
                wheel.after(expected.back().first, [&, i] { fired.emplace_back(wheel.now(), i); });
            }
            std::sort(expected.begin(), expected.end());
            while (wheel.size() != 0) {
                wheel.advance(std::chrono::milliseconds(7));
                ASSERT_TRUE(fired.empty() || fired.back().first <= wheel.now());
                ASSERT_TRUE(fired.size() == count || expected[fired.size()].first > wheel.now());
            }
            EXPECT_TRUE(fired == expected) << count << " timers at " << distinct << " deadlines";
        }
}

} // namespace timer_model_test
