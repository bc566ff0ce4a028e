#include "ecs/validate.hpp"
#include "story.hpp"

#include <takt/app/profiler.hpp>

namespace removal_test {

using namespace levels;

void remember(takt::local<int> runs, takt::event_reader<hit>, takt::removed<health>,
              takt::query<takt::changed<health>>) {
    ++*runs;
}

struct game : story_app {
    game() {
        on_tick("stir", [](takt::event_writer<hit> hits, takt::commands commands, takt::query<const health> all) {
            hits.send({1});
            commands.destroy(all);
            commands.spawn(health{1, {}});
        });
    }
};

TEST(remove_system, leaves_the_state_of_an_app_that_never_had_it) {
    game app, plain;
    app.on_start("once", [](takt::local<int> runs) { ++*runs; });
    app.on_tick("remember", remember);
    app.on_frame("look", remember);
    app.step(3), plain.step(3);
    app.set_enabled("remember", false);
    for (const char* name : {"remember", "once", "look"}) EXPECT_TRUE(app.remove_system(name));
    EXPECT_FALSE(app.remove_system("look"));
    app.restore(app.snapshot());
    app.step(2), plain.step(2), app.show();
    EXPECT_EQ(takt::hash(app), takt::hash(plain));
    EXPECT_EQ(*takt::save_bytes(app), *takt::save_bytes(plain));
}

TEST(remove_system, does_not_change_what_an_older_snapshot_holds) {
    game app, kept;
    app.on_tick("remember", remember), kept.on_tick("remember", remember);
    app.step(3), kept.step(3);
    const takt::snapshot before = app.snapshot();
    app.remove_system("remember");
    app.step(2);
    app.restore(before);
    EXPECT_EQ(takt::hash(app), takt::hash(kept));
    app.on_tick("remember", remember);
    app.step(2), kept.step(2);
    EXPECT_EQ(takt::hash(app), takt::hash(kept));
}

TEST(remove_system, frees_the_name_for_a_system_with_other_locals) {
    game app, fresh;
    const auto count = [](takt::local<counter> runs) { ++runs->value; };
    app.on_tick("think", remember);
    app.step(2), fresh.step(2);
    const takt::snapshot before = app.snapshot();
    app.remove_system("think");
    app.on_tick("think", count), fresh.on_tick("think", count);
    app.step(), fresh.step();
    takt::world copy;
    copy.restore(app.snapshot());
    EXPECT_EQ(takt::hash(copy), takt::hash(fresh));
    app.restore(before);
    app.step();
    takt::detail::validate(app.world());
    EXPECT_TRUE(takt::load_bytes(app, *takt::save_bytes(fresh)));
    app.remove_system("think");
    EXPECT_TRUE(violates("cannot pass between a frame", [&] { app.on_frame("think", count); }));
}

TEST(remove_system, sets_orders_aside_until_the_name_is_back) {
    story_app app;
    app.tick("b").after("a");
    const auto a = app.tick("a");
    app.remove_system("a");
    EXPECT_EQ(app.play(), "b");
    app.tick("a");
    EXPECT_EQ(app.play(), "a b");
    EXPECT_TRUE(violates("removed system", [&] { a.every(2); }));
}

TEST(remove_system, takes_a_group_with_its_systems) {
    story_app app;
    app.add_group("outer");
    app.add_group("inner").in_group("outer");
    app.add_group("other");
    app.tick("a").in_group("inner").in_group("other").in_group("outer");
    app.tick("b").in_group("other");
    app.remove_system("outer");
    EXPECT_EQ(app.play(), "b");
    EXPECT_EQ(takt::list_systems(app).size(), 2U);
}

TEST(remove_system, leaves_its_name_in_place_for_a_profiler) {
    struct last_zone final : takt::profiler {
        void begin_zone(std::string_view zone) noexcept override { name = zone; }
        void end_zone() noexcept override {}
        std::string_view name;
    } zones;
    story_app app;
    app.set_profiler(&zones);
    app.tick("gone");
    app.step();
    app.remove_system("gone");
    app.tick("next");
    EXPECT_EQ(zones.name, "gone");
}

TEST(remove_system, is_refused_inside_a_system) {
    story_app app;
    app.on_tick("self", [&](takt::world&) { app.remove_system("self"); });
    EXPECT_TRUE(violates("from inside a system", [&] { app.step(); }));
}

TEST(remove_resource, leaves_no_trace_and_is_undone_by_a_restore) {
    takt::world world;
    const std::uint64_t empty = takt::hash(world);
    EXPECT_FALSE(world.remove_resource<counter>());
    world.set_resource(counter{4});
    const takt::snapshot with = world.snapshot();
    EXPECT_TRUE(world.remove_resource<counter>());
    EXPECT_EQ(takt::hash(world), empty);
    const takt::snapshot without = world.snapshot();
    world.restore(with);
    EXPECT_EQ(world.resource<const counter>()->value, 4);
    world.restore(without);
    EXPECT_EQ(world.resource<const counter>(), nullptr);
}

TEST(remove_resource, leaves_a_default_for_as_long_as_a_system_takes_it) {
    struct key {
        explicit key(int) {}
    };
    story_app app;
    app.world().set_resource(key{1});
    for (const char* name : {"a", "b"})
        app.on_tick(name, [](takt::resource<counter> c, takt::resource<key>) { ++c->value; });
    app.step();
    app.remove_system("a");
    EXPECT_TRUE(app.world().remove_resource<counter>());
    EXPECT_EQ(app.world().resource<const counter>()->value, 0);
    EXPECT_TRUE(violates("a system takes it", [&] { app.world().remove_resource<key>(); }));
    app.remove_system("b");
    EXPECT_TRUE(app.world().remove_resource<counter>() && app.world().remove_resource<key>());
    EXPECT_EQ(app.world().resource<const counter>(), nullptr);
}

} // namespace removal_test
