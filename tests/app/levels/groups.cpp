#include "story.hpp"

namespace groups_test {

using namespace levels;

TEST(groups, ask_their_condition_once_just_before_their_first_system) {
    story_app app;
    app.add_group("pair").when([](takt::resource<const counter> c) { return c->value == 1; });
    app.on_tick("count", [](takt::resource<counter> c) { ++c->value; });
    app.on_tick("spoil", [](takt::resource<counter> c) { c->value = 5; }).in_group("pair");
    app.end_stage();
    app.tick("second").in_group("pair");
    EXPECT_EQ(app.play(), "second");
    EXPECT_EQ(app.play(), "");
}

TEST(groups, are_ordered_as_a_whole_against_systems_and_groups) {
    story_app app;
    app.tick("last").after("late");
    app.add_group("late").after("early");
    app.add_group("early");
    app.add_group("empty").before("last");
    app.tick("c").in_group("late");
    app.tick("a").in_group("early");
    app.tick("d").in_group("late");
    app.tick("b").in_group("early");
    app.tick("first").before("early");
    EXPECT_EQ(app.play(), "first a b c d last");
}

TEST(groups, nest_and_share_their_period_flag_and_thread) {
    story_app app;
    app.add_group("outer").every(2).pinned();
    app.add_group("inner").in_group("outer");
    app.add_group("other");
    app.tick("a").in_group("inner").in_group("other");
    app.tick("b").in_group("outer");
    EXPECT_EQ(app.play(2), "a b");
    const takt::snapshot enabled = app.snapshot();
    app.set_enabled("other", false);
    EXPECT_EQ(app.play(2), "b");
    app.restore(enabled);
    EXPECT_EQ(app.play(2), "a b");
    for (const takt::system_info& each : takt::list_systems(app)) EXPECT_EQ(each.pinned, each.name != "other");
}

TEST(groups, keep_events_for_as_long_as_their_period) {
    takt::app app({.threads = 1, .event_backlog = 2});
    std::vector<hit> heard;
    app.add_group("rare").every(20, 19);
    app.on_tick("send", [](takt::event_writer<hit> hits) { hits.send({1}); });
    app.on_tick("hear", collect_hits{&heard}).in_group("rare");
    app.step(20);
    EXPECT_EQ(heard.size(), 20U);
}

TEST(groups, take_the_systems_of_a_bundle_in_their_phase) {
    story_app app;
    app.add_group("play").in_mode(screen::playing);
    app.add_group<takt::phase::frame>("menu").in_mode(screen::menu);
    app.install(
        [&](takt::app_ref to) {
            to.on_tick("swing", app.says("swing"));
            to.on_frame("draw", app.says("draw"));
        },
        "play");
    app.on_frame("title", app.says("title")).in_group("menu");
    EXPECT_EQ(app.play(), "");
    EXPECT_EQ(app.show(), "draw title");
    app.world().set_resource(screen::playing);
    EXPECT_EQ(app.play(), "swing");
    EXPECT_EQ(app.show(), "draw");
}

TEST(groups, refuse_what_cannot_hold) {
    story_app app;
    const auto outer = app.add_group("outer");
    app.add_group("inner").in_group("outer");
    const auto a = app.tick("a");
    EXPECT_TRUE(violates("no group is named 'b'", [&] { a.in_group("b"); }));
    EXPECT_TRUE(violates("no group is named 'a'", [&] { outer.in_group("a"); }));
    EXPECT_TRUE(violates("inside itself", [&] { outer.in_group("inner"); }));
    EXPECT_TRUE(violates("either tick systems or", [&] { app.on_frame("f", app.says("f")).in_group("outer"); }));
    EXPECT_TRUE(violates("already has a system named", [&] { app.add_group("a"); }));
    a.in_group("inner").after("outer");
    EXPECT_TRUE(violates("has a cycle", [&] { app.step(); }));
}

} // namespace groups_test
