#include "state/pond.hpp"

#include <support/scratch_folder.hpp>
#include <takt/base/detail/file.hpp>
#include <takt/state/diff.hpp>
#include <takt/state/hash.hpp>
#include <takt/state/replay.hpp>
#include <takt/state/save.hpp>
#include <takt/takt.hpp>

#include <gtest/gtest.h>

#include <thread>

namespace of_snapshots_test {

struct heat {
    int degrees = 0;
};
TAKT_DESCRIBE(heat, degrees);
TAKT_TRAITS(heat, takt::trait::tracked);

struct boiled {
    int at = 0;
};
TAKT_DESCRIBE(boiled, at);

/// It has locals, marks, unread events, names, links and external state.
struct kitchen : takt::app<> {
    explicit kitchen(bool own_hash = false) : app(takt::options{.threads = 2}), engine(own_hash) {
        pond::install(*this, engine);
        on_tick("count",
                [](takt::query<takt::changed<heat>> warmed, takt::event_reader<boiled> pots, takt::local<int> seen) {
                    *seen += static_cast<int>(warmed.count());
                    for (const boiled& pot : pots) *seen += pot.at;
                });
        on_tick("warm", [](takt::query<heat> pots, takt::event_writer<boiled> out) {
            pots.each([&](heat& pot) { out.send({++pot.degrees}); });
        });
        const takt::entity pot = world().spawn(heat{}, takt::name{"pot"});
        world().link<takt::child_of>(world().spawn(pond::duck{engine.add(5), 0}), pot);
    }

    pond::water engine;
};

TEST(snapshots, hash_and_save_as_their_app_did_on_another_thread_while_it_runs) {
    for (const bool own_hash : {false, true}) {
        kitchen game(own_hash);
        game.step(3);
        const takt::snapshot then = game.snapshot();
        const std::uint64_t hash = takt::hash(game);
        const std::string live = takt::save_bytes(game).value();
        takt::result<std::string> saved = takt::error{};
        std::thread background([&] {
            EXPECT_EQ(takt::hash(then), hash);
            saved = takt::save_bytes(then);
        });
        game.step(20);
        background.join();
        ASSERT_TRUE(saved) << saved.error().message();
        EXPECT_TRUE(own_hash || *saved == live);
        EXPECT_NE(takt::hash(game), hash);
        takt::load_bytes(game, *saved).value();
        EXPECT_EQ(takt::hash(game), hash);
    }
}

TEST(bytes, of_saves_and_replays_go_in_and_out_as_spans) {
    const support::scratch_folder folder;
    kitchen game;
    auto recorder = takt::replay_recorder::start(game, folder.path("replay"));
    game.step(2);
    recorder->finish().value();
    takt::save(game.snapshot(), folder.path("save")).value();
    const std::string file = takt::detail::read_file(folder.path("save"), 1 << 20).value();
    std::vector<std::byte> bytes(3);
    takt::save_bytes(game, bytes).value();
    EXPECT_TRUE(takt::diff_saves(bytes, std::as_bytes(std::span{file})).value().empty());
    EXPECT_EQ(takt::save_to_json(bytes), takt::save_to_json(file));

    kitchen other;
    takt::load_bytes(other, std::span{bytes}).value();
    EXPECT_EQ(takt::hash(other), takt::hash(game));
    EXPECT_FALSE(takt::load_bytes(other, {}));
    const std::string replay = takt::detail::read_file(folder.path("replay"), 1 << 20).value();
    EXPECT_EQ(takt::replay_player::from_bytes(std::as_bytes(std::span{replay})).value().length(), 2U);
}

} // namespace of_snapshots_test
