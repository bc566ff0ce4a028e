#include "client.hpp"

#include "support/scratch_folder.hpp"

#include <takt/app/level_reset.hpp>
#include <takt/app/schedule.hpp>
#include <takt/base/detail/file.hpp>
#include <takt/state/replay.hpp>

namespace explorer_tests::history {

using garden::position;

TEST_F(explorer, goes_back_and_forth_and_drops_later_ticks_at_an_edit) {
    EXPECT_EQ(call("step", R"("ticks": 5)")["paused"], true);
    EXPECT_EQ(call("seek", R"("tick": 1)")["history"].dump(), R"({"first":0,"last":5})");
    EXPECT_EQ(field("position.x"), "2");
    call("seek", R"("tick": 4)");
    call("set", R"("entity": @, "path": "position.x", "text": "inf")");
    EXPECT_EQ(call("series", R"("entity": @, "path": "position.x")")["values"].dump(), "[1.0,2.0,3.0,4.0,null]");
    EXPECT_EQ(call("series", R"("entity": @, "path": "gnome.tools")")["values"][0], 3);
    EXPECT_EQ(call("resume")["paused"], false);
}

TEST_F(explorer, lists_changes_by_group_and_by_page) {
    world.spawn_many(200, position{});
    call("step");
    world.destroy(oak);
    world.spawn(takt::name{"Elm"}, position{7, 7});
    app.step();
    json groups = call("changes")["groups"];
    EXPECT_EQ(each(groups, "group"), "['(resources)','(spawned)','(destroyed)','position','takt.linked<likes>']");
    EXPECT_EQ(each(groups, "total"), "[2,1,1,201,1]");
    EXPECT_EQ(call("changed", R"("group": "position", "offset": 150)")["rows"].size(), 51U);
    EXPECT_EQ(call("changed", R"("group": "position", "entity": @, "from": 0)")["rows"][0]["fields"].dump(),
              R"([{"after":"3","before":"1","path":"x"}])");
    json gone = call("changed", R"x("group": "(destroyed)")x")["rows"][0];
    EXPECT_EQ(gone["name"], "Oak");
    EXPECT_EQ(each(gone["fields"], "before"), "['{x: 50, y: 60}','{}']");
    EXPECT_EQ(each(call("changed", R"x("group": "(resources)")x")["rows"], "name"), "['age/local','weather']");
    EXPECT_EQ(call("changes", R"("from": 2)")["groups"].size(), 0U);
}

TEST_F(explorer, stops_recording_when_nobody_asks) {
    app.step(2);
    EXPECT_EQ(call("status")["history"]["first"], 2);
    call.service.attention = {};
    app.step();
    call.service.tick_ran();
    EXPECT_TRUE(call.service.subject.past.empty());
}

TEST_F(explorer, says_why_there_is_no_history) {
    world.spawn(std::make_unique<int[]>(1));
    EXPECT_NE(call("step")["no_history"].dump().find("unique_ptr"), std::string::npos);
    EXPECT_TRUE(call.refuses(1, "can't be copied", "changes"));
    EXPECT_TRUE(call.refuses(1, "can't be copied", "blame", R"("path": "weather")"));
}

TEST_F(explorer, names_each_writer_of_a_value_with_that_ticks_input) {
    app.on_tick("fell", [this](takt::commands commands, takt::service<const takt::clock> clock) {
        if (clock->tick() == 1) commands.destroy(oak);
    });
    call("step");
    app.set_input(garden::wind{10});
    world.get<position>(bo)->x = 20;
    app.step();
    call("set", R"("entity": @, "path": "position.x", "text": "0")");
    app.set_input(garden::wind{});
    app.step(2);
    json found = call("blame", R"("entity": @, "path": "position.x", "tick": 2)");
    EXPECT_EQ(each(found["writers"], "system"), "[null,'walk','blow',null]");
    EXPECT_EQ(each(found["writers"], "after"), "['20','21','31','0']");
    EXPECT_EQ(each(found["writers"], "by"), "['outside','system','system','outside']");
    EXPECT_EQ(found["reproduced"], true);
    EXPECT_TRUE(call("blame", R"("entity": @, "path": "position.y")")["tick"].is_null());
    EXPECT_TRUE(call.refuses(1, "has no field", "blame", R"("entity": @, "path": "position.z")"));
    EXPECT_TRUE(call.refuses(1, "cannot be run again", "blame", R"("path": "weather", "tick": 0)"));
    call.subject = oak;
    EXPECT_EQ(
        call("blame", R"("entity": @, "path": "position.y")").dump(),
        R"({"reproduced":true,"tick":2,"writers":[{"after":null,"before":"60","by":"commands","system":"fell"}]})");
}

TEST_F(explorer, blames_a_reset_on_the_app_and_tells_of_a_rerun_that_differs) {
    int hidden = 0;
    app.on_tick("cheat", [&](takt::resource<garden::weather> sky, takt::level_reset reset) {
        sky->days = static_cast<std::uint64_t>(++hidden) * 100;
        reset.request();
    });
    call("step");
    EXPECT_EQ(each(call("blame", R"("entity": @, "path": "gnome")")["writers"], "by"), "['app']");
    EXPECT_EQ(call("blame", R"("path": "weather.days")")["reproduced"], false);
}

struct chirp {
    std::uint64_t tick;
};
struct glow {
    int level = 0;
};
struct handle {
    std::unique_ptr<int> id;
};
TAKT_DESCRIBE(chirp, tick);
TAKT_DESCRIBE(glow, level);
TAKT_TRAITS(glow, takt::trait::transient | takt::trait::tracked);
TAKT_TRAITS(handle, takt::trait::transient);

/// All that the outside of an app gets to see, with or without reruns between its ticks and its frames.
std::string seen_from_outside(bool with_reruns) {
    garden::scene game;
    takt::app_ref app = game.app;
    client call(app);
    std::string seen;
    const auto note = [&](char what, std::uint64_t number) { (seen += what) += std::to_string(number); };
    bool fails = false;
    app.on_tick("sing", [&](takt::effects<chirp> out, takt::event_writer<chirp> events, takt::commands commands,
                            takt::query<glow> lit, takt::scratch<std::vector<int>> notes,
                            takt::service<const takt::clock> clock) {
        out.send({clock->tick()});
        events.send({clock->tick()});
        notes->push_back(1);
        lit.each([](glow& g) { ++g.level; });
        commands.spawn(position{}, garden::rooted{}, glow{}, handle{std::make_unique<int>(1)});
        if (fails) throw std::runtime_error("hoarse");
    });
    app.on_frame("draw",
                 [&](takt::event_reader<chirp> events, takt::query<takt::changed<position>> moved,
                     takt::removed<position> gone, takt::query<const glow, const handle, takt::changed<glow>> lit) {
                     for (const chirp& each : events) note('e', each.tick);
                     moved.each([&](entity e) { note('m', e.index()); });
                     note('r', gone.size());
                     lit.each([&](const glow& g, const handle& h) {
                         note('g', static_cast<std::uint64_t>(g.level) + static_cast<std::uint64_t>(*h.id));
                     });
                 });
    const takt::connection told = app.on_effect<chirp>([&](const chirp& c) { note('+', c.tick); });
    const takt::connection untold = app.on_effect_withdrawn<chirp>([&](const chirp& c) { note('-', c.tick); });
    const support::scratch_folder folder;
    auto recorder = takt::replay_recorder::start(app, folder.path("song.replay"));
    call("status");
    for (int tick = 1; tick != 7; ++tick) {
        app.step();
        app.set_input(garden::wind{static_cast<float>(tick)});
        for (int past = 1; with_reruns && past <= tick; ++past) {
            fails = past == 2;
            EXPECT_EQ(call.answer("blame", R"("path": "weather", "tick": )" + std::to_string(past)).contains("error"),
                      fails);
            fails = false;
        }
        if (tick % 2 == 0) app.frame({});
    }
    EXPECT_TRUE(recorder->finish());
    note('h', takt::hash(app));
    note('s', static_cast<std::uint64_t>(game.app.service<takt::stats>().value("steps")));
    note('t', takt::list_systems(app)[0].runs);
    return seen + call("counters").dump() + call("resources").dump() + call("status")["history"].dump() +
           *takt::detail::read_file(folder.path("song.replay"), 1U << 20U);
}

TEST(explorer_blame, leaves_no_trace_even_if_the_rerun_throws) {
    EXPECT_EQ(seen_from_outside(true), seen_from_outside(false));
}

} // namespace explorer_tests::history
