#include "features.hpp"

namespace system_events_test {

using namespace features;

std::vector<hit> hits_from(std::uint64_t first, std::uint64_t end) {
    std::vector<hit> all;
    while (first != end) all.push_back({first++});
    return all;
}

void send_the_tick(takt::event_writer<hit> out, takt::service<const takt::clock> clock) { out.send({clock->tick()}); }

TEST(system_events, each_reader_sees_each_once_wherever_and_whenever_it_runs) {
    for (const int frames_a_second : {15, 1000}) {
        takt::app app{{.threads = 3}};
        std::vector<hit> before, after, tenth, drawn;
        app.on_tick("before", collect_hits{&before});
        app.on_tick("send", send_the_tick);
        app.on_tick("after", collect_hits{&after});
        app.on_tick("tenth", collect_hits{&tenth}).every(10);
        app.on_frame("drawn", collect_hits{&drawn});
        for (int frame = 1; frame <= frames_a_second; ++frame) {
            app.step(static_cast<std::uint64_t>(frame * 60 / frames_a_second) - app.clock().tick());
            app.frame({});
        }
        EXPECT_EQ(before, hits_from(0, 59));
        EXPECT_EQ(after, hits_from(0, 60));
        EXPECT_EQ(tenth, hits_from(0, 51));
        EXPECT_EQ(drawn, hits_from(0, 60));
    }
}

TEST(system_events, are_in_serial_order_from_par_each_and_from_several_writers) {
    takt::app app{{.threads = 4}};
    app.world().spawn_many(3000, health{});
    for (const std::uint64_t base : {0U, 3000U})
        app.on_tick("send " + std::to_string(base), [base](takt::query<const health> all, takt::event_writer<hit> out) {
            all.par_each([&](entity e, const health&) { out.send({base + e.index()}); });
        });
    std::vector<hit> seen;
    app.on_tick("read", collect_hits{&seen});
    app.step();
    EXPECT_EQ(seen, hits_from(0, 6000));
}

TEST(system_events, a_system_gets_its_own_in_its_next_run) {
    takt::app app{{.threads = 1}};
    std::vector<hit> seen;
    app.on_start("first", send_the_tick);
    app.on_tick("echo", [&](takt::event_reader<hit> in, takt::event_writer<hit> out) {
        for (const hit& each : in) {
            seen.push_back(each);
            out.send({each.number + 1});
        }
    });
    app.step(3);
    EXPECT_EQ(seen, hits_from(0, 3));
}

TEST(system_events, a_paused_reader_keeps_a_bounded_backlog_and_learns_what_it_missed) {
    takt::app app{{.threads = 1, .event_backlog = 10}};
    std::vector<hit> seen, slow;
    std::uint64_t missed = 0;
    app.on_tick("send", send_the_tick);
    app.on_tick("slow", collect_hits{&slow}).every(100);
    app.on_tick("paused", [&](takt::event_reader<hit> in) {
        seen.assign(in.begin(), in.end());
        missed = in.missed();
    });
    for (std::uint64_t pause = 10; pause != 40; ++pause) {
        const std::uint64_t start = app.clock().tick();
        app.set_enabled("paused", false);
        app.step(pause);
        app.set_enabled("paused", true);
        app.step();
        EXPECT_EQ(seen, hits_from(start + missed, app.clock().tick()));
        EXPECT_GE(seen.size(), 11U);
        EXPECT_LE(seen.size(), 22U);
    }
    EXPECT_EQ(slow, hits_from(0, 701));
}

TEST(system_events, those_unread_by_tick_systems_are_state_and_frame_readers_change_nothing) {
    takt::app app{{.threads = 1}};
    takt::app headless{{.threads = 1}};
    std::vector<hit> tenth, drawn;
    for (takt::app<>* each : {&app, &headless}) {
        each->on_tick("send", send_the_tick);
        each->on_tick("tenth", collect_hits{&tenth}).every(10, 9);
    }
    app.on_frame("drawn", collect_hits{&drawn});
    app.step(5);
    headless.step(5);
    EXPECT_EQ(takt::hash(app), takt::hash(headless));

    const takt::snapshot half_way = app.snapshot();
    app.step(5);
    app.restore(half_way);
    app.frame({});
    EXPECT_EQ(drawn, hits_from(0, 5));
    EXPECT_EQ(takt::hash(app), takt::hash(headless));
    EXPECT_EQ(take(tenth), hits_from(0, 10));
    app.step(5);
    EXPECT_EQ(tenth, hits_from(0, 10));
}

} // namespace system_events_test
