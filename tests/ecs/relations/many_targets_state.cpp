#include "ecs/validate.hpp"
#include "state/reseal.hpp"
#include "trade.hpp"

#include <takt/ecs/reflect.hpp>
#include <takt/state/diff.hpp>
#include <takt/state/hash.hpp>
#include <takt/state/save.hpp>

#include <support/violation.hpp>

#include <set>

namespace many_targets_state_test {

using namespace trading;

const takt::save_schema schema = takt::save_schema().relations<sees, stock>();

struct market {
    market() {
        world.link(e[0], e[2], stock{5, "dry", e[1]});
        world.link(e[0], e[1], stock{7});
        world.link(e[1], e[2], stock{9});
        world.link<sees>(e[2], e[2]);
    }
    takt::world world;
    entity_list e = spawn_some(world, 3);
};

TEST(many_targets_state, does_not_depend_on_how_the_links_came_about) {
    market plain, winding;
    takt::world& world = winding.world;
    const entity_list& e = winding.e;
    const takt::snapshot start = world.snapshot();
    world.link<sees>(e[0], e[1]);
    world.unlink<stock>(e[0], e[1]);
    EXPECT_NE(takt::hash(world), takt::hash(plain.world));
    world.unlink<sees>(e[0], e[1]);
    world.link(e[0], e[1], stock{7});
    EXPECT_EQ(takt::hash(world), takt::hash(plain.world));
    EXPECT_EQ(*takt::save_bytes(world), *takt::save_bytes(plain.world));
    world.clear();
    world.restore(start);
    EXPECT_EQ(takt::hash(world), takt::hash(plain.world));
}

TEST(many_targets_state, a_diff_and_a_path_name_the_field_of_the_link) {
    market left, right;
    right.world.link(right.e[0], right.e[2], stock{6, "dry", right.e[1]});
    const std::vector<takt::difference> found = takt::diff(left.world, right.world);
    ASSERT_EQ(found.size(), 1U);
    EXPECT_EQ(found[0].message(), "entity 0v1: takt.linked<stock>.targets[1].data.count: 5 != 6");
    EXPECT_EQ(*takt::read_field(left.world, left.e[0], "takt.linked<stock>.targets[1].data.count"), "5");
    EXPECT_FALSE(takt::write_field(left.world, left.e[0], "takt.linked<stock>.targets", "[]"));
}

struct wares {
    double amount = 0;
};
TAKT_DESCRIBE(wares, amount);
TAKT_TRAITS(wares, takt::trait::many_targets);

struct watches {};
TAKT_DESCRIBE(watches);

TEST(many_targets_state, a_save_can_be_loaded_renamed_or_dropped_but_not_as_one_target) {
    const market saved;
    const std::string bytes = *takt::save_bytes(saved.world);
    takt::world world;
    ASSERT_TRUE(takt::load_bytes(world, bytes, schema));
    EXPECT_EQ(takt::hash(world), takt::hash(saved.world));

    takt::world later;
    takt::save_schema changes;
    changes.relations<wares>().rename("stock", "wares").rename_field<wares>("count", "amount").drop("sees");
    changes.drop_unknown();
    const takt::result<> loaded = takt::load_bytes(later, bytes, changes);
    ASSERT_TRUE(loaded) << loaded.error().message();
    EXPECT_EQ(later.link_data<wares>(saved.e[1], saved.e[2])->amount, 9);
    EXPECT_FALSE(
        takt::load_bytes(later, bytes, takt::save_schema().relations<stock, watches>().rename("sees", "watches")));
    EXPECT_FALSE(takt::load_bytes(later, bytes, takt::save_schema(schema).drop("takt.sources<stock>")));
}

TEST(many_targets_state, a_damaged_save_is_refused_or_holds_together) {
    const std::string bytes = *takt::save_bytes(market().world);
    std::set<std::string> causes;
    takt::world world;
    for (std::size_t i = bytes.find("takt.sources<stock>"); i != bytes.size() - 8; ++i)
        for (const int flip : {1, 3}) {
            std::string damaged = bytes;
            damaged[i] = static_cast<char>(damaged[i] ^ flip);
            const takt::result<> loaded = takt::load_bytes(world, save_support::resealed(damaged), schema);
            if (!loaded) causes.insert(loaded.error().cause);
            takt::detail::validate(world);
            world.clear();
        }
    EXPECT_TRUE(causes.contains("it is linked with an entity that is not alive"));
    EXPECT_TRUE(causes.contains("its links are repeated or out of order"));
    EXPECT_TRUE(causes.contains("one of its links is missing at the other end"));
}

TEST(many_targets_state, validate_finds_an_empty_list) {
    market broken;
    auto* list = const_cast<takt::linked<sees>*>(broken.world.get<const takt::linked<sees>>(broken.e[2]));
    *list = {};
    EXPECT_TRUE(support::violates("its list of links is empty", [&] { takt::detail::validate(broken.world); }));
}

} // namespace many_targets_state_test
