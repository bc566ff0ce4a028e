#include "scene_text.hpp"

#include <takt/ecs/by_name.hpp>

namespace scene_tests::runtime {

takt::world modded() {
    takt::world world;
    const takt::type_definition all[] = {{"mana", {{"points", "i32", "10"}, {"source", "entity"}}},
                                         {"serves"},
                                         {"owes", {{"gold", "u16"}}, takt::trait::many_targets}};
    EXPECT_EQ(failure(takt::redefine_types(world, all)), "");
    EXPECT_EQ(failure(takt::declare_type(world, takt::type_of<position>())), "");
    return world;
}

const std::string coven = file_of(
    R"({"name": "well"},
       {"name": "witch", "components": {"mana": {"source": "well"}, "position": {}},
        "relations": {"serves": "well", "owes": {"well": {"gold": 3}}}})",
    R"("resources": {"mana": {"points": 99}})");

TEST(scene_runtime, holds_the_types_of_a_world_and_outlives_it) {
    const takt::result<takt::scene> scene = takt::parse_scene(coven, takt::scene_schema().types_of(modded()));
    const takt::world world = world_of(scene);
    EXPECT_EQ(field(world, world.find("witch"), "mana"), "{points: 10, source: 0v1}");
    EXPECT_EQ(field(world, world.find("witch"), "takt.linked<owes>.targets[0].data.gold"), "3");

    const takt::scene_schema again = takt::scene_schema().types_of(world);
    const takt::result<std::string> text = takt::format_scene(world, again);
    ASSERT_EQ(failure(text), "");
    EXPECT_EQ(takt::hash(world_of(*text, again)), takt::hash(world));
}

TEST(scene_runtime, lists_single_types) {
    const takt::world world = modded();
    const takt::type_info& mana = *takt::find_type(world, "mana");
    EXPECT_EQ(failure(takt::parse_scene(one_entity(R"("mana": {})"), takt::scene_schema().components(mana))), "");
    EXPECT_NE(failure(takt::parse_scene(one_entity(R"("mana": {})"), takt::scene_schema().resources(mana))), "");
    EXPECT_EQ(failure(takt::parse_scene(coven, takt::scene_schema().relations(mana))).substr(0, 21),
              "'mana' is no relation");
}

TEST(scene_runtime, follows_a_redefinition_and_refuses_another_type_of_the_name) {
    takt::world world = modded();
    const takt::scene scene = *takt::parse_scene(coven, takt::scene_schema().types_of(world));
    const takt::type_definition wider{"mana", {{"source", "entity"}, {"points", "f32"}, {"school", "string", "fire"}}};
    ASSERT_EQ(failure(takt::redefine_types(world, {&wider, 1})), "");
    ASSERT_EQ(failure(scene.add_to(world)), "");
    EXPECT_EQ(field(world, world.find("witch"), "mana"), R"({source: 0v1, points: 10, school: "fire"})");
    EXPECT_EQ(*takt::read_field(world, "mana.points"), "99");

    takt::world stranger;
    ASSERT_EQ(failure(takt::define_type(stranger, wider)), "");
    EXPECT_EQ(failure(scene.add_to(stranger)).substr(0, 33), "'mana' is already a run-time type");
    EXPECT_EQ(stranger.size(), 0U);
}

} // namespace scene_tests::runtime
