#include "client.hpp"

#include "support/scratch_folder.hpp"

#include <takt/state/replay.hpp>
#include <takt/state/rollback.hpp>

namespace explorer_tests::editing {

TEST_F(explorer, edits_fields_resources_locals_and_names) {
    EXPECT_EQ(call("set", R"("entity": @, "path": "position.x", "text": "0.1")")["text"], "0.1");
    EXPECT_EQ(world.get<garden::position>(bo)->x, 0.1F);
    call("set", R"("path": "weather.days", "text": "18446744073709551615")");
    EXPECT_EQ(world.resource<garden::weather>()->days, UINT64_MAX);
    call("set", R"("path": "age/local", "text": "41")");
    call("step");
    EXPECT_EQ(call("value", R"("path": "age/local")")["text"], "42");
    call("set", R"("entity": @, "path": "takt.name.text", "text": "Mo")");
    EXPECT_EQ(world.find("Mo"), bo);
}

TEST_F(explorer, changes_the_shape_of_lists_maps_and_variants) {
    const char* const steps[][4] = {
        {"erase", "gnome.tools", R"("index": 0)", R"(["hoe", "saw"])"},
        {"insert", "gnome.tools", R"("key": null)", R"(["hoe", "saw", ""])"},
        {"insert", "gnome.nap", R"("key": null)", "[0]"},
        {"insert", "gnome.bag", R"("key": "ash")", R"([{first: "ash", second: 0}, {first: "wood", second: 3}])"},
        {"erase", "gnome.bag", R"("index": 1)", R"([{first: "ash", second: 0}])"},
        {"erase", "gnome.lucky", R"("index": 0)", "[]"},
        {"select", "gnome.job", R"("alternative": "none")", "{none: {}}"}};
    for (const auto& [method, path, more, after] : steps) {
        call(method, R"("entity": @, "path": ")" + std::string(path) + "\", " + more);
        EXPECT_EQ(field(path), after);
    }
}

TEST_F(explorer, adds_removes_spawns_destroys_and_unlinks) {
    call("remove", R"("entity": @, "component": "position")");
    call("add", R"("entity": @, "component": "position", "text": "{y: 9}")");
    EXPECT_EQ(field("position"), "{x: 0, y: 9}");
    call("unlink", R"("entity": @, "relation": "likes", "target": ")" + id_of(oak) + '"');
    EXPECT_EQ(call("entity", R"("entity": @)")["links"].size(), 0U);
    const json made = call("spawn", R"("components": ["rooted", "gnome"], "name": "Pip", "parent": @)")["entity"];
    const entity pip = world.find("Pip");
    EXPECT_EQ(made, id_of(pip));
    EXPECT_TRUE(world.has<garden::rooted>(pip) && world.target<takt::child_of>(pip) == bo);
    call("destroy", R"("entity": @)");
    EXPECT_EQ(world.size(), 1U);
}

TEST_F(explorer, says_why_an_edit_is_wrong_and_changes_nothing) {
    call("step", R"("ticks": 2)");
    call("seek", R"("tick": 1)");
    const std::uint64_t before = takt::hash(app);
    const char* const cases[][3] = {
        {"set", R"("entity": @, "path": "position", "text": "{x: 5, y: far}")", "a number that fits a float"},
        {"set", R"("entity": @, "path": "gnome.temper", "text": "300")", "calm, angry, or a whole number"},
        {"set", R"("entity": @, "path": "place.x", "text": "1")", "no component"},
        {"set", R"("entity": @, "path": "rooted", "text": "{}")", "the entity has no"},
        {"set", R"("entity": @, "path": "takt.sources<takt.child_of>.list.count", "text": "9")", "cannot be edited"},
        {"set", R"("path": "takt.timeline.tick", "text": "9")", "cannot be edited"},
        {"insert", R"("entity": @, "path": "gnome.bag", "key": "wood")", "already has the key"},
        {"insert", R"("entity": @, "path": "gnome.lucky", "key": "x")", "whole number"},
        {"insert", R"("entity": @, "path": "gnome.boots")", "cannot gain or lose"},
        {"erase", R"("entity": @, "path": "gnome.tools", "index": 3)", "no element 3"},
        {"select", R"("entity": @, "path": "gnome.job", "alternative": "nap")", "none, haul"},
        {"add", R"("entity": @, "component": "position")", "already has"},
        {"add", R"("entity": @, "component": "takt.linked<takt.child_of>")", "link"},
        {"remove", R"("entity": @, "component": "takt.linked<likes>")", "link"},
        {"remove", R"("entity": @, "component": "rooted")", "has no"},
        {"spawn", R"("components": ["position", "elf"])", "elf"},
        {"spawn", R"("components": ["position", "position"])", "position"},
        {"unlink", R"("entity": @, "relation": "likes", "target": @)", "no such link"},
        {"enable", R"("system": "run", "enabled": true)", "no system"},
        {"seek", R"("tick": 3)", "from 0 to 2"}};
    for (const auto& [method, parameters, words] : cases) EXPECT_TRUE(call.refuses(1, words, method, parameters));
    EXPECT_EQ(takt::hash(app), before);
    EXPECT_EQ(call("status")["history"]["last"], 2);
}

TEST_F(explorer, keeps_an_edit_that_stands_though_an_observer_threw) {
    const takt::connection watching =
        world.on_add<garden::rooted>([](entity) { throw std::runtime_error("stony ground"); });
    call("step", R"("ticks": 3)");
    call("seek", R"("tick": 1)");
    EXPECT_TRUE(call.refuses(-32603, "stony ground", "add", R"("entity": @, "component": "rooted")"));
    ASSERT_TRUE(world.has<garden::rooted>(bo));
    EXPECT_EQ(call("seek", R"("tick": 0)")["history"]["last"], 1);
    call.answer("seek", R"("tick": 1)");
    EXPECT_TRUE(world.has<garden::rooted>(bo));
}

void expect_read_only(client& call, const char* why) {
    EXPECT_NE(call("status")["read_only"].dump().find(why), std::string::npos);
    for (const char* method : {"pause", "resume", "step", "seek", "blame", "set", "insert", "erase", "select", "add",
                               "remove", "spawn", "destroy", "unlink", "enable"})
        EXPECT_TRUE(call.refuses(2, why, method));
    EXPECT_EQ(call("value", R"("path": "weather.days")")["editable"], false);
}

TEST_F(explorer, only_looks_in_a_match_in_a_replay_and_when_told_to) {
    client told(app, {.read_only = true});
    expect_read_only(told, "read-only");
    {
        takt::rollback_session<garden::wind> match(app, {});
        expect_read_only(call, "a match");
    }
    const support::scratch_folder folder;
    auto recorder = takt::replay_recorder::start(app, folder.path("walk.replay"));
    call("step", R"("ticks": 3)");
    ASSERT_TRUE(recorder->finish());

    auto player = takt::replay_player::open(folder.path("walk.replay"));
    ASSERT_TRUE(player->start(app) && player->step());
    expect_read_only(call, "a replay");
    EXPECT_EQ(each(call("changes")["groups"], "group"), "['(resources)','position']");
    ASSERT_TRUE(player->run());
    EXPECT_TRUE(call("status")["read_only"].is_null());
}

} // namespace explorer_tests::editing
