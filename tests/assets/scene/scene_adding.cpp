#include "scene_text.hpp"

#include <support/limited_memory.hpp>
#include <takt/app/app.hpp>

#include <stdexcept>
#include <thread>

namespace scene_tests::adding {

takt::scene fleet() {
    return *takt::parse_scene(
        file_of(
            R"({"name": "a", "prefab": "ship", "relations": {"trade": ["pier"]}}, {"name": "pier", "components": {"cargo": {"escorts": ["a"]}}})",
            ship_prefab + R"(, "resources": {"weather": {"beacon": "pier"}})"),
        schema());
}

TEST(scene_adding, joins_what_is_in_the_world_as_often_as_asked) {
    takt::world world;
    world.destroy(world.spawn(takt::name{"gone"}));
    const takt::entity old = world.spawn(takt::name{"pier"});
    world.set_resource(weather{0.5, old});
    const takt::scene scene = fleet();
    for (int round = 0; round != 2; ++round) {
        const std::vector<takt::entity> roots = *scene.add_to(world);
        ASSERT_EQ(roots.size(), 2U);
        EXPECT_EQ(family(world, roots[0]), "a(mast(flag) gun)");
        EXPECT_EQ(world.get<cargo>(roots[1])->escorts, std::set{roots[0]});
        EXPECT_EQ(world.resource<weather>()->beacon, roots[1]);
        EXPECT_EQ(world.resource<weather>()->rain, 0);
    }
    EXPECT_EQ(world.size(), 11U);
    EXPECT_TRUE(takt::scene{}.add_to(world)->empty());
}

TEST(scene_adding, gives_the_ids_of_spawning_each_entity_in_turn_and_rewinds) {
    takt::world by_hand;
    const takt::entity a = by_hand.spawn(health{}, takt::name{"a"});
    by_hand.link<takt::child_of>(by_hand.spawn(position{}), a);
    by_hand.spawn(takt::name{"b"}, health{7});

    takt::world world;
    const std::uint64_t empty = takt::hash(world);
    const takt::snapshot before = world.snapshot();
    ASSERT_TRUE(
        takt::parse_scene(
            file_of(R"({"name": "a", "components": {"health": {}}, "children": [{"components": {"position": {}}}]},
        {"name": "b", "components": {"health": {"points": 7}}})"),
            schema())
            ->add_to(world));
    EXPECT_EQ(takt::hash(world), takt::hash(by_hand));
    world.restore(before);
    EXPECT_EQ(takt::hash(world), empty);
}

TEST(scene_adding, runs_observers_once_all_of_it_stands) {
    takt::world world;
    std::string seen;
    const takt::connection watch = world.on_add<aim>([&](takt::entity e, const aim& added) {
        seen += family(world, e) + ">" + family(world, added.target) + " ";
        EXPECT_EQ(world.resource<weather>()->beacon, world.find("pier"));
    });
    ASSERT_TRUE(fleet().add_to(world));
    EXPECT_EQ(seen, "a(mast(flag) gun)>gun gun>a(mast(flag) gun) ");
}

TEST(scene_adding, changes_nothing_if_ids_or_memory_run_out) {
    const takt::scene scene = fleet();
    takt::world small{{.id_limit = 128}};
    small.spawn(health{});
    const std::uint64_t before = takt::hash(small);
    EXPECT_EQ(failure(scene.add_to(small)),
              "the world has too few ids left for the scene's 5 entities: raise world_options::id_limit");
    EXPECT_EQ(takt::hash(small), before);

    support::limited_memory memory;
    for (int allowed = 0;; allowed += 1 + allowed / 16) {
        takt::world world{{.memory = &memory}};
        world.spawn(health{});
        memory.fail_after = allowed;
        try {
            const bool added = static_cast<bool>(scene.add_to(world));
            memory.fail_after = -1;
            EXPECT_TRUE(added && allowed > 10);
            break;
        } catch (const std::bad_alloc&) {
            ASSERT_EQ(takt::hash(world), before) << allowed;
            takt::detail::validate(world);
        }
    }
}

/// Can be neither copied nor always moved.
struct fragile {
    fragile() = default;
    fragile(fragile&& other) : breaks(other.breaks) { // NOLINT(*-noexcept-move-*, bugprone-exception-escape)
        if (breaks) throw std::runtime_error("broke");
    }
    bool breaks = false;
};
TAKT_DESCRIBE(fragile, breaks);
TAKT_TRAITS(fragile, takt::trait::transient);

TEST(scene_adding, changes_nothing_if_a_constructor_throws) {
    const takt::scene_schema types = schema().components<fragile>().resources<fragile>();
    takt::world world;
    world.set_resource(weather{0.5, {}});
    const std::uint64_t before = takt::hash(world);
    for (const std::string& text :
         {file_of(R"({"children": [{"components": {"fragile": {"breaks": true}}}]})",
                  R"("resources": {"weather": {}})"),
          file_of(R"({"children": [{}]})", R"("resources": {"weather": {}, "fragile": {"breaks": true}})")}) {
        EXPECT_THROW(static_cast<void>(takt::parse_scene(text, types)->add_to(world)), std::runtime_error);
        EXPECT_EQ(takt::hash(world), before);
        takt::detail::validate(world);
    }
}

TEST(scene_adding, works_in_a_system_of_an_app_whose_world_can_be_written_again) {
    takt::app app;
    app.world().set_resource(mood::wary);
    app.on_enter(mood::wary, "load", [level = fleet()](takt::world& world) { EXPECT_TRUE(level.add_to(world)); });
    app.step();
    EXPECT_EQ(app.world().size(), 5U);
    const takt::scene_schema types = schema().resources<mood>();
    EXPECT_EQ(*world_of(*takt::format_scene(app.world(), types), types).resource<mood>(), mood::wary);
}

TEST(scene_adding, works_from_several_threads_at_once) {
    const takt::scene scene = fleet();
    std::uint64_t other = 0;
    std::thread loader([&] { other = takt::hash(world_of(scene)); });
    const std::uint64_t own = takt::hash(world_of(scene));
    loader.join();
    EXPECT_EQ(own, other);
}

TEST(scene_as_a_prefab, has_its_one_entity_as_the_root_or_else_a_new_one) {
    const takt::prefab ship = *takt::parse_scene(file_of(R"({"prefab": "ship"})", ship_prefab), schema())->to_prefab();
    takt::world world;
    world.spawn(ship);
    const takt::entity second = world.spawn(ship, takt::name{"b"});
    EXPECT_EQ(family(world, second), "b(mast(flag) gun)");
    EXPECT_EQ(world.get<aim>(second)->target, world.find(second, "gun"));
    const takt::prefab two = *takt::parse_scene(file_of(R"({"name": "x"}, {"name": "y"})"), schema())->to_prefab();
    EXPECT_EQ(family(world, world.spawn(two)), "_(x y)");
}

TEST(scene_as_a_prefab, refuses_resources_and_what_cannot_be_copied) {
    EXPECT_TRUE(failure(fleet().to_prefab())
                    .ends_with("resources.weather: a prefab cannot have resources: move them to the level's file"));
    const takt::scene scene = *takt::parse_scene(one_entity(R"("fragile": {})"), schema().components<fragile>());
    EXPECT_NE(failure(scene.to_prefab()).find("'fragile' cannot be copied"), std::string::npos);
    EXPECT_EQ(world_of(scene).query<const fragile>().count(), 1U);
}

} // namespace scene_tests::adding
