#include <swarm/session.hpp>

#include <takt/app/app.hpp>

#include <gtest/gtest.h>

namespace swarm_session_test {

TEST(swarm_session, the_self_check_passes_the_game_and_names_a_system_that_cheats) {
    takt::app<> app{{.threads = 2}};
    swarm::flags given;
    given.self_check = true;
    swarm::session game{app, given};
    ASSERT_TRUE(game.start(200));
    for (int i = 0; i < 6; ++i) ASSERT_TRUE(game.tick({.fire = true, .nova = true}));

    std::uint64_t outside = 0;
    app.on_tick("cheat", [&](takt::resource<swarm::score> tally) { tally->best = ++outside; });
    const takt::result<> ticked = game.tick({});
    ASSERT_FALSE(ticked);
    EXPECT_NE(ticked.error().message().find("'cheat'"), std::string::npos) << ticked.error().message();
}

} // namespace swarm_session_test
