#include <takt/app/app.hpp>
#include <takt/state/hash.hpp>
#include <takt/state/save.hpp>

#include <gtest/gtest.h>
#include <support/violation.hpp>

#include <algorithm>
#include <memory>
#include <optional>
#include <string>
#include <vector>

// Ordinary mistakes: each gives the right result, or a broken precondition that names the system and the type.
namespace mistakes_test {

using support::violates;
using takt::child_of;
using takt::entity;

struct armour {
    int plates = 0;
};
TAKT_DESCRIBE(armour, plates);
TAKT_TRAITS(armour, takt::trait::tracked);

/// Notes whom a query meets while it is being moved or copied.
struct onlooker {
    onlooker(const takt::world& in, std::vector<entity>& list) : world(&in), met(&list) {}
    onlooker(const onlooker& other) : world(other.world), met(other.met) {
        world->query<const armour>().each([&](entity e, const armour&) {
            EXPECT_TRUE(world->alive(e));
            met->push_back(e);
        });
    }
    onlooker& operator=(const onlooker&) = default;

    const takt::world* world;
    std::vector<entity>* met;
};

TEST(mistakes, a_query_in_a_constructor_meets_only_handles_that_are_right) {
    takt::world world;
    std::vector<entity> met;
    const entity first = world.spawn(armour{}, onlooker(world, met));
    world.spawn(armour{}, onlooker(world, met));
    world.spawn_many(70, armour{}, onlooker(world, met));
    world.clone(first);
    world.defer([&](takt::commands commands) { commands.spawn(armour{}, onlooker(world, met)); });
    EXPECT_FALSE(met.empty());
    EXPECT_TRUE(std::ranges::all_of(met, [&](entity e) { return world.alive(e); }));
}

TEST(mistakes, a_loop_over_sources_visits_each_once_wherever_it_moves_them) {
    for (std::uint64_t seed = 0; seed != 300; ++seed) {
        takt::rng random(seed);
        takt::world world;
        const entity parent = world.spawn();
        const entity other = world.spawn();
        std::vector<entity> children(6);
        for (entity& child : children) world.link<child_of>(child = world.spawn(), parent);
        std::vector<entity> visited;
        for (const entity child : world.sources<child_of>(parent)) {
            visited.push_back(child);
            const entity before = children[random.below(6)];
            switch (random.below(6)) {
            case 0: world.link<child_of>(child, other); break;
            case 1: world.destroy(child); break;
            case 2: world.link<child_of>(child, parent); break;
            case 3: break;
            default:
                if (before != child && world.target<child_of>(before) == parent)
                    world.link<child_of>(child, parent, before);
            }
        }
        ASSERT_EQ(visited, children) << "seed " << seed;
    }
}

struct news {
    int number = 0;
};
TAKT_DESCRIBE(news, number);

TEST(mistakes, a_frame_system_gets_each_start_up_event_once_across_restores) {
    for (const bool snapshot_after_start : {false, true}) {
        takt::app app({.threads = 1});
        std::vector<int> seen;
        app.on_start("greet", [](takt::event_writer<news> out) { out.send({1}); });
        app.on_tick("chat", [](takt::event_writer<news> out) { out.send({2}); });
        app.on_frame("show", [&](takt::event_reader<news> in) {
            for (const news& each : in) seen.push_back(each.number);
        });
        if (snapshot_after_start) app.step(0);
        const takt::snapshot kept = app.snapshot();
        app.step(2);
        app.restore(kept);
        app.step();
        app.frame({});
        EXPECT_EQ(seen, (std::vector{1, 2}));
    }
}

struct checkpoint {
    takt::snapshot last;
};
struct owner {
    std::shared_ptr<int> token;
};

TEST(mistakes, snapshots_that_state_holds_end_with_the_world) {
    const auto token = std::make_shared<int>();
    takt::snapshot survivor;
    {
        takt::world world;
        const entity e = world.spawn(owner{token}, checkpoint{});
        for (int i = 0; i != 20'000; ++i) world.set_resource(checkpoint{world.snapshot()});
        world.get<checkpoint>(e)->last = world.snapshot();
        survivor = world.snapshot();
    }
    EXPECT_GT(token.use_count(), 1);
    survivor = {};
    EXPECT_EQ(token.use_count(), 1);
}

TEST(mistakes, commands_cannot_be_used_after_their_owner) {
    takt::world world;
    std::optional<takt::commands> kept;
    std::optional<takt::pending> unborn;
    world.defer([&](takt::commands commands) { kept = commands, unborn = commands.spawn(); });
    EXPECT_TRUE(violates("do not keep them", [&] { kept->spawn(armour{}); }));
    EXPECT_TRUE(violates("do not keep them", [&] { kept->add(*unborn, armour{}); }));
    std::optional<takt::event_writer<news>> writer;
    {
        takt::app app({.threads = 1});
        app.on_tick("leak",
                    [&](takt::commands commands, takt::event_writer<news> out) { kept = commands, writer = out; });
        app.step();
    }
    EXPECT_TRUE(violates("do not keep them", [&] { kept->destroy(entity{}); }));
    EXPECT_TRUE(violates("do not keep them", [&] { writer->send({}); }));
    takt::world other;
    other.defer([&](takt::commands commands) {
        EXPECT_TRUE(violates("a pending entity", [&] { commands.add(*unborn, armour{}); }));
    });
    EXPECT_EQ(world.size(), 1U);
}

struct mesh {};
TAKT_TRAITS(mesh, takt::trait::transient);

TEST(mistakes, a_load_brings_other_entities_even_where_the_handles_are_equal) {
    takt::app stranger({.threads = 1});
    takt::app app({.threads = 1});
    std::string told;
    app.on_frame("show", [&](takt::removed<armour> gone, takt::query<takt::added<armour>> fresh) {
        told = std::to_string(gone.size()) + " gone, " + std::to_string(fresh.count()) + " new";
    });
    const entity e = app.world().spawn(armour{}, mesh{});
    ASSERT_EQ(stranger.world().spawn(armour{}), e);
    app.frame({});

    takt::world clone;
    clone.restore(app.snapshot());
    app.restore(clone.snapshot());
    app.frame({});
    EXPECT_TRUE(app.world().has<mesh>(e)) << "a clone has the same past";
    EXPECT_EQ(told, "0 gone, 0 new");

    ASSERT_TRUE(takt::load_bytes(app, *takt::save_bytes(stranger)));
    app.frame({});
    EXPECT_FALSE(app.world().has<mesh>(e));
    EXPECT_EQ(told, "1 gone, 1 new");
}

template <class System>
testing::AssertionResult refused(System system, std::string_view words) {
    takt::app app({.threads = 3});
    app.world().spawn_many(500, armour{}, news{});
    app.on_tick("siege", std::move(system));
    return violates(words, [&] { app.step(); });
}

TEST(mistakes, a_broken_rule_names_the_system_the_type_and_the_way_out) {
    EXPECT_TRUE(refused(
        [](takt::query<const news> all, takt::query<armour> victims) {
            all.par_each([&](entity e, const news&) { static_cast<void>(victims.get<armour>(e)); });
        },
        "in system 'siege': 'armour': a par_each body writes only its arguments"));
    EXPECT_TRUE(refused(
        [](takt::query<armour> all) {
            all.par_each([&](entity e, armour&) { static_cast<void>(all.get<const armour>(e)); });
        },
        "in system 'siege': 'armour': a par_each body cannot look up a component that the loop writes: take it as"));
    EXPECT_TRUE(refused([](takt::query<const armour> all,
                           takt::resource<news> latest) { all.par_each([&](const armour&) { latest->number = 1; }); },
                        "in system 'siege': 'news': "));
    EXPECT_TRUE(refused([](takt::query<const armour> all) { static_cast<void>(all.single()); }, "armour"));
    EXPECT_TRUE(refused([](takt::world& world) { static_cast<void>(world.snapshot()); }, "in system 'siege': "));
    takt::world world;
    EXPECT_FALSE(violates("in system", [&] { static_cast<void>(world.query<const armour>().single()); }));
}

TEST(mistakes, effects_are_matched_across_a_rerun_in_any_order) {
    for (std::uint64_t seed = 0; seed != 50; ++seed) {
        takt::rng random(seed);
        takt::app app({.threads = 1});
        std::vector<int> sent;
        std::vector<int> balance(8);
        int calls = 0;
        app.on_tick("play", [&](takt::effects<news> out) {
            for (const int number : sent) out.send({number});
        });
        app.on_effect<news>([&](const news& n) { ++balance.at(static_cast<std::size_t>(n.number)), ++calls; });
        app.on_effect_withdrawn<news>(
            [&](const news& n) { --balance.at(static_cast<std::size_t>(n.number)), ++calls; });
        const takt::snapshot start = app.snapshot();
        for (int run = 0; run != 4; ++run) {
            sent.resize(random.below(20));
            std::vector<int> expected(8);
            for (int& number : sent) ++expected.at(static_cast<std::size_t>(number = random.between(0, 7)));
            for (std::size_t i = 0; i != 8; ++i) calls -= std::abs(expected[i] - balance[i]);
            app.restore(start);
            app.step();
            ASSERT_EQ(balance, expected);
            ASSERT_EQ(calls, 0) << "only the difference is told";
        }
    }
}

} // namespace mistakes_test
