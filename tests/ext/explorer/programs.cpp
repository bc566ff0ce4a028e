#include "http.hpp"

#include "support/child_process.hpp"
#include "support/scratch_folder.hpp"

#include <gtest/gtest.h>

namespace explorer_tests::programs {

using support::child_process;

void explore(std::vector<std::string> words, const std::string& component) {
    const support::scratch_folder folder;
    setenv("XDG_RUNTIME_DIR", folder.path().c_str(), 1); // NOLINT(concurrency-mt-unsafe)
    const std::vector<std::string> plain = words;
    words.insert(words.end(), {"--explore", "0"});
    child_process game(child_process::program(words));
    const site web(game.await("explorer at http://127.0.0.1:"));
    const std::string paused = web.call("pause").body;
    const int tick = std::stoi(paused.substr(paused.find("\"tick\":") + 7));
    EXPECT_EQ(web.call("step", R"("ticks": 3)").status, 200);
    EXPECT_NE(web.call("query", R"("text": ")" + component + '"').body.find("\"cells\""), std::string::npos);
    EXPECT_EQ(web.get("/save?token=" + web.token).status, 200);

    words.back() = std::to_string(web.port);
    child_process second(child_process::program(words));
    EXPECT_EQ(second.end(), 1);
    EXPECT_NE(second.output.find("--explore: cannot listen"), std::string::npos);

    ASSERT_EQ(game.end(SIGINT), 0) << game.output;
    words = plain;
    words.insert(words.end(), {"--ticks", std::to_string(tick + 3)});
    child_process unwatched(child_process::program(words));
    EXPECT_EQ(unwatched.end(), 0);
    EXPECT_EQ(game.output.substr(game.output.rfind("hash ")), unwatched.output.substr(unwatched.output.rfind("hash ")));
}

TEST(explorer_programs, the_swarm_is_explored_and_ends_with_the_hash_of_an_unwatched_run) {
    explore({SWARM_PROGRAM, "--headless", "--entities", "100"}, "position");
}

TEST(explorer_programs, the_colony_is_explored_and_ends_with_the_hash_of_an_unwatched_run) {
    explore({COLONY_PROGRAM}, "position");
}

} // namespace explorer_tests::programs
