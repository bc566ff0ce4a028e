#include <colony/game.hpp>

#include <takt/state/audit.hpp>
#include <takt/state/hash.hpp>
#include <takt/state/self_check.hpp>

#include <gtest/gtest.h>

#include <algorithm>

namespace colony_test {

using namespace colony;

struct game {
    explicit game(unsigned threads) : app{takt::options{.threads = threads}, *read_campaign(COLONY_LEVELS)} {
        app.install(rules);
    }

    [[nodiscard]] std::size_t levels_done() { return app.world().resource<const progress>()->levels_done; }
    void play_to(std::uint64_t tick) { app.step(tick - app.clock().tick()); }

    takt::app<campaign> app;
};

/// The whole game on one thread, which the others must match.
struct reference {
    reference() {
        game one(1);
        one.app.step(0);
        const auto play_while = [&](std::size_t done) {
            while (one.levels_done() == done && hashes.size() < 3000) {
                hashes.push_back(takt::hash(one.app));
                one.app.step();
            }
            return one.app.clock().tick();
        };
        second_level = play_while(0);
        feast = play_while(1);
        for (int i = 0; i != 20; ++i, one.app.step()) hashes.push_back(takt::hash(one.app));
        end = one.app.snapshot();
    }

    std::vector<std::uint64_t> hashes; ///< By tick.
    std::uint64_t second_level = 0, feast = 0;
    takt::snapshot end;
};

const reference& expected() {
    static const reference played;
    return played;
}

/// An app at that tick, without the time that it takes to play there again.
void jump(game& g, std::uint64_t tick) {
    static std::map<std::uint64_t, takt::snapshot> known;
    if (const auto after = known.upper_bound(tick); after != known.begin()) g.app.restore(std::prev(after)->second);
    g.play_to(tick);
    known[tick] = g.app.snapshot();
}

TEST(colony, both_levels_are_won_with_the_help_of_allies) {
    game g(1);
    g.app.restore(expected().end);
    const takt::world& world = g.app.world();
    ASSERT_EQ(g.levels_done(), 2U);
    EXPECT_EQ(*world.resource<const season>(), season::feast);
    int gifts = 0;
    for (const char* name : {"Alder", "Birch", "Cedar"}) {
        const takt::entity village = world.find(name);
        for (const auto& [good, wanted] : world.resource<const level>()->goal)
            EXPECT_GE(world.get<const bag>(village)->count(good), wanted) << name << ' ' << good;
        for (const takt::entity other : world.targets<ally>(village))
            gifts += world.link_data<ally>(village, other)->gifts;
    }
    EXPECT_GT(gifts, 0);
    const auto& tiles = world.resource<const terrain>()->tiles;
    EXPECT_TRUE(std::ranges::any_of(tiles, [](const tile& t) { return t.wear == tile::road; }));
}

TEST(colony, the_quickest_worker_gets_the_last_load) {
    game g(2);
    g.app.step(0);
    takt::world& world = g.app.world();
    const position spot{0.5F, 39.5F};
    world.resource<terrain>()->tiles.edit(terrain::index_of(spot)) = {ground::rock, 1};
    const auto worker = [&](float speed) {
        return world.spawn(spot, unit{.speed = speed}, member{world.find("Alder")}, order{gather{spot}}, bag{});
    };
    const takt::entity slow = worker(0.1F), quick = worker(0.4F), middling = worker(0.2F);
    g.app.step();
    EXPECT_EQ(world.get<const bag>(quick)->count("stone"), 1);
    EXPECT_TRUE(world.get<const bag>(slow)->goods.empty());
    EXPECT_TRUE(world.get<const bag>(middling)->goods.empty());
}

TEST(colony, guards_spare_allies_until_the_link_ends) {
    game g(2);
    g.app.step(0);
    takt::world& world = g.app.world();
    const takt::entity alder = world.find("Alder"), birch = world.find("Birch");
    world.spawn(position{1, 1}, unit{role::guard, 0, 1}, member{alder}, order{});
    const takt::entity visitor = world.spawn(position{1, 1}, unit{.speed = 0}, member{birch}, order{}, health{1, 1});
    g.app.step(6);
    EXPECT_TRUE(world.alive(visitor));
    world.unlink<ally>(alder, birch);
    g.app.step(6);
    EXPECT_FALSE(world.alive(visitor));
}

TEST(colony, every_tick_has_one_hash_on_1_2_and_7_threads) {
    for (const unsigned threads : {2U, 7U}) {
        game g(threads);
        g.app.step(0);
        for (const std::uint64_t hash : expected().hashes) {
            ASSERT_EQ(takt::hash(g.app), hash) << threads << " threads, tick " << g.app.clock().tick();
            g.app.step();
        }
    }
}

TEST(colony, a_rewind_over_the_end_of_a_level_gives_the_same_hash) {
    for (const std::uint64_t change : {expected().second_level, expected().feast}) {
        game g(2);
        jump(g, change - 25);
        const takt::snapshot before = g.app.snapshot();
        g.play_to(change + 15);
        g.app.restore(before);
        EXPECT_EQ(takt::hash(g.app), expected().hashes[change - 25]);
        g.play_to(change + 15);
        EXPECT_EQ(takt::hash(g.app), expected().hashes[change + 15]);
    }
}

TEST(colony, a_load_gives_the_same_hash_in_a_new_app_and_in_a_used_one) {
    game used(7);
    used.app.restore(expected().end);
    const std::uint64_t second = expected().second_level, feast = expected().feast;
    for (const std::uint64_t tick : {std::uint64_t{0}, second - 10, second, feast - 10, feast}) {
        game saver(1), fresh(2);
        jump(saver, tick);
        const auto bytes = takt::save_bytes(saver.app, saved_types());
        ASSERT_TRUE(bytes) << bytes.error().message();
        for (game* g : {&fresh, &used}) {
            const takt::result<> loaded = takt::load_bytes(g->app, *bytes, saved_types());
            ASSERT_TRUE(loaded) << loaded.error().message();
            g->app.step(19);
            EXPECT_EQ(takt::hash(g->app), expected().hashes[tick + 19]) << "saved at " << tick;
        }
    }
}

TEST(colony, the_audit_and_the_self_check_find_nothing) {
    for (const std::uint64_t tick : {std::uint64_t{0}, expected().second_level - 10, expected().feast - 10}) {
        game g(2);
        if (tick != 0) jump(g, tick);
        if (const auto failure = takt::self_check(g.app, 19)) ADD_FAILURE() << failure->message();
        EXPECT_EQ(takt::hash(g.app), expected().hashes[tick + 19]);
        for (const takt::audit_finding& found : takt::audit(g.app)) ADD_FAILURE() << found.message();
    }
}

TEST(colony, the_picture_shows_the_land_and_leaves_the_state_alone) {
    takt::recording_renderer screen{picture_size};
    takt::app app{takt::options{.threads = 2}, *read_campaign(COLONY_LEVELS), screen};
    app.install(rules);
    app.install(picture);
    app.step(30);
    app.frame({});
    EXPECT_GT(screen.quads().size(), std::size_t{terrain::width} * terrain::height);
    EXPECT_EQ(takt::hash(app), expected().hashes[30]);
}

} // namespace colony_test
