#include "scene_text.hpp"

#include <takt/base/paged_vector.hpp>

#include <map>
#include <set>

namespace scene_tests::kinds {

struct tile {
    std::int16_t height = 3;
    takt::entity owner;
};
TAKT_DESCRIBE(tile, height, owner);

struct terrain {
    takt::paged_vector<tile> tiles;
    takt::paged_vector<std::uint8_t> light;
};
TAKT_DESCRIBE(terrain, tiles, light);

struct tide {
    int low = 0, high = 0;
};

} // namespace scene_tests::kinds

template <>
struct takt::stored_as<scene_tests::kinds::tide> {
    using type = std::pair<int, int>;
    static type to_stored(const scene_tests::kinds::tide& from) { return {from.low, from.high}; }
    static takt::result<scene_tests::kinds::tide> from_stored(const type& from) {
        if (from.first > from.second) return takt::error{{}, {}, "low is above high"};
        return scene_tests::kinds::tide{from.first, from.second};
    }
};

namespace scene_tests::kinds {

struct beach {
    tide water;
};
TAKT_DESCRIBE(beach, water);

TEST(scene_kinds, a_paged_vector_is_an_array_whose_references_are_followed_on_every_page) {
    takt::scene_schema types;
    types.components<terrain>().resources<terrain>();
    const takt::world small =
        world_of(one_entity(R"("terrain": {"tiles": [{}, {"owner": "e"}], "light": [7]})"), types);
    const terrain& read = *small.get<terrain>(small.find("e"));
    ASSERT_EQ(read.tiles.size(), 2U);
    EXPECT_TRUE(read.tiles[1].height == 3 && read.tiles[1].owner == small.find("e") && read.light[0] == 7);

    takt::world world;
    const takt::entity first = world.spawn(terrain{}), second = world.spawn(terrain{});
    terrain ground{takt::paged_vector<tile>(2500), takt::paged_vector<std::uint8_t>(10)};
    for (std::size_t i = 3; i < ground.tiles.size(); i += 312) ground.tiles.edit(i) = {-1, i % 5 == 0 ? first : second};
    ground.light.edit(9) = 255;
    world.add(second, ground);
    world.set_resource(ground);
    EXPECT_EQ(takt::hash(world_of(*takt::format_scene(world, types), types)), takt::hash(world));
}

struct squad {
    std::set<takt::entity> members;
    std::map<takt::entity, int> grudges;
    std::map<std::string, int> bag;
};
TAKT_DESCRIBE(squad, members, grudges, bag);

TEST(scene_kinds, keys_whose_entities_are_gone_become_one) {
    takt::scene_schema types;
    types.components<squad>();
    const auto check = [](const takt::world& world) {
        const squad& read = *world.get<squad>(world.find("e"));
        EXPECT_EQ(read.members, (std::set{takt::entity{}, world.find("e")}));
        EXPECT_EQ(read.grudges, (std::map<takt::entity, int>{{{}, 1}}));
    };
    check(world_of(file_of(R"({"name": "e", "prefab": "p", "overrides": {"x": null, "y": null}})",
                           R"("prefabs": {"p": {"children": [{"name": "x"}, {"name": "y"}], "components":
                               {"squad": {"members": ["./x", "./y", "."], "grudges": {"./x": 1, "./y": 2}}}}})"),
                   types));

    takt::world world;
    const takt::entity x = world.spawn(), y = world.spawn(), e = world.spawn(takt::name{"e"});
    world.add(e, squad{{x, y, e}, {{x, 1}, {y, 2}}, {}});
    world.destroy(x);
    world.destroy(y);
    const takt::result<std::string> text = takt::format_scene(world, types);
    ASSERT_TRUE(text) << text.error().message();
    check(world_of(*text, types));
}

TEST(scene_kinds, a_key_of_a_map_may_repeat_with_the_same_value) {
    const takt::world world =
        world_of(one_entity(R"("squad": {"bag": {"a": 1, "b": 2, "a": 1}})"), takt::scene_schema{}.components<squad>());
    EXPECT_EQ(world.get<squad>(world.find("e"))->bag, (std::map<std::string, int>{{"a", 1}, {"b", 2}}));
}

TEST(scene_kinds, a_conversion_judges_an_override_together_with_its_prefab) {
    const auto with_low = [](const std::string& low) {
        return takt::parse_scene(
            file_of(R"({"name": "e", "prefab": "p", "components": {"beach": {"water": {"first": )" + low + "}}}}",
                    R"("prefabs": {"p": {"components": {"beach": {"water": [1, 6]}}}})"),
            takt::scene_schema{}.components<beach>());
    };
    const takt::world world = world_of(with_low("5"));
    const tide water = world.get<beach>(world.find("e"))->water;
    EXPECT_TRUE(water.low == 5 && water.high == 6);
    EXPECT_EQ(failure(with_low("7")), "line 1, entities[0].components.beach.water: low is above high");
}

} // namespace scene_tests::kinds
