#include <takt/app/app.hpp>
#include <takt/ecs/commands.hpp>
#include <takt/state/hash.hpp>
#include <takt/systems/timers.hpp>
#include <takt/systems/tweens.hpp>

#include <gtest/gtest.h>

#include <vector>

namespace rewind_test {

using namespace std::chrono_literals;

struct height {
    float metres = 0;
};
TAKT_DESCRIBE(height, metres);
struct rest {};
TAKT_DESCRIBE(rest);

// Each entity rests, hops when its timer fires, and rests again when it has landed.
void hop(takt::event_reader<takt::timer_fired<rest>> rested, takt::commands commands) {
    int order = 0;
    for (const auto& event : rested)
        commands.add(event.entity, takt::tween<height>{.end = {static_cast<float>(++order)},
                                                       .duration = 70ms + order % 7 * 9ms,
                                                       .curve = takt::ease::out_sine,
                                                       .yoyo = true,
                                                       .repeat = order % 2});
}

void land(takt::event_reader<takt::tween_finished<height>> landed, takt::commands commands) {
    int order = 0;
    for (const auto& event : landed) commands.add(event.entity, takt::timer<rest>{.period = ++order % 11 * 13ms});
}

std::vector<std::uint64_t> hashes_of(takt::app<>& app, int ticks) {
    std::vector<std::uint64_t> hashes(static_cast<std::size_t>(ticks));
    for (std::uint64_t& hash : hashes) {
        app.step();
        hash = takt::hash(app);
    }
    return hashes;
}

TEST(rewind, timers_and_tweens_replay_to_the_bit_at_any_thread_count) {
    std::vector<std::uint64_t> expected;
    for (const unsigned threads : {1U, 2U, 5U}) {
        takt::app app{takt::options{.threads = threads}};
        app.on_tick("hop", hop); // before its writer, so that unread events are part of each snapshot
        app.install(takt::timer_systems<rest>{});
        app.install(takt::tween_systems<height>{});
        app.on_tick("land", land);
        for (int i = 0; i < 1500; ++i) app.world().spawn(height{}, takt::timer<rest>{.period = i % 97 * 3ms});

        app.step(13);
        const takt::snapshot middle = app.snapshot();
        const std::uint64_t at_middle = takt::hash(app);
        const std::vector<std::uint64_t> first = hashes_of(app, 20);
        EXPECT_EQ(app.world().query<const takt::tween<height>>().count(), 1500U);
        app.restore(middle);
        EXPECT_EQ(takt::hash(app), at_middle);
        EXPECT_EQ(hashes_of(app, 20), first);

        if (expected.empty()) expected = first;
        EXPECT_EQ(first, expected) << threads << " threads";
    }
}

} // namespace rewind_test
