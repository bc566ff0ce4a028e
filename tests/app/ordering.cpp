#include "features.hpp"

#include <takt/app/schedule.hpp>

namespace ordering_test {

using namespace features;
using support::violates;

struct trace {
    std::string text;
};
TAKT_DESCRIBE(trace, text);

struct say {
    char letter;
    void update(takt::resource<trace> out) const { out->text += letter; }
};

struct schedule : testing::Test {
    auto add(char letter) { return app.on_tick(std::string(1, letter), say{letter}); }
    std::string run(std::uint64_t ticks) {
        app.step(ticks);
        return take(app.world().resource<trace>()->text);
    }

    takt::app<> app{{.threads = 3}};
};

TEST_F(schedule, start_up_systems_run_once_and_see_each_others_commands) {
    add('t');
    app.on_start("spawn", [](takt::commands commands) { commands.spawn(); });
    app.on_start("count",
                 [](takt::entities all, takt::resource<trace> out) { out->text += std::to_string(all.size()); });
    const takt::snapshot unstarted = app.snapshot();
    EXPECT_EQ(run(2), "1tt");
    const takt::snapshot started = app.snapshot();
    app.on_start("late", say{'l'});
    EXPECT_EQ(run(0), "l");
    app.restore(unstarted);
    EXPECT_EQ(run(1), "1lt");
    app.restore(started);
    EXPECT_EQ(run(1), "lt");
}

TEST_F(schedule, conditions_are_asked_at_the_systems_turn_and_all_must_hold) {
    add('a');
    add('b')
        .when([](takt::resource<const trace> so_far) { return so_far->text.size() >= 2; })
        .when([](takt::service<const takt::clock> clock) { return clock->tick() != 2; });
    EXPECT_EQ(run(4), "aabaab");
}

TEST_F(schedule, a_condition_can_wait_for_a_change) {
    add('a').when([](takt::query<takt::changed<health>> hurt) { return hurt.count() != 0; });
    EXPECT_EQ(run(2), "");
    app.world().spawn(health{});
    EXPECT_EQ(run(2), "a");
}

TEST_F(schedule, periods_count_from_tick_zero) {
    add('.');
    add('a').every(3);
    add('b').every(3, 2);
    EXPECT_EQ(run(6), ".a..b.a..b");
    EXPECT_TRUE(violates("period", [&] { add('c').every(0); }));
}

TEST_F(schedule, the_enabled_flag_of_a_tick_system_is_state_and_of_a_frame_system_is_not) {
    add('a');
    int frames = 0;
    app.on_frame("f", [&] { ++frames; });
    const takt::snapshot enabled = app.snapshot();
    const std::uint64_t hash = takt::hash(app);
    app.set_enabled("f", false);
    EXPECT_EQ(takt::hash(app), hash);
    app.set_enabled("a", false);
    EXPECT_NE(takt::hash(app), hash);
    EXPECT_EQ(run(1), "");
    app.restore(enabled);
    app.frame({});
    EXPECT_EQ(run(1), "a");
    EXPECT_EQ(frames, 0);
    EXPECT_TRUE(violates("no system is named 'x'; the app has: a, f", [&] { app.set_enabled("x", true); }));
}

TEST_F(schedule, before_and_after_override_the_order_of_adding) {
    add('a').after("c");
    add('b');
    add('c');
    add('d').before("b");
    EXPECT_EQ(run(1), "cadb");
}

TEST_F(schedule, an_unknown_name_is_refused_until_it_exists) {
    add('a').after("b");
    EXPECT_TRUE(violates("'a' is ordered against 'b', but no system has that name", [&] { app.step(); }));
    add('b');
    EXPECT_EQ(run(1), "ba");
    EXPECT_TRUE(violates("already has a system named 'b'", [&] { add('b'); }));
}

TEST_F(schedule, a_cycle_is_refused_with_its_members) {
    add('a').after("c");
    add('b').after("a").before("c");
    add('c');
    EXPECT_TRUE(violates("cycle: 'a' after 'c' after 'b' after 'a'", [&] { app.step(); }));
}

TEST_F(schedule, an_order_against_the_stages_is_refused) {
    add('a');
    app.end_stage();
    add('b').before("a");
    EXPECT_TRUE(violates("'b' cannot run before 'a': it is in a later stage", [&] { app.step(); }));
}

struct basics {
    static void install(takt::app_ref app) {
        app.world().set_resource(trace{">"});
        app.on_tick("basics", say{'b'});
    }
};

struct letter_bundle {
    char letter;
    void install(takt::app_ref app) const {
        app.install(basics{});
        app.on_tick(std::string(1, letter), say{letter});
    }
};

TEST_F(schedule, bundles_add_systems_and_resources_and_share_what_they_need) {
    app.install(letter_bundle{'x'});
    app.install([](takt::app_ref into) { into.install(letter_bundle{'y'}); });
    EXPECT_EQ(run(1), ">bxy");
}

TEST_F(schedule, prints_with_the_reason_for_each_edge) {
    app.on_tick("hurt", [](takt::query<health>, takt::event_writer<hit>) {}).every(2, 1);
    app.on_tick("log", collect_hits{});
    app.on_tick("say \"a\"", say{'a'}).after("log");
    app.end_stage();
    app.on_tick("all", [](takt::world&) {});
    app.on_frame("draw", collect<takt::changed<health>>{});
    app.set_enabled("draw", false);
    EXPECT_EQ(takt::schedule_text(app), R"(tick, stage 1
  hurt (every 2 ticks from tick 1)
    writes health, events hit
  log
    reads events hit
    waits for hurt: reads events hit, which it writes
  say "a"
    writes resource trace
    waits for log: ordered after it
tick, stage 2
  all (whole world)
frame, stage 1
  draw (disabled)
    reads health
)");
    const std::string graph = takt::schedule_graphviz(app);
    EXPECT_NE(graph.find(R"("hurt" -> "log" [label="reads events hit, which it writes"];)"), std::string::npos);
    EXPECT_NE(graph.find(R"("log" -> "say \"a\"" [label="ordered after it"];)"), std::string::npos);
}

} // namespace ordering_test
