#include "state/duel.hpp"

#include <support/scratch_folder.hpp>
#include <support/violation.hpp>

#include <takt/base/detail/file.hpp>
#include <takt/state/replay.hpp>
#include <takt/state/save.hpp>

#include <gtest/gtest.h>

#include <csignal>

#ifdef __linux__
#include <sys/resource.h>
#endif

namespace replay_test {

using takt::replay_player;
using takt::replay_recorder;

std::string failure(const takt::result<>& outcome) { return outcome ? "" : outcome.error().message(); }

struct replay : testing::Test {
    [[nodiscard]] std::string bytes() const { return *takt::detail::read_file(path, 1U << 24U); }
    [[nodiscard]] replay_recorder record(takt::replay_options options = {}) const {
        return *replay_recorder::start(app, path, std::move(options));
    }

    void expect_to_end_like_the_app(std::uint64_t ticks) const {
        duel::game viewer(2, 99);
        auto player = replay_player::open(path);
        EXPECT_EQ(player->length(), ticks);
        EXPECT_EQ(failure(player->start(viewer)), "");
        EXPECT_EQ(failure(player->run()), "");
        EXPECT_TRUE(player->done());
        EXPECT_EQ(takt::hash(viewer), takt::hash(app));
    }

    support::scratch_folder folder;
    std::string path = folder.path("d\xC3\xBC"
                                   "el.replay");
    duel::game app;
};

TEST_F(replay, gives_the_same_hash_in_every_tick_whatever_input_the_viewer_sets) {
    duel::play(app, 17);
    std::vector<std::uint64_t> hashes;
    {
        const replay_recorder recorder = record({.note = "level 3"});
        for (int i = 0; i != 30; ++i) {
            duel::play(app, 1);
            hashes.push_back(takt::hash(app));
        }
    }
    duel::game viewer(3, 0);
    auto player = replay_player::open(path);
    EXPECT_EQ(player->note(), "level 3");
    EXPECT_FALSE(player->cut_off());
    EXPECT_TRUE(support::violates("after start", [&] { (void)player->step(); }));
    for (int showing = 0; showing != 2; ++showing) {
        ASSERT_EQ(failure(player->start(viewer)), "");
        EXPECT_EQ(viewer.clock().tick(), 17U);
        for (const std::uint64_t hash : hashes) {
            viewer.set_input(duel::buttons{1, true}, 3);
            ASSERT_EQ(failure(player->step()), "");
            EXPECT_EQ(takt::hash(viewer), hash);
        }
        EXPECT_TRUE(player->done() && player->step());
        EXPECT_EQ(viewer.clock().tick(), 47U);
    }
}

TEST_F(replay, names_the_first_tick_that_differs) {
    for (const auto& [period, equal, differs] : {std::array{1U, 12U, 13U}, {5U, 10U, 15U}, {100U, 0U, 18U}}) {
        duel::game recorded;
        auto recorder = replay_recorder::start(recorded, path, {.hash_period = period});
        duel::play(recorded, 18);
        ASSERT_TRUE(recorder->finish());

        duel::game changed;
        changed.on_tick("bug", [](takt::resource<duel::score> total, takt::service<const takt::clock> clock) {
            if (clock->tick() == 12) ++total->history;
        });
        auto player = replay_player::open(path);
        ASSERT_TRUE(player->start(changed));
        EXPECT_EQ(failure(player->run()), path + ": tick " + std::to_string(differs) +
                                              ": the state differs from the recorded one; they were equal at tick " +
                                              std::to_string(equal));
        while (!player->done()) (void)player->step();
        EXPECT_EQ(player->first_difference().value().tick, differs);
        EXPECT_EQ(player->first_difference().value().last_equal_tick, equal);
    }
}

TEST_F(replay, drops_the_ticks_that_a_rewind_abandons_and_needs_no_save_for_it) {
    replay_recorder recorder = record({.hash_period = 4});
    const std::size_t one_save = bytes().size();
    duel::play(app, 5);
    const takt::snapshot early = app.snapshot();
    duel::play(app, 6);
    app.restore(early);
    duel::play(app, 2, 1);
    const takt::snapshot late = app.snapshot();
    duel::play(app, 3, 2);
    app.restore(late);
    ASSERT_TRUE(recorder.finish());
    expect_to_end_like_the_app(7);
    EXPECT_LT(bytes().size(), 2 * one_save);
}

TEST_F(replay, follows_loads_edits_and_jumps_to_other_timelines) {
    duel::play(app, 9);
    const std::string saved = *takt::save_bytes(app);
    duel::play(app, 9);
    replay_recorder recorder = record();
    const takt::snapshot first = app.snapshot();
    duel::play(app, 5);
    const takt::snapshot abandoned = app.snapshot();
    app.restore(first);
    duel::play(app, 6, 2);
    app.restore(abandoned); // the replay has this tick, in another state
    duel::play(app, 2);
    ASSERT_TRUE(takt::load_bytes(app, saved));
    duel::play(app, 3);
    app.world().spawn(duel::shot{1, 50});
    duel::play(app, 4);
    app.set_enabled("fly", false);
    ASSERT_TRUE(recorder.finish());
    expect_to_end_like_the_app(15);
}

TEST_F(replay, has_the_tick_that_crashes_in_the_file_before_it_runs) {
    std::string at_the_crash;
    app.on_tick("crash", [&](takt::service<const takt::clock> clock) {
        if (clock->tick() != 3 || !at_the_crash.empty()) return;
        at_the_crash = bytes();
        throw std::runtime_error("crash");
    });
    replay_recorder recorder = record();
    duel::play(app, 3);
    const takt::snapshot before = app.snapshot();
    EXPECT_THROW(duel::play(app, 1), std::runtime_error);
    const auto cut = replay_player::from_bytes(at_the_crash);
    EXPECT_TRUE(cut->cut_off());
    EXPECT_EQ(cut->length(), 4U);

    app.restore(before);
    duel::play(app, 2, 1);
    ASSERT_TRUE(recorder.finish());
    expect_to_end_like_the_app(5);
}

TEST_F(replay, a_recorder_may_outlive_its_app_and_stops_when_finished) {
    auto brief = std::make_unique<duel::game>();
    auto recorder = replay_recorder::start(*brief, path);
    duel::play(*brief, 3);
    brief.reset();
    EXPECT_TRUE(recorder->finish() && recorder->finish());
    auto player = replay_player::open(path);
    EXPECT_EQ(player->length(), 3U);
    EXPECT_TRUE(player->start(duel::game()));
    EXPECT_TRUE(support::violates("while its app is alive", [&] { (void)player->step(); }));

    ASSERT_TRUE(record().finish());
    expect_to_end_like_the_app(0);
    duel::play(app, 3);
    EXPECT_EQ(replay_player::open(path)->length(), 0U);
}

TEST_F(replay, a_start_that_fails_names_the_cause_and_keeps_the_old_file) {
    struct nameless {
        int value = 0;
    };
    EXPECT_NE(replay_recorder::start(app, folder.path("no/such")).error().cause.find("cannot be written"),
              std::string::npos);
    folder.write("old", "precious");
    path = folder.path("old");
    app.on_tick("listen", [](takt::input<nameless>) {});
    EXPECT_NE(replay_recorder::start(app, path).error().cause.find("nameless"), std::string::npos);
    EXPECT_EQ(bytes(), "precious");
}

TEST_F(replay, refuses_an_app_that_does_not_read_its_input) {
    ASSERT_TRUE(record().finish());
    takt::app<> empty{takt::options{.threads = 1}};
    EXPECT_EQ(failure(replay_player::open(path)->start(empty)),
              path + ": no system of this app reads the recorded input 'buttons'");
}

#ifdef __linux__
TEST_F(replay, a_full_disk_stops_the_recording_but_not_the_game) {
    replay_recorder recorder = record();
    rlimit usual{};
    getrlimit(RLIMIT_FSIZE, &usual);
    const rlimit tight{bytes().size() + 200, usual.rlim_max};
    const auto handler = std::signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &tight);
    duel::play(app, 30);
    setrlimit(RLIMIT_FSIZE, &usual);
    (void)std::signal(SIGXFSZ, handler);

    EXPECT_EQ(app.clock().tick(), 30U);
    EXPECT_EQ(failure(recorder.status()), path + ": cannot be written: File too large");
    EXPECT_FALSE(recorder.finish());
    auto player = replay_player::open(path);
    EXPECT_TRUE(player->cut_off());
    EXPECT_GT(player->length(), 3U);
    EXPECT_TRUE(player->start(app) && player->run());
}
#endif

} // namespace replay_test
