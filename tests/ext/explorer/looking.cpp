#include "client.hpp"

#include "net/status_board.hpp"

#include <takt/ecs/runtime_type.hpp>

namespace explorer_tests::looking {

using garden::gnome;
using garden::position;

struct undescribed {};

TEST_F(explorer, lists_the_tree_and_searches_it) {
    EXPECT_EQ(each(call("entities")["rows"], "name"), "['Oak','<b>Bo</b>']");
    json rows = call("entities", R"("open": [@])")["rows"];
    EXPECT_EQ(each(rows, "depth"), "[0,0,1]");
    EXPECT_EQ(each(rows, "children"), "[0,1,0]");
    EXPECT_EQ(each(rows, "components"), "[['position','rooted'],['gnome','position'],[]]");
    EXPECT_EQ(each(call("entities", R"("search": "POS -root")")["rows"], "name"), "['<b>Bo</b>']");
    app.cosmetic_world().spawn(takt::name{"bad \xff byte"});
    EXPECT_EQ(each(call("entities", R"("world": "cosmetic")")["rows"], "name"), "['bad ...']");
}

TEST_F(explorer, finds_an_entity_by_the_id_that_it_shows) {
    const auto found = [&](const std::string& words) {
        return each(call("entities", R"("search": ")" + words + '"')["rows"], "name");
    };
    EXPECT_EQ(found(id_of(hat)), "['Hat']");
    EXPECT_EQ(found(std::to_string(hat.index()) + 'v'), "['Hat']");
    EXPECT_EQ(found(id_of(hat) + '0'), "[]");
    EXPECT_EQ(found("position -" + id_of(bo)), "['Oak']");
    EXPECT_EQ(found("4000000000v1"), "[]");
}

TEST_F(explorer, tells_a_field_from_a_component_that_is_named_like_its_path) {
    ASSERT_TRUE(takt::define_type(world, {"position.x", {{"unit", "u8", "4"}}}));
    call.subject = hat;
    call("add", R"("entity": @, "component": "position.x")");
    EXPECT_EQ(call("value", R"("entity": @, "path": "position.x.unit")")["text"], "4");
    call.subject = bo;
    call("set", R"("entity": @, "path": "position.x", "text": "7")");
    EXPECT_EQ(field("position"), "{x: 7, y: 2}");
    EXPECT_EQ(call("sample", R"("text": "position", "x": "position.x", "y": "position.y")")["x"].dump(), "[50.0,7.0]");
}

TEST_F(explorer, says_what_it_shows_but_cannot_reach) {
    world.get<gnome>(bo)->bag["\xff"] = 1;
    EXPECT_EQ(each(call("value", R"("entity": @, "path": "gnome.bag")")["children"], "editable"), "[true,false]");
    world.add(bo, undescribed{});
    const std::string name = takt::type_of<undescribed>().display_name();
    EXPECT_TRUE(call.refuses(4, "needs a TAKT_DESCRIBE", "query", R"("text": "gnome, !)" + name + '"'));
    EXPECT_TRUE(call.refuses(4, "no type named", "query", R"("text": "gnom")"));
}

TEST_F(explorer, pages_through_many_entities_and_finds_the_last_name_at_once) {
    world.spawn_many(40'000, takt::name{"weed"});
    call.subject = world.spawn(takt::name{"rose"});
    EXPECT_EQ(call("entities", R"("search": "rose")")["total"], 1);
    json page = call("entities", R"("reveal": @, "limit": 10)");
    EXPECT_EQ(page["total"], 40'003);
    EXPECT_EQ(page["offset"], 39'999);
    EXPECT_EQ(each(page["rows"], "name"), "['weed','weed','weed','rose']");
}

TEST_F(explorer, shows_an_entity_as_typed_fields_with_paths) {
    json shown = call("entity", R"("entity": @)");
    json& fields = shown["components"][0]["children"];
    EXPECT_EQ(each(fields, "kind"), "['string','enum','entity','list','optional','map','set','variant','array']");
    EXPECT_EQ(each(fields, "text"), "['dig','angry','" + id_of(oak) + "',null,null,null,null,'haul',null]");
    EXPECT_EQ(fields[1]["options"].dump(), R"(["calm","angry"])");
    EXPECT_EQ(fields[2]["target"]["name"], "Oak");
    EXPECT_EQ(fields[5]["children"][0]["path"], R"(gnome.bag["wood"])");
    EXPECT_EQ(fields[6]["children"][0]["editable"], false);
    EXPECT_EQ(fields[7]["children"][0]["children"][0]["path"], "gnome.job.haul.load");
    EXPECT_EQ(each(shown["components"], "removable"), "[true,true,true,false]");
    EXPECT_EQ(each(shown["links"], "relation"), "['likes']");
    EXPECT_EQ(each(shown["links"][0]["rows"], "text"), "['{much: 3}']");
    call.subject = hat;
    EXPECT_EQ(call("entity", R"("entity": @)")["ancestors"][0], id_of(bo));
    world.destroy(hat);
    EXPECT_TRUE(call.refuses(3, "not alive", "entity", R"("entity": @)"));
}

TEST_F(explorer, cuts_large_values_short_and_gives_the_rest_when_asked) {
    world.get<gnome>(bo)->tools.resize(5000, "pin");
    world.get<gnome>(bo)->motto.assign(5000, 'm');
    json fields = call("entity", R"("entity": @)")["components"][0]["children"];
    EXPECT_EQ(fields[0]["text"], std::string(4096, 'm'));
    EXPECT_EQ(fields[0]["editable"], false);
    EXPECT_EQ(fields[3]["size"], 5000);
    EXPECT_EQ(fields[3]["children"].size(), 20U);
    EXPECT_EQ(each(call("value", R"("entity": @, "path": "gnome.tools", "offset": 4998)")["children"], "name"),
              "['[4998]','[4999]']");
    EXPECT_LT(call("query", R"("text": "gnome")").dump().size(), 1500U);
}

TEST_F(explorer, lists_resources_locals_and_inputs) {
    app.set_input(garden::wind{2});
    json all = call("resources")["resources"];
    EXPECT_EQ(each(all, "group"), "['resource','local','input','internal','internal']");
    EXPECT_EQ(each(all, "editable"), "[true,true,false,false,false]");
    for (json& node : all) EXPECT_EQ(call("value", R"("path": )" + node["path"].dump())["type"], node["type"]);
    EXPECT_EQ(call("value", R"("path": "input wind[0].speed")")["text"], "2");
}

TEST_F(explorer, gives_a_querys_matches_as_a_table_and_the_place_of_a_mistake) {
    json table = call("query", R"("text": "position, ?rooted")");
    EXPECT_EQ(each(table["columns"], "path"), "['position.x','position.y','rooted']");
    EXPECT_EQ(each(table["rows"], "cells"), "[['50','60','{}'],['1','2',null]]");
    for (int i = 0; i != 300; ++i) world.spawn(position{static_cast<float>(i), 0});
    table = call("query", R"("text": "position, !rooted, !gnome", "offset": 127, "limit": 2)");
    EXPECT_EQ(table["total"], 300);
    EXPECT_EQ(each(table["rows"], "cells"), "[['127','0'],['128','0']]");
    json refusal = call.answer("query", R"("text": "position, gnom")")["error"];
    EXPECT_EQ(refusal["code"], 4);
    EXPECT_EQ(refusal["data"]["column"], 11);
}

TEST_F(explorer, samples_evenly_and_the_same_entities_again) {
    const std::string plot = R"("text": "position", "x": "position.x", "y": "position.y", "limit": 200)";
    EXPECT_EQ(call("sample", plot)["y"].dump(), "[60.0,2.0]");
    EXPECT_TRUE(call.refuses(1, "has no field", "sample", R"("text": "", "x": "position.z", "y": "position.y")"));
    EXPECT_TRUE(call.refuses(1, "not a number", "sample", R"("text": "", "x": "gnome.motto", "y": "position.y")"));
    for (int i = 0; i != 5000; ++i) world.spawn(position{0, static_cast<float>(i)});
    json first = call("sample", plot);
    EXPECT_GT(first["y"].size(), 160U);
    EXPECT_LE(first["y"].size(), 200U);
    EXPECT_GT(first["y"].back().get<double>(), 4800);
    app.step();
    EXPECT_EQ(call("sample", plot)["entities"], first["entities"]);
}

TEST_F(explorer, handles_a_type_that_is_defined_and_redefined_at_run_time) {
    ASSERT_TRUE(takt::define_type(world, {"age", {{"years", "u8", "4"}}}));
    json type = call("types")["types"][0];
    EXPECT_EQ(type["name"], "age");
    EXPECT_EQ(each(type["fields"], "path"), "['age.years']");
    call("add", R"("entity": @, "component": "age")");
    call("step", R"("ticks": 3)");
    call("changes", R"("from": 0)");
    const takt::type_definition wider{"age", {{"epithet", "string"}, {"years", "f64"}}};
    ASSERT_TRUE(takt::redefine_types(world, {&wider, 1}));
    EXPECT_EQ(call("series", R"("entity": @, "path": "age.years")").dump(), R"({"first":3,"values":[4.0]})");
    EXPECT_TRUE(call.refuses(1, "not kept", "changed", R"("from": 0, "group": "age")"));
}

TEST_F(explorer, gives_the_schedule_memory_counters_and_network_figures) {
    call("step", R"("ticks": 2)");
    json systems = call("schedule")["systems"];
    EXPECT_EQ(each(systems, "name"), "['walk','blow','age']");
    EXPECT_EQ(each(systems, "runs"), "[2,2,2]");
    EXPECT_EQ(systems[1]["waits"][0]["system"], "walk");
    EXPECT_NE(systems[1]["waits"][0]["reason"].dump().find("position"), std::string::npos);
    json memory = call("memory")["types"];
    EXPECT_EQ(memory[0]["count"], 3);
    EXPECT_NE(each(memory, "remarks").find("['tag']"), std::string::npos);
    EXPECT_EQ(each(call("counters")["counters"], "values"), "[[3,3],[1,2]]");

    EXPECT_TRUE(call("network").is_null());
    auto& board = takt::detail::net::status_board::of(app);
    board.begin();
    board.status.ping = std::chrono::milliseconds(40);
    EXPECT_EQ(call("network")["ping_ms"], 40);
    EXPECT_TRUE(call.refuses(2, "a match", "pause"));
}

} // namespace explorer_tests::looking
