#include "state/replay/replay_file.hpp"
#include "state/duel.hpp"

#include <support/scratch_folder.hpp>

#include <takt/base/detail/file.hpp>
#include <takt/state/replay.hpp>
#include <takt/state/save.hpp>

#include <gtest/gtest.h>

namespace replay_file_test {

using takt::replay_player;
using takt::detail::replay_writer;

// Every kind of record: 12 ticks stand, 3 are rewound, and a second state follows an edit.
std::string record_sample() {
    const support::scratch_folder folder;
    duel::game app;
    auto recorder = takt::replay_recorder::start(app, folder.path("r"), {.hash_period = 2, .note = "duel"});
    duel::play(app, 5);
    const takt::snapshot fork = app.snapshot();
    duel::play(app, 3);
    app.restore(fork);
    duel::play(app, 4, 2);
    app.world().spawn(duel::shot{2, 9});
    duel::play(app, 3);
    EXPECT_TRUE(recorder->finish());
    return *takt::detail::read_file(folder.path("r"), 1U << 20U);
}

std::string refusal(std::string bytes) {
    auto player = replay_player::from_bytes(std::move(bytes));
    if (!player) return player.error().cause;
    duel::game app;
    takt::result<> played = player->start(app);
    if (played) played = player->run();
    return played ? "" : played.error().cause;
}

TEST(replay_file, the_kept_file_of_version_1_still_plays) {
    auto player = replay_player::open(TAKT_KEPT_REPLAY);
    ASSERT_TRUE(player) << player.error().message();
    duel::game app(1, 0);
    takt::result<> played = player->start(app);
    if (played) played = player->run();
    EXPECT_TRUE(played) << played.error().message();
    EXPECT_EQ(player->note(), "duel");
    EXPECT_FALSE(player->cut_off());
    EXPECT_EQ(app.clock().tick(), 12U);
}

TEST(replay_file, a_cut_at_any_length_plays_up_to_the_cut) {
    const std::string whole = record_sample();
    std::vector<std::uint64_t> lengths;
    for (std::size_t size = 0; size != whole.size(); ++size) {
        const auto player = replay_player::from_bytes(whole.substr(0, size));
        ASSERT_TRUE(player || lengths.empty()) << size << ": " << player.error().message();
        if (!player) continue;
        EXPECT_TRUE(player->cut_off());
        if (!lengths.empty() && lengths.back() == player->length()) continue;
        lengths.push_back(player->length());
        EXPECT_EQ(refusal(whole.substr(0, size)), "");
        EXPECT_EQ(refusal(whole.substr(0, size) + std::string(4096, '\0')), "") << "as a power cut leaves it";
    }
    EXPECT_EQ(lengths, (std::vector<std::uint64_t>{0, 1, 2, 3, 4, 5, 6, 7, 8, 5, 6, 7, 8, 9, 10, 11, 12}));
}

TEST(replay_file, a_flipped_byte_is_an_error_unless_it_is_in_the_closing_record) {
    const std::string whole = record_sample();
    for (std::size_t at = 0; at != whole.size(); ++at) {
        std::string bytes = whole;
        bytes[at] = static_cast<char>(bytes[at] ^ 1 << at % 8);
        const auto player = replay_player::from_bytes(bytes);
        if (at < whole.size() - 6)
            EXPECT_FALSE(player) << at;
        else
            EXPECT_TRUE(player && player->cut_off() && player->length() == 12) << at;
    }
}

TEST(replay_file, other_files_and_versions_are_named) {
    const std::string whole = record_sample();
    const duel::game app;
    EXPECT_EQ(refusal(""), "is empty");
    EXPECT_EQ(refusal(*takt::save_bytes(app)), "is not a Takt replay");
    EXPECT_EQ(refusal(whole.substr(0, 60)), "is cut off before the end of its first state");
    EXPECT_EQ(refusal(whole + whole), "there is more after the end of the replay");
    EXPECT_EQ(refusal(std::string(whole).replace(8, 1, "\2")),
              "it has format version 2, and this program reads version 1");
    EXPECT_NE(replay_player::open("no such.replay").error().message().find("no such.replay: cannot be opened"),
              std::string::npos);
}

TEST(replay_file, wrong_contents_under_right_checksums_are_named) {
    const duel::game app;
    const auto after_a_state = [&](const std::function<void(replay_writer&)>& write) {
        replay_writer out(0, "");
        out.state(takt::hash(app), *takt::save_bytes(app));
        write(out);
        return refusal(std::string(out.pending()));
    };
    EXPECT_EQ(after_a_state([](replay_writer& out) { out.tick(); }), "");
    EXPECT_EQ(after_a_state([](replay_writer& out) { out.rewind(1); }), "it rewinds to before the last state");
    EXPECT_EQ(after_a_state([](replay_writer& out) { out.hash(1); }), "a hash does not follow a tick");
    EXPECT_EQ(after_a_state([](replay_writer& out) { out.input(0, ""); }), "an input has a type that was not declared");
    EXPECT_EQ(after_a_state([](replay_writer& out) { out.input_type("buttons", 1); }),
              "the recorded input 'buttons' had other fields than it has now");
    EXPECT_EQ(after_a_state([](replay_writer& out) { out.input_type("\xFF", 1); }),
              "the name of a type of input is not UTF-8 of at most 1,024 bytes");
    EXPECT_TRUE(after_a_state([](replay_writer& out) {
                    out.state(0, "junk");
                }).starts_with("the recorded state cannot be loaded"));
    EXPECT_NE(after_a_state([&](replay_writer& out) { out.state(0, *takt::save_bytes(app)); }).find("as soon as"),
              std::string::npos);
}

} // namespace replay_file_test
