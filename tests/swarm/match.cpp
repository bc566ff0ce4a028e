#include <support/child_process.hpp>
#include <support/scratch_folder.hpp>

#include <gtest/gtest.h>

namespace swarm_match_test {

using support::child_process;

std::function<int()> swarm_with(std::vector<std::string> flags) {
    flags.insert(flags.begin(), {SWARM_PROGRAM, "--headless", "--threads", "1"});
    return child_process::program(flags);
}

TEST(swarm_match, a_spectator_ends_with_the_hash_that_a_players_replay_gives) {
    const support::scratch_folder folder;
    child_process relay(child_process::program({RELAY_PROGRAM, "--port", "0"}));
    const std::string address = relay.await("127.0.0.1:");
    child_process first(
        swarm_with({"--join", address, "--entities", "30", "--seed", "3", "--record", folder.path("replay")}));
    ASSERT_NE(first.await("player 0 has joined"), "") << first.output;
    child_process second(swarm_with({"--join", address, "--entities", "0", "--lag", "30", "--loss", "5"}));
    ASSERT_NE(relay.await("is in step"), "") << relay.output;
    ASSERT_NE(second.await("player 1 has joined"), "") << second.output;

    // A busy machine can make a spectator miss its tick, which is an error. It then gets a later one.
    std::string hash;
    std::uint64_t until = 0;
    for (std::uint64_t more = 70; hash.empty() && more < 10'000; more *= 4) {
        until = std::stoull(relay.output.substr(relay.output.rfind(", tick ") + 7)) + more;
        child_process spectator(swarm_with({"--watch", address, "--entities", "0", "--until", std::to_string(until)}));
        hash = spectator.await("hash ");
        ASSERT_EQ(spectator.end(), hash.empty() ? 1 : 0) << spectator.output;
        ASSERT_TRUE(!hash.empty() || spectator.output.find("past this client's last tick") != std::string::npos)
            << spectator.output;
        EXPECT_TRUE(hash.empty() || spectator.output.ends_with(hash + "\n"));
    }
    ASSERT_EQ(hash.size(), 21U);
    second.end(SIGTERM);
    ASSERT_NE(first.await("player 1 has left"), "") << first.output;
    // Only the first player is left to send this one a save, so by then it is past that tick too.
    child_process too_late(swarm_with({"--watch", address, "--entities", "0", "--until", "1"}));
    EXPECT_NE(too_late.await("past this client's last tick"), "") << too_late.output;
    EXPECT_EQ(first.end(SIGTERM), 0) << first.output;
    child_process viewer(swarm_with({"--replay", folder.path("replay"), "--ticks", std::to_string(until)}));
    EXPECT_EQ(viewer.end(), 0);
    EXPECT_TRUE(viewer.output.ends_with(hash + "\n")) << viewer.output;
}

TEST(swarm_match, flags_that_do_not_go_together_are_errors) {
    const auto fails_with = [](std::vector<std::string> flags, const char* words) {
        child_process program(swarm_with(std::move(flags)));
        EXPECT_EQ(program.end(), 1);
        EXPECT_NE(program.output.find(words), std::string::npos) << program.output;
    };
    fails_with({"--until", "5"}, "--until: needs --join or --watch");
    fails_with({"--join", "a", "--watch", "b"}, "--watch: cannot go with --join");
    fails_with({"--join", "a", "--ticks", "5"}, "--ticks: cannot go with a match");
    fails_with({"--join", "a", "--key", std::string(101, 'k')}, "--key: needs a text of 1 to 100 bytes");
    fails_with({"--join", "nowhere", "--entities", "0"}, "is not HOST:PORT");
}

} // namespace swarm_match_test
