#include "story.hpp"

#include <takt/state/self_check.hpp>

namespace modes_test {

using namespace levels;

enum class weather : std::int8_t { dry = 0, storm = -3 };
TAKT_DESCRIBE_ENUM(weather, dry, storm);

struct game : story_app {
    game() {
        on_enter(screen::playing, "+play", says("+play"));
        on_leave(screen::playing, "-play", says("-play"));
        on_enter(screen::menu, "+menu", says("+menu"));
        on_leave(screen::menu, "-menu", says("-menu"));
        on_start("start", says("start"));
        on_tick("choose", [](takt::input<screen> wish, takt::resource<screen> mode) {
            if (wish.size() != 0) *mode = *wish;
        });
        tick("browse").in_mode(screen::menu);
        tick("fight").in_mode(screen::playing);
        on_frame("field", says("field")).in_mode(screen::playing, screen::paused);
    }
};

TEST(modes, change_at_the_end_of_the_tick_that_asks) {
    game app;
    EXPECT_EQ(app.play(), "start +menu browse");
    EXPECT_EQ(app.show(), "");
    app.set_input(screen::playing);
    EXPECT_EQ(app.play(), "browse -menu +play");
    EXPECT_EQ(app.show(), "field");
    EXPECT_EQ(app.play(2), "fight fight");
    app.set_input(screen::paused);
    EXPECT_EQ(app.play(2), "fight -play");
    EXPECT_EQ(app.show(), "field");
}

TEST(modes, set_between_ticks_change_at_the_next_step) {
    game app;
    app.world().set_resource(screen::playing);
    EXPECT_EQ(app.show(), "");
    EXPECT_EQ(app.play(0), "start +play");
    app.world().set_resource(screen::menu);
    EXPECT_EQ(app.show(), "field");
    EXPECT_EQ(app.play(), "-play +menu browse");
}

struct chime {};
TAKT_DESCRIBE(chime);

TEST(modes, entered_again_before_a_tick_runs_deliver_their_effects_again_unless_it_is_a_rerun) {
    takt::app app;
    int heard = 0;
    app.on_enter(screen::paused, "chime", [](takt::effects<chime> sounds) { sounds.send({}); });
    app.on_effect<chime>([&](const chime&) { ++heard; });
    const auto pause_three_times = [&] {
        for (const std::uint64_t ticks : {0U, 0U, 1U}) {
            app.world().set_resource(screen::playing);
            app.step(0);
            app.world().set_resource(screen::paused);
            app.step(ticks);
        }
    };
    app.step();
    const takt::snapshot before = app.snapshot();
    pause_three_times();
    EXPECT_EQ(heard, 3);
    app.restore(before);
    pause_three_times();
    EXPECT_EQ(heard, 3);
}

TEST(modes, are_state_so_a_restore_or_load_enters_nothing) {
    game app, other;
    app.world().set_resource(screen::playing);
    app.play();
    const takt::snapshot playing = app.snapshot();
    ASSERT_TRUE(takt::load_bytes(other, *takt::save_bytes(app)));
    EXPECT_EQ(other.play(), "fight");
    app.world().set_resource(screen::menu);
    app.play();
    app.restore(playing);
    EXPECT_EQ(app.play(), "fight");
    EXPECT_EQ(takt::hash(app), takt::hash(other));
    app.set_input(screen::menu);
    EXPECT_FALSE(takt::self_check(app, 2));
}

TEST(modes, that_only_frame_systems_use_leave_state_alone) {
    story_app app, plain;
    app.on_frame("sun", app.says("sun")).in_mode(weather::dry);
    app.step(), plain.step();
    EXPECT_EQ(app.show(), "sun");
    EXPECT_EQ(takt::hash(app), takt::hash(plain));
    app.world().set_resource(weather::storm);
    EXPECT_EQ(app.show(), "");
}

TEST(modes, of_two_enums_are_independent_and_all_must_hold) {
    game app;
    app.tick("slip").in_mode(screen::playing).in_mode(weather::storm);
    app.on_enter(weather::storm, "+storm", app.says("+storm")).before("+play");
    app.play(0);
    app.world().set_resource(screen::playing);
    app.world().set_resource(weather::storm);
    EXPECT_EQ(app.play(), "-menu +storm +play fight slip");
    app.world().set_resource(weather::dry);
    EXPECT_EQ(app.play(), "fight");
}

TEST(modes, may_lead_on_to_another_but_not_for_ever) {
    game app;
    app.on_enter(screen::menu, "skip", [](takt::resource<screen> mode) { *mode = screen::playing; });
    EXPECT_EQ(app.play(), "start +menu -menu +play fight");
    app.on_enter(screen::playing, "back", [](takt::resource<screen> mode) { *mode = screen::menu; });
    app.set_input(screen::menu);
    EXPECT_TRUE(violates("64 times in one tick", [&] { app.step(); }));
}

TEST(modes, keep_a_load_from_asking_for_the_resources_of_another_mode) {
    struct needs_a_counter {
        void update(takt::resource<const counter>) const {}
    };
    game app;
    app.on_frame("score", needs_a_counter{}).in_mode(screen::playing);
    app.step();
    const takt::result<std::string> bytes = takt::save_bytes(app);
    EXPECT_TRUE(bytes && takt::load_bytes(app, *bytes));
}

TEST(modes, show_in_the_printed_schedule) {
    game app;
    app.remove_system("choose");
    app.add_group("world").in_mode(screen::playing);
    app.tick("move").in_group("world");
    EXPECT_EQ(takt::schedule_text(app), R"(start-up
  start
entering screen::menu
  +menu
entering screen::playing
  +play
leaving screen::menu
  -menu
leaving screen::playing
  -play
tick, stage 1
  browse (in screen::menu)
  fight (in screen::playing)
  world (group, in screen::playing)
  move (in group world)
    waits for world: it is in that group
frame, stage 1
  field (in screen::playing or screen::paused)
)");
    EXPECT_NE(takt::schedule_graphviz(app).find(R"("world" [shape=ellipse, xlabel="screen::playing"];)"),
              std::string::npos);
}

} // namespace modes_test
