#include "parts.hpp"

#include <gtest/gtest.h>

namespace query_text_tests {

using namespace parts;
using enum takt::term_kind;

class query_text : public testing::Test {
protected:
    void SetUp() override { introduce(world); }

    std::vector<takt::term_kind> kinds(std::string_view text) const {
        std::vector<takt::term_kind> found;
        for (const takt::query_term& term : *takt::parse_query(world, text)) found.push_back(term.kind);
        return found;
    }

    std::string refusal(std::string_view text) {
        const auto made = takt::make_query(world, text);
        return made ? "accepted" : made.error().message();
    }

    takt::world world;
};

TEST_F(query_text, each_kind_of_term_has_its_spelling) {
    EXPECT_EQ(kinds("position, const velocity, !frozen, ?health"), (std::vector{write, read, without, optional_write}));
    EXPECT_EQ(kinds(" ? const story ,\n\twith frozen,added health,changed  health "),
              (std::vector{optional_read, with, added, changed}));
    EXPECT_EQ(kinds("frozen|story | health, with position | velocity"),
              (std::vector{with, or_with, or_with, with, or_with}));
    EXPECT_TRUE(kinds("  ").empty());
    EXPECT_EQ(takt::parse_query(world, "frozen, const both<f32, bool>")->back().type,
              (&takt::type_of<both<float, bool>>()));
}

TEST_F(query_text, an_error_points_at_its_place) {
    const std::pair<const char*, const char*> cases[] = {
        {"position, velocty", "column 11: the world has no type named \"velocty\"; it knows "},
        {"position  velocity , health", "column 11: a comma is missing"},
        {"position,", "column 10: the name of a component is missing"},
        {"position,, health", "column 10: the name of a component is missing"},
        {"!", "column 2: the name of a component is missing"},
        {"!?health", "column 2: '?' can only start a term"},
        {"const ?health", "column 7: '?' can only start a term"},
        {"const health | story", "column 14: '|' joins plain names"},
        {"health | ", "column 10: the name of a component is missing"},
        {"both<f32, health", "column 5: this '<' is never closed"},
        {"\xC3\xA9>", "column 2: this '>' closes nothing"},
        {"health\xFF", "column 7: the text is not valid UTF-8"},
        {"health, ?const health", "column 9: 'health' is named twice"},
        {"health, takt.name", "column 9: 'takt.name' is kept by the world"},
        {"changed position", "column 1: 'position' is not tracked"},
        {"position, changed health", "column 11: added and changed mean"},
    };
    for (const auto& [text, start] : cases)
        EXPECT_TRUE(refusal(text).starts_with(start)) << text << ": " << refusal(text);
}

TEST_F(query_text, the_limits_are_32_terms_and_4096_bytes) {
    std::string text = "!frozen";
    for (int i = 1; i != 32; ++i) text += ",!frozen";
    EXPECT_EQ(refusal(text), "accepted");
    EXPECT_EQ(refusal(text + ",health"), "column 257: a query has 32 terms at most");
    EXPECT_EQ(refusal(std::string(4096, ' ')), "accepted");
    EXPECT_EQ(refusal(std::string(4097, ' ')), "the text of a query has 4,096 bytes at most");
}

TEST_F(query_text, terms_by_hand_keep_the_same_rules) {
    const takt::query_term no_type[] = {{&takt::type_of<health>()}, {}};
    EXPECT_EQ(takt::make_query(world, no_type).error().message(), "term 2: the term has no type");
    const takt::query_term stray[] = {{&takt::type_of<health>(), or_with}};
    EXPECT_EQ(takt::make_query(world, stray).error().place, "term 1");
}

TEST_F(query_text, a_query_of_a_const_world_only_reads) {
    const auto query = takt::make_query(std::as_const(world), "takt.name, ?health");
    EXPECT_EQ(query->terms()[0].kind, read);
    EXPECT_EQ(query->terms()[1].kind, optional_read);
}

} // namespace query_text_tests
