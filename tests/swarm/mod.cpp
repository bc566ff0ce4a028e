#include "support/scratch_folder.hpp"

#include <swarm/session.hpp>

#include <takt/app/app.hpp>
#include <takt/state/hash.hpp>

#include <gtest/gtest.h>

namespace swarm_mod_test {

/// From tick `from` on, it pushes the ship and counts in a resource.
std::string wind(int strength, int from, const std::string& fields = "'ticks: i32'", const std::string& more = "") {
    return "takt.define('gusts', {" + fields + "}) local strength, from = " + std::to_string(strength) + ", " +
           std::to_string(from) + R"(
        takt.on_tick("wind", { takt.query "velocity, with ship", takt.resource "gusts" }, function(ships, gusts)
          gusts.ticks = gusts.ticks + 1
          for _, v in ships:each() do v.x = v.x + (takt.tick() >= from and strength or 1) end )" +
           more + " end)";
}

struct modded_game {
    explicit modded_game(const std::string& source) : game(app, flags_for(folder.write("mod.lua", source))) {
        game.show_news = [this](const std::string& text) { news = text; };
        EXPECT_TRUE(game.start(8));
    }

    static swarm::flags flags_for(std::string script) {
        swarm::flags given;
        given.script = std::move(script);
        return given;
    }

    void change_to(const std::string& source) {
        folder.write("mod.lua", source);
        const std::uint64_t before = tick();
        game.script()->look();
        EXPECT_EQ(tick(), before) << "the file may be half written";
        game.script()->look();
    }

    /// The player's hands are off the keys while the past is played again.
    void play_until(std::uint64_t end) {
        while (tick() != end) {
            const auto turn = static_cast<float>(tick()) / 20;
            const auto flown = swarm::controls::make(swarm::direction(turn), {1, 0}, false, false);
            ASSERT_TRUE(game.tick(game.script()->ticks_to_replay() != 0 ? swarm::controls{} : flown));
        }
    }

    [[nodiscard]] std::uint64_t tick() const { return app.clock().tick(); }

    support::scratch_folder folder;
    takt::app<> app{{.threads = 1}};
    swarm::session game;
    std::string news;
};

TEST(swarm_mod, a_change_plays_the_last_five_seconds_again_under_the_new_rule) {
    modded_game changed(wind(1, 0));
    changed.play_until(375);
    changed.change_to(wind(5, 0));
    EXPECT_EQ(changed.tick(), 75U);
    changed.play_until(150);
    changed.change_to(wind(9, 0, "'ticks: i64'"));
    EXPECT_EQ(changed.tick(), 75U);
    EXPECT_EQ(changed.game.script()->ticks_to_replay(), 300U);
    changed.play_until(380);

    modded_game planned(wind(9, 75, "'ticks: i64'"));
    planned.play_until(380);
    EXPECT_EQ(takt::hash(changed.app), takt::hash(planned.app));
}

TEST(swarm_mod, a_mistake_leaves_the_game_as_it_would_have_been) {
    const std::string old_rule = wind(1, 0, "'ticks: i32', 'sum: i32'", "gusts.sum = gusts.sum + takt.tick()");
    modded_game game(old_rule);
    game.play_until(310);
    const std::uint64_t hash = takt::hash(game.app);

    game.change_to("\nif then");
    EXPECT_NE(game.news.find("mod.lua: line 2: "), std::string::npos) << game.news;
    EXPECT_EQ(takt::hash(game.app), hash);
    std::filesystem::remove(game.folder.path("mod.lua"));
    for (int look = 0; look != 2; ++look) game.game.script()->look();
    EXPECT_NE(game.news.find("cannot be read"), std::string::npos) << game.news;

    game.change_to(wind(7, 0, "'ticks: f64'", "gusts.ticks = 1e30 assert(takt.tick() < 40, 'late')"));
    game.play_until(310);
    EXPECT_NE(game.news.find("system 'wind': late\nback to the old rule"), std::string::npos) << game.news;
    EXPECT_EQ(takt::hash(game.app), hash);
}

TEST(swarm_mod, rewinding_gives_the_ship_back_and_a_later_error_is_news) {
    modded_game game(wind(1, 0));
    game.play_until(20);
    game.change_to(wind(2, 0, "'ticks: i32'", "assert(takt.tick() < 15, 'late')"));
    EXPECT_EQ(game.tick(), 0U);
    game.play_until(5);
    const takt::snapshot earlier = game.app.snapshot();
    game.play_until(8);
    game.app.restore(earlier);
    EXPECT_EQ(game.game.script()->ticks_to_replay(), 0U);
    game.play_until(18);
    EXPECT_TRUE(game.news.ends_with("late")) << game.news;

    game.game.show_news = nullptr;
    EXPECT_FALSE(game.game.tick({}));
}

TEST(swarm_mod, the_shipped_mod_bends_the_swarm_alike_on_any_number_of_threads) {
    const auto play = [](unsigned threads, bool takes_a_gem) {
        takt::app<> app{{.threads = threads}};
        swarm::flags given = modded_game::flags_for(SHIPPED_MOD);
        given.self_check = threads != 1;
        swarm::session game{app, given};
        EXPECT_TRUE(game.start(300));
        if (takes_a_gem) app.world().spawn(swarm::gem{}, swarm::position{}, swarm::velocity{});
        for (int i = 0; i != 5; ++i) EXPECT_TRUE(game.tick({}));
        float turning = 0;
        app.world().query<const swarm::position, const swarm::velocity, takt::with<swarm::agent>>().each(
            [&](const swarm::position& p, const swarm::velocity& v) { turning += p.x * v.y - p.y * v.x; });
        return std::pair{takt::hash(app), turning};
    };
    const auto bent = play(1, true);
    EXPECT_EQ(play(3, true), bent);
    EXPECT_LT(bent.second, play(1, false).second - 10'000);
}

TEST(swarm_mod, flags_that_cannot_carry_a_script_are_refused) {
    for (const auto& [flag, value] : {std::pair{"--join", "127.0.0.1:1"},
                                      {"--watch", "127.0.0.1:1"},
                                      {"--record", "a.replay"},
                                      {"--replay", "a.replay"}}) {
        const std::string arguments[] = {"--script", "a.lua", flag, value};
        EXPECT_TRUE(swarm::parse_flags(arguments).error().message().starts_with("--script: cannot go with")) << flag;
    }
    const std::string overwriting[] = {"--script", "a.lua", "--save", "a.lua"};
    EXPECT_FALSE(swarm::parse_flags(overwriting));
}

} // namespace swarm_mod_test
