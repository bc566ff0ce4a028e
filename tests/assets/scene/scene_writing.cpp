#include "scene_text.hpp"

#include <state/kinds/estate.hpp>
#include <support/scratch_folder.hpp>

#include <bit>
#include <cstring>

namespace scene_tests::writing {

takt::world read_back(const takt::world& world, const takt::scene_schema& types = schema()) {
    const takt::result<std::string> text = takt::format_scene(world, types);
    EXPECT_EQ(failure(text), "");
    return world_of(text ? *text : "", types);
}

TEST(scene_writing, gives_a_short_file_for_people_to_edit) {
    takt::world world;
    const takt::entity ship = world.spawn(takt::name{"ship"}, health{100, 4}, anchored{});
    const takt::entity gun = world.spawn(aim{ship, mood::angry, {1, 0.1F}});
    world.link<takt::child_of>(gun, ship);
    world.link<owned_by>(gun, ship);
    world.set_resource(weather{0, gun});
    EXPECT_EQ(*takt::format_scene(world, schema()), R"({
  "format": "takt-scene",
  "version": 1,
  "resources": {
    "weather": {"beacon": "#1"}
  },
  "entities": [
    {
      "name": "ship",
      "components": {
        "anchored": {},
        "health": {"armour": 4}
      },
      "children": [
        {
          "id": "1",
          "components": {
            "aim": {"target": "ship", "temper": "angry", "offset": {"y": 0.1}}
          },
          "relations": {
            "owned_by": "ship"
          }
        }
      ]
    }
  ]
}
)");
}

struct numbers {
    std::vector<float> singles;
    std::vector<double> doubles;
    float unset = std::bit_cast<float>(0x7FC0'0000U);
};
TAKT_DESCRIBE(numbers, singles, doubles, unset);

TEST(scene_writing, keeps_floats_to_the_bit) {
    numbers all{{}, {}, std::bit_cast<float>(0xFFC0'0000U)};
    for (const std::uint32_t bits :
         {0x8000'0000U, 1U, 0x7F7F'FFFFU, 0x15AE'43FDU, 0x7F80'0000U, 0xFF80'0000U, 0x7FC0'0000U, 0x7FC0'1234U})
        all.singles.push_back(std::bit_cast<float>(bits));
    all.doubles = {-0.0, 5e-324, 1.7976931348623157e308, 1e22, 9007199254740994.0, 0x1p63, -0x1p63, 0x1p64};
    takt::rng dice(1);
    for (int i = 0; i != 3000; ++i) {
        const std::uint32_t high = dice.below(0xFFFF'FFFFU);
        all.singles.push_back(std::bit_cast<float>(high));
        all.doubles.push_back(std::bit_cast<double>(std::uint64_t{high} << 32U | dice.below(0xFFFF'FFFFU)));
    }
    takt::world world;
    world.set_resource(all);
    const takt::world again = read_back(world, takt::scene_schema{}.resources<numbers>());
    const numbers& read = *again.resource<numbers>();
    const auto bytes = [](const auto& list) { return std::as_bytes(std::span{list}); };
    EXPECT_TRUE(std::ranges::equal(bytes(read.singles), bytes(all.singles)));
    EXPECT_TRUE(std::ranges::equal(bytes(read.doubles), bytes(all.doubles)));
    EXPECT_EQ(std::bit_cast<std::uint32_t>(read.unset), 0xFFC0'0000U);
}

/// Entities of one shape, spawned depth first, so that reading them back gives the same ids.
takt::world random_world(std::uint64_t seed) {
    const std::vector<std::string> names{"a", "a", "a/b", "b", "", ".", "..", "#1", "$x", "\xFF", {"\0\"", 2}, "größe"};
    takt::rng dice(seed);
    takt::world world;
    std::vector<takt::entity> all, ancestors;
    for (int count = dice.between(1, 8); count != 0; --count) {
        all.push_back(world.spawn(takt::name{names[dice.below(12)]}, estates::estate{}, cargo{}));
        ancestors.resize(dice.below(static_cast<std::uint32_t>(ancestors.size() + 1)));
        if (!ancestors.empty()) world.link<takt::child_of>(all.back(), ancestors.back());
        ancestors.push_back(all.back());
    }
    const auto anyone = [&] { return all[dice.below(static_cast<std::uint32_t>(all.size()))]; };
    const auto someone = [&] { return dice.chance(0.15F) ? takt::entity{} : anyone(); };
    for (int step = 0; step != 60; ++step) {
        estates::estate& estate = *world.get<estates::estate>(anyone());
        estates::change(estate, dice, someone());
    }
    for (int step = 0; step != 8; ++step) {
        const takt::entity source = anyone();
        world.link<owned_by>(source, anyone());
        world.link<allied>(source, anyone());
        const takt::entity partner = anyone();
        world.link(source, partner, trade{step, someone()});
        cargo& load = *world.get<cargo>(source);
        load.label = names[dice.below(12)];
        load.goods[names[dice.below(12)]] = step;
        load.buyer = someone();
        load.cleared = step % 2 == 0 ? std::optional<bool>{} : std::optional{false};
        load.chart[{step, -step}] = static_cast<mood>(step);
        load.job = tow{someone(), 0};
    }
    world.set_resource(weather{0.1, someone()});
    return world;
}

TEST(scene_writing, reads_back_to_the_same_hash_with_every_kind_of_value) {
    const takt::scene_schema types = schema().components<estates::estate>();
    for (std::uint64_t seed = 0; seed != 40; ++seed) {
        const takt::world world = random_world(seed);
        ASSERT_EQ(takt::hash(read_back(world, types)), takt::hash(world)) << *takt::format_scene(world, types);
    }
}

TEST(scene_writing, makes_a_stale_handle_null) {
    takt::world world;
    const takt::entity gone = world.spawn();
    world.spawn(takt::name{"e"}, aim{gone});
    world.destroy(gone);
    const takt::world again = read_back(world);
    EXPECT_EQ(field(again, again.find("e"), "aim.target"), "null");
}

TEST(scene_writing, of_some_entities_refuses_a_reference_to_others) {
    takt::world world = world_of(file_of(R"({"name": "a", "prefab": "ship"}, {"name": "b"})",
                                         ship_prefab + R"(, "resources": {"weather": {}})"));
    const takt::entity a = world.find("a"), b = world.find("b");
    const takt::world part = world_of(*takt::format_scene(world, schema(), {world.find("mast"), b}));
    EXPECT_EQ(family(part, part.find("mast")), "mast(flag)");
    EXPECT_TRUE(part.size() == 3 && part.resource<weather>() == nullptr);

    world.add(b, cargo{});
    world.get<cargo>(b)->escorts = {a};
    EXPECT_EQ(failure(takt::format_scene(world, schema(), {b})),
              R"(entity "b", cargo.escorts[0]: refers to entity "a", which is not among those written)");
    EXPECT_EQ(failure(takt::format_scene(world, schema(), {a, world.find("gun")})),
              R"(entity "gun": is listed twice, or together with an ancestor)");
    EXPECT_EQ(failure(takt::format_scene(world, schema(), {takt::entity{}})), "entity 0v0: is not alive");
}

struct sound {};
TAKT_TRAITS(sound, takt::trait::transient);

TEST(scene_writing, loses_no_state_unless_asked_to) {
    takt::world world;
    const takt::entity e = world.spawn(health{}, position{}, sound{});
    world.link<owned_by>(e, e);
    world.set_resource(weather{});
    takt::scene_schema types;
    types.components<position>();
    EXPECT_EQ(failure(takt::format_scene(world, types)),
              "the schema does not list 'health', 'owned_by', 'weather'. Add each to its components, resources or "
              "relations, or to leave_out");
    const takt::world again = read_back(world, types.components<health>().leave_out<health, owned_by, weather>());
    EXPECT_TRUE(again.has<position>(e) && !again.has<health>(e) && again.resource<weather>() == nullptr);
}

TEST(scene_writing, keeps_the_old_file_if_the_new_would_not_read_back) {
    const support::scratch_folder disk;
    const takt::scene_schema types = schema().components<estates::estate>();
    takt::world world;
    const takt::entity e = world.spawn(estates::estate{});
    ASSERT_TRUE(takt::save_scene(world, disk.path("a.json"), types));
    std::unique_ptr<estates::node>& chain = world.get<estates::estate>(e)->chain;
    for (int i = 0; i != 600; ++i) chain = std::make_unique<estates::node>(estates::node{i, std::move(chain)});
    EXPECT_TRUE(failure(takt::save_scene(world, disk.path("a.json"), types, {e})).ends_with("limit of 256 levels"));
    EXPECT_EQ(world_of(takt::read_scene(disk.path("a.json"), types)).size(), 1U);
}

} // namespace scene_tests::writing
