#include "scene_text.hpp"

#include <support/scratch_folder.hpp>

#include <bit>
#include <clocale>

namespace scene_tests::reading {

std::string value_of(const std::string& component, std::string_view path) {
    const takt::world world = world_of(one_entity(component));
    return field(world, world.find("e"), path);
}

TEST(scene, leaves_fields_at_their_defaults) {
    EXPECT_EQ(value_of(R"("health": {"armour": 4})", "health"), "{points: 100, armour: 4}");
    EXPECT_EQ(value_of(R"("aim": {"offset": {"y": 5}})", "aim"), "{target: null, temper: calm, offset: {x: 1, y: 5}}");
    EXPECT_EQ(value_of(R"("anchored": {})", "anchored"), "{}");
}

TEST(scene, reads_a_number_however_it_is_written_and_rounds_once) {
    for (const std::string thousand : {"1000", "1000.0", "1e3", "1E+3", "0.001e6", "10000e-1", R"("1000")"})
        EXPECT_EQ(value_of(R"("health": {"points": )" + thousand + "}", "health.points"), "1000") << thousand;
    EXPECT_EQ(value_of(R"("cargo": {"log": [[9007199254740993.0, 1.8e19]]})", "cargo.log[0]"),
              "{0: 9007199254740993, 1: 18000000000000000000}");
    const takt::world world = world_of(one_entity(R"("position": {"x": 7.038531e-26, "y": -0})"));
    EXPECT_EQ(std::bit_cast<std::uint32_t>(world.get<position>(world.find("e"))->x), 0x15AE'43FDU);
    EXPECT_EQ(std::bit_cast<std::uint32_t>(world.get<position>(world.find("e"))->y), 0x8000'0000U);
}

TEST(scene, refers_by_name_path_and_id_to_entities_anywhere_in_the_file) {
    const takt::world world = world_of(file_of(R"(
        {"name": "a", "components": {"aim": {"target": "late"}}, "children": [
            {"name": "twin", "components": {"aim": {"target": "../../b/twin"}}}]},
        {"name": "b", "components": {"aim": {"target": "#x"}}, "children": [
            {"name": "twin", "components": {"aim": {"target": "."}}}, {"name": "late"}]},
        {"id": "x", "components": {"aim": {"target": "in/out"}}},
        {"name": "in/out", "components": {"aim": {"target": "a/twin"}}})"));
    const auto target = [&](takt::entity e) { return world.get<aim>(e)->target; };
    const takt::entity a = world.find("a"), b = world.find("b");
    EXPECT_EQ(target(a), world.find("late"));
    EXPECT_EQ(target(world.find(a, "twin")), world.find(b, "twin"));
    EXPECT_EQ(target(world.find(b, "twin")), world.find(b, "twin"));
    EXPECT_FALSE(world.has<takt::name>(target(b)));
    EXPECT_EQ(target(target(target(b))), world.find(a, "twin"));
}

TEST(scene, links_sources_in_the_order_of_the_file_unless_it_gives_one) {
    const takt::world world = world_of(file_of(R"({"name": "a", "relations": {"owned_by": "king"}}, {"name": "king"},
        {"name": "b", "relations": {"owned_by": "king"}},
        {"name": "c", "relations": {"owned_by": {"target": "king", "order": -1}}})"));
    std::string order;
    for (const takt::entity each : world.sources<owned_by>(world.find("king"))) order += family(world, each);
    EXPECT_EQ(order, "cab");
}

TEST(scene, links_to_many_targets_with_data) {
    const takt::world world = world_of(file_of(R"({"name": "a", "relations": {"allied": ["c", "b"],
        "trade": {"c": {"tons": 7, "broker": "b"}, ".": {}}}}, {"name": "b", "relations": {"trade": ["a"]}}, {"name": "c"})"));
    const takt::entity a = world.find("a"), b = world.find("b"), c = world.find("c");
    EXPECT_TRUE(std::ranges::equal(world.targets<allied>(a), std::array{b, c}));
    EXPECT_TRUE(std::ranges::equal(world.sources<trade>(a), std::array{a, b}));
    EXPECT_TRUE(world.link_data<trade>(a, c)->tons == 7 && world.link_data<trade>(a, c)->broker == b);
    EXPECT_EQ(world.link_data<trade>(b, a)->tons, 1);
}

TEST(scene, gives_each_copy_of_a_prefab_its_own_references) {
    const takt::world world =
        world_of(file_of(R"({"name": "gun"}, {"name": "a", "prefab": "ship"}, {"prefab": "ship"})", ship_prefab));
    for (const takt::entity ship : {world.find("a"), world.find("ship")}) {
        const takt::entity gun = world.find(ship, "gun");
        EXPECT_EQ(world.get<aim>(ship)->target, gun);
        EXPECT_EQ(world.get<aim>(gun)->target, ship);
        EXPECT_EQ(world.target<owned_by>(gun), world.find(ship, "mast"));
    }
}

TEST(scene, overrides_change_single_fields_and_add_or_take_away) {
    const takt::world world = world_of(file_of(R"({"name": "a", "prefab": "ship",
        "components": {"health": {"points": 9}, "anchored": null, "position": {}},
        "overrides": {"mast/flag": {"components": {"position": {"x": 4}}, "children": [{"name": "gull"}]},
                      "gun": {"components": {"aim": {"target": "b"}}, "relations": {"owned_by": null}}},
        "children": [{"name": "boat"}]},
        {"name": "b", "prefab": "ship", "overrides": {"gun": null}, "children": [{"name": "gun"}]},
        {"name": "c", "prefab": "ship", "overrides": {"mast": null}})",
                                               ship_prefab));
    const takt::entity a = world.find("a"), b = world.find("b"), c = world.find("c");
    EXPECT_EQ(family(world, a) + family(world, b) + family(world, c),
              "a(mast(flag(gull)) gun boat)b(mast(flag) gun)c(gun)");
    EXPECT_EQ(field(world, a, "health") + field(world, b, "health"), "{points: 9, armour: 3}{points: 50, armour: 3}");
    EXPECT_TRUE(!world.has<anchored>(a) && world.has<anchored>(b) && world.has<position>(a));
    EXPECT_EQ(field(world, world.find(a, "flag"), "position"), "{x: 4, y: 9}");
    EXPECT_EQ(world.get<aim>(world.find(a, "gun"))->target, b);
    EXPECT_FALSE(world.target<owned_by>(world.find(a, "gun")));
    EXPECT_FALSE(world.get<aim>(b)->target) << "what it referred to was taken away";
    EXPECT_FALSE(world.target<owned_by>(world.find(c, "gun")));
}

TEST(scene, overrides_replace_a_container_whole) {
    const takt::world world = world_of(file_of(
        R"({"name": "e", "prefab": "p", "components": {"cargo": {"goods": {"tar": 2}, "route": []}}})",
        R"("prefabs": {"p": {"components": {"cargo": {"goods": {"tea": 1}, "route": [{}], "label": "kept"}}}})"));
    const cargo& read = *world.get<cargo>(world.find("e"));
    EXPECT_EQ(read.goods, (std::map<std::string, std::int32_t>{{"tar", 2}}));
    EXPECT_TRUE(read.route.empty() && read.label == "kept");
}

TEST(scene, finds_prefab_files_beside_the_one_that_names_them) {
    const support::scratch_folder disk;
    disk.write("größe/props/lamp.json", file_of(R"({"name": "lamp"})"));
    disk.write("größe/props/pair.json",
               file_of(R"({"prefab": "one"}, {"name": "post"})", R"("prefabs": {"one": "lamp.json"})"));
    const std::string path = disk.write("größe/levels/a.json", file_of(R"({"name": "x", "prefab": "p"})",
                                                                       R"("prefabs": {"p": "..\\props\\pair.json"})"));
    const takt::world world = world_of(takt::read_scene(path, schema()));
    EXPECT_EQ(family(world, world.find("x")), "x(lamp post)");
}

TEST(scene, reads_the_same_however_an_editor_saved_it) {
    const std::uint64_t clean = takt::hash(
        world_of(file_of(R"({"name": "a", "components": {"health": {"points": 1, "armour": 2}, "position": {}}})")));
    const std::string edited =
        "// first\r\n{\"entities\": [{\"$note\": 1, \"children\": null, \"components\": {\"position\": {}, /* ] */\r\n"
        "\t\"health\": {\"armour\": 2, \"$why\": \"x\", \"points\": 1.0, \"armour\": 2,},}, \"name\": \"a\"},],\r\n"
        "\"editor\": {\"zoom\": 2}, \"version\": 1.0, \"format\": \"takt-scene\",}\r\n";
    std::string wide = "\xFF\xFE";
    for (const char letter : edited) wide += {letter, '\0'};
    for (const std::string& text : {edited, "\xEF\xBB\xBF" + edited, wide})
        EXPECT_EQ(takt::hash(world_of(text)), clean);
}

void expect_version_1(const takt::world& world) {
    const takt::entity ship = world.find("Möwe");
    EXPECT_EQ(family(world, ship) + family(world, world.find("helper")),
              "Möwe(mast(flag(gull)) gun dinghy)helper(gun)");
    EXPECT_EQ(field(world, world.find("helper"), "health"), "{points: 50, armour: 7}");
    EXPECT_EQ(world.resource<weather>()->beacon, world.find(world.find("north"), "lamp"));
    const cargo& load = *world.get<cargo>(ship);
    EXPECT_EQ(load.label, "\xFF\x41");
    EXPECT_EQ(std::bit_cast<std::uint32_t>(load.route[1].y), 0xFFC0'0001U);
    EXPECT_EQ(load.buyer, takt::entity{});
    EXPECT_EQ(load.debts.at(world.find("pier")), 0.25);
    EXPECT_EQ(load.chart.at({1, -2}), mood::angry);
    EXPECT_EQ(load.escorts, (std::set{world.find("helper"), world.find(ship, "gun")}));
    EXPECT_EQ(load.log.front(), std::tuple(INT64_MIN, UINT64_MAX));
    EXPECT_TRUE(load.flags == 0b101 && load.berth[1] == -1000 && load.spare->points == 5);
    EXPECT_EQ(std::get<tow>(world.get<cargo>(world.find("helper"))->job).load, ship);
    EXPECT_EQ(ship.index(), 256U);
    EXPECT_EQ(takt::hash(world), 16703159452403008245U);
}

TEST(scene, of_version_1_gives_the_recorded_ids_and_hash) {
    expect_version_1(world_of(takt::read_scene(SCENE_SAMPLES "version_1/harbour.json", schema())));
}

TEST(scene, gives_the_same_whatever_order_types_are_listed_or_met_in) {
    takt::scene_schema types;
    types.relations<trade, owned_by, takt::child_of, allied>()
        .resources<weather>()
        .components<cargo, aim, takt::name, anchored, health, position, aim>();
    takt::world world;
    for (const takt::connection& each : {world.on_add<position>([] {}), world.on_add<cargo>([] {})})
        static_cast<void>(each);
    ASSERT_TRUE(takt::read_scene(SCENE_SAMPLES "version_1/harbour.json", types)->add_to(world));
    expect_version_1(world);
}

TEST(scene, is_read_and_written_in_a_locale_with_decimal_commas) {
    if (std::setlocale(LC_ALL, "de_DE.UTF-8") == nullptr) GTEST_SKIP() << "there is no German locale";
    const takt::world world = world_of(takt::read_scene(SCENE_SAMPLES "version_1/harbour.json", schema()));
    const takt::result<std::string> text = takt::format_scene(world, schema());
    EXPECT_NE(std::setlocale(LC_ALL, "C"), nullptr);
    expect_version_1(world);
    EXPECT_EQ(*text, *takt::format_scene(world, schema()));
}

} // namespace scene_tests::reading
