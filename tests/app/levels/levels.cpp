#include "story.hpp"

#include <takt/state/rollback.hpp>

namespace levels_test {

using namespace levels;

TEST(clear, leaves_every_handle_stale_and_the_resources_as_they_are) {
    takt::world world;
    entity_list old(70);
    world.spawn_many(old, health{1, {}}, takt::name{"old"});
    world.link<child_of>(old[0], old[69]);
    world.set_resource(counter{3});
    int heard = 0;
    world.on_remove<health>([&](entity, const health&, takt::world& in) { ++heard, in.spawn(counter{}); });
    world.clear();
    EXPECT_EQ(std::tuple(world.size(), heard, world.find("old")), std::tuple(0U, 70, entity{}));
    world.spawn_many(300, health{1, {}}, takt::name{"new"});
    for (const entity e : old) EXPECT_FALSE(world.alive(e));
    EXPECT_EQ(world.resource<const counter>()->value, 3);
}

TEST(clear, is_refused_where_it_could_not_end) {
    takt::world world, other;
    world.spawn(), other.spawn();
    world.on_destroy([](entity, takt::world& in) { in.spawn(); });
    EXPECT_TRUE(violates("replace each entity", [&] { world.clear(); }));
    other.on_destroy([](entity, takt::world& in) { in.clear(); });
    EXPECT_TRUE(violates("inside an observer", [&] { other.clear(); }));
}

struct order {
    bool next = false;
};
TAKT_DESCRIBE(order, next);

/// Its resource counts the levels, and each level announces itself.
struct game : story_app {
    game() {
        on_start("build", [](takt::commands commands, takt::resource<counter> level, takt::effects<hit> sounds) {
            commands.spawn(health{++level->value, {}}, takt::name{"hero"});
            sounds.send({7});
        });
        on_enter(screen::menu, "+menu", says("+menu"));
        on_leave(screen::menu, "-menu",
                 [this](takt::effects<hit> sounds) { says("-menu").update(), sounds.send({7}); });
        on_tick("finish", [](takt::input<order> orders, takt::level_reset reset) {
            if (orders[0].next || orders[1].next) reset.request();
        });
        on_effect<hit>([this] { ++delivered; });
        on_effect_withdrawn<hit>([this] { ++withdrawn; });
    }
    int level() { return world().get<const health>(world().find("hero"))->points; }

    int delivered = 0, withdrawn = 0;
};

TEST(reset, starts_the_app_again_with_its_resources_and_its_clock) {
    game app;
    app.step(3);
    const entity hero = app.world().find("hero");
    app.story.clear();
    app.reset();
    EXPECT_EQ(std::tuple(app.world().size(), app.clock().tick(), take(app.story)), std::tuple(0U, 3U, "-menu"));
    EXPECT_EQ(app.play(), "+menu");
    EXPECT_EQ(app.level(), 2);
    EXPECT_FALSE(app.world().alive(hero));
}

TEST(reset, delivers_effects_afresh_even_in_the_same_tick) {
    game app;
    const takt::snapshot blank = app.snapshot();
    app.step(0);
    app.reset();
    EXPECT_EQ(app.delivered, 2);
    app.step();
    EXPECT_EQ(app.delivered, 3);
    app.restore(blank);
    app.reset();
    app.step();
    EXPECT_EQ(std::pair(app.delivered, app.withdrawn), std::pair(4, 0));
}

TEST(reset, empties_what_tick_systems_remember_but_tells_them_who_is_gone) {
    game app;
    std::vector<hit> heard;
    entity_list gone, gone_for_frames;
    std::pair<int, int> runs;
    int frames = 0;
    app.on_tick("hear", collect_hits{&heard});
    app.on_tick("send", [](takt::event_writer<hit> hits) { hits.send({1}); });
    app.on_tick("gone", collect_removed<health>{&gone});
    app.on_tick("count", [&](takt::local<int> mine, takt::scratch<int> shared) { runs = {++*mine, ++*shared}; });
    app.on_frame("gone from view", collect_removed<health>{&gone_for_frames});
    app.on_frame("frames", [&](takt::local<int> mine) { frames = ++*mine; });
    app.step(), app.show();
    const entity_list hero{app.world().find("hero")};
    app.reset();
    app.step(), app.show();
    EXPECT_EQ(std::tuple(heard.size(), runs, frames), std::tuple(0U, std::pair(1, 1), 2));
    EXPECT_TRUE(gone == hero && gone_for_frames == hero);
}

TEST(reset, is_refused_inside_a_step) {
    game app;
    app.on_effect<hit>([&] { app.reset(); });
    EXPECT_TRUE(violates("between steps", [&] { app.step(); }));
    app.on_tick("wrong", [&](takt::world&) { app.reset(); });
    EXPECT_TRUE(violates("takt::level_reset", [&] { app.step(); }));
}

TEST(level_reset, has_the_next_level_standing_when_its_tick_ends_and_a_rewind_takes_it_back) {
    game app;
    app.play();
    const entity hero = app.world().find("hero");
    const takt::snapshot before = app.snapshot();
    app.set_input(order{true});
    EXPECT_EQ(app.play(), "-menu +menu");
    EXPECT_EQ(std::pair(app.level(), app.delivered), std::pair(2, 3));
    app.restore(before);
    app.step();
    EXPECT_EQ(app.delivered, 3);
    app.restore(before);
    app.set_input(order{false});
    app.step();
    EXPECT_EQ(std::pair(app.level(), app.withdrawn), std::pair(1, 2));
    EXPECT_TRUE(app.world().alive(hero));
}

TEST(level_reset, from_a_system_that_leaves_a_mode_comes_before_the_next_is_entered) {
    game app;
    app.on_start("start", app.says("start"));
    app.on_leave(screen::menu, "wipe", [](takt::level_reset reset) { reset.request(); });
    app.on_enter(screen::playing, "+play", app.says("+play"));
    app.play();
    app.world().set_resource(screen::playing);
    EXPECT_EQ(app.play(2), "-menu start +play");
}

TEST(level_reset, is_dropped_with_a_tick_that_throws) {
    game app;
    app.on_tick("throw", [](takt::input<order> orders) {
        if (orders->next) throw std::runtime_error("stop");
    });
    app.step();
    const takt::snapshot before = app.snapshot();
    app.set_input(order{true});
    EXPECT_THROW(app.step(), std::runtime_error);
    app.restore(before);
    app.set_input(order{false});
    app.step();
    EXPECT_EQ(app.level(), 1);
}

TEST(level_reset, happens_in_one_tick_for_peers_that_guess_wrong) {
    game apps[2];
    using session = takt::rollback_session<order>;
    session peers[] = {{apps[0], {.local_player = 0, .input_delay = 0, .hash_period = 1}},
                       {apps[1], {.local_player = 1, .input_delay = 0, .hash_period = 1}}};
    for (unsigned tick = 0; tick != 24; ++tick) {
        for (unsigned i = 0; i != 2; ++i) ASSERT_TRUE(peers[i].advance({tick == 3 + 8 * i}));
        for (unsigned i = 0; i != 2 && tick % 4 == 3; ++i)
            ASSERT_TRUE(peers[i].receive(1 - i, peers[1 - i].message_for(i)));
    }
    for (unsigned i = 0; i != 2; ++i) {
        peers[i].settle();
        EXPECT_FALSE(peers[i].first_desync());
        EXPECT_GT(apps[i].withdrawn, 0);
        EXPECT_EQ(std::pair(apps[i].level(), apps[i].delivered - apps[i].withdrawn), std::pair(3, 5));
    }
    EXPECT_EQ(takt::hash(apps[0]), takt::hash(apps[1]));
}

} // namespace levels_test
