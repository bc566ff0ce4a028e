#include "state/save_support.hpp"

#include <support/scratch_folder.hpp>

// A save that succeeds loads again under the same schema.
namespace loads_again_test {
using namespace save_support;
using colony::chamber;
using colony::place;
using takt::save_schema;

/// Far larger in memory than in a save.
struct brain {
    std::array<float, 100> cache{};
    bool awake = false;
};
TAKT_DESCRIBE(brain, awake);

struct hive {
    std::vector<std::optional<brain>> cells;
    std::string name;
};
TAKT_DESCRIBE(hive, cells, name);

void fill(takt::world& world, takt::rng random) {
    std::vector<takt::entity> all(random.below(600) + 1);
    world.spawn_many(all, place{});
    for (std::uint32_t left = random.below(12); left != 0; --left) {
        const takt::entity e = all[random.below(static_cast<std::uint32_t>(all.size()))];
        switch (random.below(3)) {
        case 0: world.add(e, brain{}); break;
        case 1: world.add(e, chamber{"hall", std::vector<chamber>(random.below(40)), {}, {}}); break;
        default: world.add(e, hive{{random.below(200), brain{}}, std::string(random.below(900), 'x')});
        }
    }
}

TEST(save, succeeds_under_exactly_the_memory_limits_that_its_load_does) {
    for (std::uint64_t seed = 0; seed != 8; ++seed) {
        colony::game app;
        fill(app.world(), takt::rng(seed));
        const std::string bytes = *takt::save_bytes(app);
        std::size_t too_small = 0;
        for (std::size_t enough = std::size_t{1} << 23; enough - too_small > 1;) {
            const std::size_t limit = (too_small + enough) / 2;
            const save_schema schema = save_schema().limit_memory(limit);
            const bool saves = static_cast<bool>(takt::save_bytes(app, schema));
            ASSERT_EQ(saves, static_cast<bool>(takt::load_bytes(app, bytes, schema))) << seed << ": " << limit;
            (saves ? enough : too_small) = limit;
        }
        EXPECT_GT(too_small, bytes.size());
    }
}

TEST(save, that_would_not_load_leaves_the_old_file) {
    const support::scratch_folder folder;
    const save_schema schema = save_schema().limit_memory(100'000);
    takt::world world;
    world.spawn(hive{});
    ASSERT_TRUE(takt::save(world, folder.path("slot"), schema));
    world.get<hive>(first)->cells.resize(1000);
    EXPECT_EQ(
        takt::save(world, folder.path("slot"), schema).error().cause,
        "cannot be saved, since it would not load again: entity 0v1: hive.cells: the state is larger than the limit "
        "of 100000 bytes: see save_schema::limit_memory");
    ASSERT_TRUE(takt::load(world, folder.path("slot"), schema));
    EXPECT_TRUE(world.get<hive>(first)->cells.empty());
}

TEST(save, refuses_a_rule_without_a_version_that_would_stop_its_load) {
    takt::app<> app({.threads = 1});
    app.on_tick("waves", [](takt::local<float>, takt::local<int>) {});
    app.world().spawn(place{}, brain{});
    for (const auto& [from, to] : {std::pair{"waves/local", "waves/local 2"}, {"place", "brain"}, {"place", "spot"}}) {
        EXPECT_TRUE(failure(takt::save_bytes(app, save_schema(1).rename(from, to))).ends_with("needs a version")) << to;
        EXPECT_EQ(failure(takt::save_bytes(app, save_schema(1).rename(from, to, 1))), "");
    }
    EXPECT_EQ(failure(takt::save_bytes(app, save_schema().drop("place"))), "");
}

TEST(save, of_an_app_that_holds_the_state_of_systems_that_it_lacks_loads_there) {
    colony::game source;
    source.populate();
    takt::app<> app({.threads = 1});
    app.restore(source.snapshot());
    ASSERT_EQ(failure(takt::load_bytes(app, *takt::save_bytes(app))), "");
    EXPECT_EQ(takt::hash(app), takt::hash(source));
}

} // namespace loads_again_test
