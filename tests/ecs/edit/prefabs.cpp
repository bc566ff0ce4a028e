#include "ecs/family.hpp"

#include <support/violation.hpp>

#include <memory>
#include <stdexcept>

namespace prefabs_test {

using namespace family;

struct prefabs : testing::Test {
    prefabs() {
        world.add(hull, aim{barrel, {enemy, turret, entity{}}});
        world.add(barrel, takt::name{"barrel"});
        world.link<targets>(turret, enemy);
        world.link<targets>(enemy, hull);
        world.link<owned_by>(barrel, tracks);
    }

    void expect_a_copy(const takt::world& in, entity root) const {
        const entity_list parts = sources(in, root);
        ASSERT_EQ(parts.size(), 2U);
        const entity new_barrel = in.find(root, "barrel");
        EXPECT_EQ(sources(in, parts[0]), entity_list{new_barrel});
        EXPECT_EQ(in.get<const number>(parts[1])->value, 3);
        EXPECT_EQ(in.get<const aim>(root)->at, new_barrel);
        EXPECT_EQ(in.get<const aim>(root)->others, (entity_list{enemy, parts[0], entity{}}));
        EXPECT_EQ(in.target<owned_by>(new_barrel), parts[1]);
        EXPECT_TRUE(in.sources<targets>(root).empty());
    }

    takt::world world;
    entity enemy = world.spawn();
    entity army = world.spawn();
    entity hull = spawn_child(world, army, 1);
    entity turret = spawn_child(world, hull, 2);
    entity tracks = spawn_child(world, hull, 3);
    entity barrel = spawn_child(world, turret, 4);
};

TEST_F(prefabs, a_clone_is_a_sibling_whose_inner_references_are_its_own) {
    const entity copy = world.clone(hull);
    expect_a_copy(world, copy);
    EXPECT_EQ(sources(world, army), (entity_list{hull, copy}));
    EXPECT_EQ(sources<targets>(world, enemy), (entity_list{turret, sources(world, copy)[0]}));
    EXPECT_EQ(world.get<const aim>(hull)->at, barrel);
}

TEST_F(prefabs, outlive_their_original_and_spawn_into_any_world) {
    const takt::prefab tank(world, hull);
    world = takt::world();
    world.spawn_many(100, number{});
    world.destroy(enemy);
    entity root = world.spawn(tank);
    expect_a_copy(world, root);
    EXPECT_FALSE(world.target<child_of>(root));
    world.defer([&](takt::commands commands) { commands.spawn(tank, takt::name{"second"}); });
    root = world.find("second");
    expect_a_copy(world, root);
}

TEST_F(prefabs, overrides_replace_or_join_the_components_of_the_root_alone) {
    const entity copy = world.clone(hull, number{9}, aim{turret, {}}, takt::name{"copy"});
    EXPECT_EQ(world.get<const number>(copy)->value, 9);
    EXPECT_EQ(world.get<const aim>(copy)->at, turret);
    EXPECT_EQ(world.find("copy"), copy);
    EXPECT_EQ(world.get<const number>(sources(world, copy)[0])->value, 2);
}

TEST_F(prefabs, observers_see_the_whole_copy_parents_first) {
    std::string log;
    world.on_add<number>([&](entity e, const number& n) {
        log += std::to_string(n.value) + ":" + std::to_string(world.sources<child_of>(e).size()) + " ";
    });
    world.clone(hull);
    EXPECT_EQ(log, "1:2 2:1 3:0 4:0 ");
}

TEST_F(prefabs, of_nothing_spawn_null) {
    world.destroy(hull);
    EXPECT_FALSE(world.clone(hull));
    EXPECT_FALSE(world.spawn(takt::prefab{}));
}

struct fragile {
    explicit fragile(const bool& breaks) : breaks_(&breaks) {}
    fragile(const fragile& other) : breaks_(other.breaks_) {
        if (*breaks_) throw std::runtime_error("broken");
    }
    fragile& operator=(const fragile&) = default;
    ~fragile() = default;

private:
    const bool* breaks_;
};

TEST_F(prefabs, a_copy_that_fails_leaves_no_trace) {
    bool breaks = false;
    world.add(barrel, fragile(breaks));
    const takt::prefab tank(world, hull);
    const takt::snapshot before = world.snapshot();
    const entity expected = world.spawn(tank);
    world.restore(before);
    breaks = true;
    EXPECT_THROW(world.spawn(tank, takt::name{"lost"}), std::runtime_error);
    EXPECT_EQ(world.size(), 6U);
    EXPECT_FALSE(world.find("lost"));
    breaks = false;
    EXPECT_EQ(world.spawn(tank), expected);

    world.add(tracks, std::make_unique<int[]>(1));
    EXPECT_TRUE(support::violates("unique_ptr", [&] { world.clone(hull); }));
}

TEST_F(prefabs, names_follow_renames_removals_and_restores) {
    const takt::snapshot before = world.snapshot();
    world.add(tracks, takt::name{"barrel"});
    EXPECT_EQ(world.find("barrel"), tracks);
    EXPECT_EQ(world.find(army, "barrel"), barrel);
    EXPECT_FALSE(world.find(tracks, "barrel"));
    world.add(tracks, takt::name{"tracks"});
    EXPECT_EQ(world.find("barrel"), barrel);
    EXPECT_EQ(world.find(hull, "tracks"), tracks);
    world.remove<takt::name>(tracks);
    world.destroy(turret);
    EXPECT_FALSE(world.find("tracks") || world.find("barrel") || world.find(turret, "barrel"));

    world.add(world.query<const number>(), takt::name{"many"});
    EXPECT_EQ(world.find("many"), hull);
    world.restore(before);
    EXPECT_EQ(world.find("barrel"), barrel);
    EXPECT_FALSE(world.find("many"));
}

} // namespace prefabs_test
