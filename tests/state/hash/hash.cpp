#include "ecs/validate.hpp"
#include "state/save_support.hpp"

#include <support/violation.hpp>

#include <bit>
#include <cstring>
#include <random>
#include <set>

namespace hash_test {
using colony::place;
using colony::worker;
using save_support::first;

struct mixed {
    std::uint8_t small;
    double wide;
    std::int32_t unlisted;
};
TAKT_DESCRIBE(mixed, small, wide);

struct samples {
    std::vector<float> values;
};
TAKT_DESCRIBE(samples, values);

struct secret {
    int value;
};
struct wrapper {
    secret inner;
};
TAKT_DESCRIBE(wrapper, inner);
struct cache {
    int value;
};
TAKT_TRAITS(cache, takt::trait::transient);

template <class C>
std::uint64_t hash_of(std::size_t count, const C& value) {
    takt::world world;
    world.spawn_many(count, value);
    return takt::hash(world);
}

TEST(hash, ignores_padding_and_members_that_are_not_described) {
    const auto filled_with = [](int byte) {
        takt::world world;
        world.spawn_many(70, mixed{});
        world.query<mixed>().each([&](mixed& value) {
            std::memset(&value, byte, sizeof value);
            value.small = 1;
            value.wide = 2;
        });
        return takt::hash(world);
    };
    EXPECT_EQ(filled_with(0), filled_with(0xAB));
    EXPECT_EQ(filled_with(0), hash_of(70, mixed{1, 2, 0}));
    EXPECT_NE(filled_with(0), hash_of(70, mixed{1, 3, 0}));
}

TEST(hash, ignores_what_is_left_in_dead_slots) {
    const auto with_remains = [](float x) {
        takt::world world;
        std::vector<takt::entity> all(64);
        world.spawn_many(all, place{1, 2});
        world.get<place>(all[5])->x = world.get<place>(all[63])->x = x;
        world.destroy(all[5]);
        world.remove<place>(all[63]);
        return takt::hash(world);
    };
    EXPECT_EQ(with_remains(1), with_remains(99));
}

TEST(hash, takes_all_nans_as_one_value_and_tells_the_rest_apart) {
    const auto narrow = [](std::uint32_t bits) { return std::bit_cast<float>(bits); };
    const auto wide = [](std::uint64_t bits) { return mixed{0, std::bit_cast<double>(bits), 0}; };
    for (const std::size_t count : {1U, 64U}) {
        const std::uint64_t nan = hash_of(count, place{0, narrow(0x7FC0'0000)});
        EXPECT_EQ(nan, hash_of(count, place{0, narrow(0xFFC0'0000)}));
        EXPECT_EQ(nan, hash_of(count, place{0, narrow(0x7F80'0001)}));
        EXPECT_NE(nan, hash_of(count, place{0, narrow(0x7F80'0000)}));
        EXPECT_NE(hash_of(count, place{0, 0.0F}), hash_of(count, place{0, -0.0F}));
        EXPECT_EQ(hash_of(count, wide(0x7FF8ULL << 48)), hash_of(count, wide((0xFFF0ULL << 48) + 1)));
        EXPECT_NE(hash_of(count, wide(0x7FF8ULL << 48)), hash_of(count, wide(0x7FF0ULL << 48)));
    }
    EXPECT_EQ(hash_of(1, samples{{1, narrow(0x7FC0'0000)}}), hash_of(1, samples{{1, narrow(0xFFC0'0123)}}));
}

TEST(hash, ignores_the_order_in_which_types_were_first_used) {
    takt::world a;
    takt::world b;
    b.on_add<samples>([] {});
    b.on_add<mixed>([] {});
    a.spawn(place{1, 2}, mixed{3, 4, 0});
    b.spawn(mixed{3, 4, 0}, place{1, 2});
    a.set_resource(place{});
    a.set_resource(samples{{1}});
    b.set_resource(samples{{1}});
    b.set_resource(place{});
    EXPECT_EQ(takt::hash(a), takt::hash(b));
}

TEST(hash, names_a_type_that_is_not_described_and_skips_a_transient_one) {
    EXPECT_TRUE(support::violates("'hash_test::secret' has no TAKT_DESCRIBE", [] { hash_of(1, secret{}); }));
    EXPECT_TRUE(support::violates("(in wrapper.inner)", [] { hash_of(1, wrapper{}); }));
    takt::world world;
    world.spawn(place{}, cache{7});
    world.set_resource(cache{8});
    EXPECT_EQ(takt::hash(world), hash_of(1, place{}));
    world.set_resource(secret{});
    EXPECT_TRUE(support::violates("secret", [&] { static_cast<void>(takt::hash(world)); }));
}

TEST(hash, changes_with_each_kind_of_state) {
    colony::game app;
    app.populate();
    takt::world& world = app.world();
    const takt::entity e = world.spawn(place{});
    std::set<std::uint64_t> seen;
    const auto is_new = [&] { return seen.insert(takt::hash(app)).second; };
    EXPECT_TRUE(is_new());
    EXPECT_FALSE(is_new());
    world.get<place>(e)->y = 1;
    EXPECT_TRUE(is_new());
    world.add(e, colony::queen{});
    EXPECT_TRUE(is_new());
    world.get<colony::chamber>(first)->inner[0].door.reset();
    EXPECT_TRUE(is_new());
    world.link<colony::feeds>(e, first);
    EXPECT_TRUE(is_new());
    world.destroy(world.spawn(place{})); // leaves only a generation behind
    EXPECT_TRUE(is_new());
    world.resource<colony::stores>()->history.push_back(0);
    EXPECT_TRUE(is_new());
    app.set_enabled("work", false);
    EXPECT_TRUE(is_new());
}

TEST(hash, kept_up_page_by_page_equals_that_of_a_fresh_copy) {
    std::mt19937 random(5);
    takt::world world;
    std::vector<takt::entity> all(4'200);
    world.spawn_many(all, place{});
    takt::snapshot earlier = world.snapshot();
    for (int round = 0; round != 60; ++round) {
        takt::entity& e = all[random() % 2 == 0 ? random() % 3 : all.size() - 1 - random() % 130];
        switch (random() % 8) {
        case 0: world.destroy(e); break;
        case 1: e = world.spawn(worker{}); break;
        case 2: world.add(e, samples{{static_cast<float>(round)}}); break;
        case 3: world.remove<samples>(e); break;
        case 4: world.add(e, place{static_cast<float>(round), 0}); break;
        case 5: earlier = world.snapshot(); break;
        case 6: world.restore(earlier); break;
        default: world.shrink_to_fit();
        }
        takt::world copy;
        ASSERT_TRUE(
            takt::load_bytes(copy, *takt::save_bytes(world), takt::save_schema().types<place, worker, samples>()));
        takt::detail::validate(world);
        takt::detail::validate(copy);
        ASSERT_EQ(takt::hash(world), takt::hash(copy)) << "in round " << round;
    }
}

} // namespace hash_test
