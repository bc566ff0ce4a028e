#include "state/save_support.hpp"

#include <support/violation.hpp>
#include <takt/state/self_check.hpp>

#include <cmath>

namespace desync_test {
using namespace save_support;
using colony::chamber;
using colony::place;
using colony::worker;

TEST(diff, names_entity_component_field_and_both_values) {
    takt::world left;
    left.spawn(place{1, 2}, chamber{"a", {{"b", {}, place{}, {}}}, {}, {}});
    const takt::entity other = left.spawn(place{std::nanf(""), 0});
    left.set_resource(colony::stores{1, {}, {1, 2}});
    takt::world right;
    right.restore(left.snapshot());
    right.get<place>(other)->x = -std::nanf("7");
    EXPECT_EQ(lines(takt::diff(left, right)), "");

    right.get<place>(first)->y = std::nextafter(2.0F, 3.0F);
    const std::vector<takt::difference> one = takt::diff(left, right);
    ASSERT_EQ(one.size(), 1U);
    EXPECT_EQ(one[0].who, first);
    EXPECT_EQ(one[0].component + "|" + one[0].field + "|" + one[0].left + "|" + one[0].right, "place|y|2|2.0000002");

    *right.get<chamber>(first) = {"c", {{"b", {}, place{-0.0F, 0}, {0, 5}}}, place{}, {}};
    right.add(other, colony::queen{});
    right.resource<colony::stores>()->history.pop_back();
    const std::string expected = R"(entity 0v1: chamber.label: "a" != "c"
entity 0v1: chamber.inner[0].door.x: 0 != -0
entity 0v1: chamber.inner[0].depth[1]: 0 != 5
entity 0v1: chamber.door: null != {"x": 0, "y": 0}
entity 0v1: place.y: 2 != 2.0000002
entity 64v1: queen: absent != {}
stores.history[1]: 2 != absent
)";
    EXPECT_EQ(lines(takt::diff(left, right)), expected);
    EXPECT_EQ(lines(takt::diff(left.snapshot(), right.snapshot())), expected);
    EXPECT_EQ(lines(*takt::diff_saves(*takt::save_bytes(left), *takt::save_bytes(right))), expected);
    EXPECT_EQ(takt::diff(left, right, 2).size(), 2U);
    EXPECT_EQ(failure(takt::diff_saves(colony_bytes(), "")), "the right save: is empty");
}

TEST(diff, covers_the_id_allocator) {
    takt::world left;
    takt::world right;
    left.spawn(place{});
    right.add(right.spawn(), place{});
    left.destroy(left.spawn(place{}));
    right.spawn();
    right.spawn(place{});
    EXPECT_EQ(lines(takt::diff(left, right)), R"(entity 1v1: takt.ids: dead after generation 1 != alive in generation 1
entity 0v1: takt.ids.spawned_with: ["place"] != []
entity 64v1: takt.ids: never used != alive in generation 1
)");
}

TEST(diff, covers_what_belongs_to_systems) {
    colony::game left;
    colony::game right;
    for (colony::game* app : {&left, &right}) {
        app->world().spawn(worker{});
        app->set_enabled("hatch", false);
        app->step();
    }
    right.set_enabled("work", false);
    right.world().get<worker>(first)->energy = 1;
    EXPECT_EQ(lines(takt::diff(left, right)), "entity 0v1: worker.energy: 0 != 1\n"
                                              "entity 0v1: count/changed worker: absent != marked\n"
                                              "takt.schedule.disabled[1]: absent != \"work\"\n");
}

struct hidden {
    int value;
};

TEST(diff, cuts_long_values_short_and_names_a_type_that_is_not_described) {
    std::string text;
    while (text.size() < 1'000) text += "ä";
    const auto found = *takt::diff_saves(save_of(takt::name{text}), save_of(takt::name{text + "!"}));
    ASSERT_EQ(found.size(), 1U);
    EXPECT_EQ(found[0].left, '"' + text.substr(0, 198) + "...");
    takt::world world;
    world.spawn(hidden{});
    EXPECT_TRUE(support::violates("hidden", [&] { static_cast<void>(takt::diff(world, world)); }));
}

TEST(self_check, names_the_first_system_that_keeps_a_static_counter) {
    colony::game app;
    app.world().spawn(place{});
    app.on_tick("cheat", [](takt::query<place> all, takt::service<const takt::clock> clock) {
        static int calls = 0;
        if (clock->tick() == 3) all.each([](takt::entity e, place& at) { at.y = e == first ? float(++calls % 2) : 0; });
    });
    app.on_tick("follow", [](takt::query<place> all) { all.each([](place& at) { at.x += at.y; }); });
    const auto found = takt::self_check(app, 10);
    ASSERT_TRUE(found);
    EXPECT_EQ(found->message(),
              "tick 3: system 'cheat' gave two results from one state\n  entity 0v1: place.y: 1 != 0");
    EXPECT_EQ(app.clock().tick(), 4U);
    EXPECT_FALSE(takt::self_check(app, 2));
}

TEST(self_check, names_a_system_whose_commands_differ) {
    for (const int spawning_run : {1, 2}) {
        takt::app<> app({.threads = 1});
        int runs = 0;
        app.on_start("seed", [](takt::commands commands) { commands.spawn(place{}); });
        app.on_tick("once", [&](takt::commands commands) {
            if (++runs == spawning_run) commands.spawn(place{});
        });
        app.on_tick("always", [](takt::commands commands) { commands.spawn(worker{}); });
        const auto found = takt::self_check(app);
        ASSERT_TRUE(found);
        EXPECT_EQ(found->system, "once");
        EXPECT_TRUE(found->in_commands);
        ASSERT_EQ(found->differences.size(), 1U);
        EXPECT_EQ(found->differences[0].who.index(), 1U);
    }
}

TEST(self_check, finds_scratch_that_is_carried_between_ticks) {
    takt::app<> app({.threads = 1});
    app.on_tick("sum", [](takt::scratch<place> sum, takt::resource<place> out) { out->x = ++sum->x; });
    const auto found = takt::self_check(app, 5);
    ASSERT_TRUE(found);
    EXPECT_EQ(lines(found->differences), "place.x: 2 != 1\n");
}

TEST(self_check, of_a_sound_app_gives_what_step_gives_and_each_effect_once) {
    colony::game checked;
    colony::game plain;
    int heard = 0;
    for (colony::game* app : {&checked, &plain}) {
        app->populate();
        const takt::entity e = app->world().spawn(worker{});
        // A change that the next system's commands take back.
        for (const int energy : {1, 0})
            app->on_tick("set " + std::to_string(energy),
                         [=](takt::commands commands) { commands.add(e, worker{true, energy, {}, {}}); });
        app->on_tick("chirp", [](takt::effects<colony::hatched> out) { out.send({1}); });
    }
    checked.on_effect<colony::hatched>([&](const colony::hatched&) { ++heard; });
    EXPECT_FALSE(takt::self_check(checked, 9));
    plain.step(9);
    EXPECT_EQ(lines(takt::diff(checked, plain)), "");
    EXPECT_EQ(heard, 9);
}

} // namespace desync_test
