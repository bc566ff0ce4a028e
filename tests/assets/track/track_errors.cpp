#include "timeline.hpp"

#include <gtest/gtest.h>

namespace track_errors_test {

using namespace std::chrono_literals;
using timeline::cue, timeline::failure, timeline::pace;

/// Also checks that the track is untouched.
testing::AssertionResult refused(const std::string& bytes, std::string_view words) {
    timeline::track line;
    line.properties<pace>().forward().add(0ms, {42});
    const std::string message = failure(takt::parse_track<cue, pace>(line, bytes, "f"));
    if (message.find(words) == std::string::npos) return testing::AssertionFailure() << "said: " << message;
    return testing::AssertionResult(line.properties<pace>().forward().at(9s)->beats == 42);
}

std::string lists(const std::string& inside) { return "<takt-track version='1'>\n" + inside + "\n</takt-track>"; }

std::string second_entry(const std::string& entry) {
    return lists("<list property='pace' direction='forward'><entry at='0 s' beats='1'/>\n" + entry + "</list>");
}

std::string repeated(std::string_view text, std::size_t times) {
    std::string all;
    for (std::size_t i = 0; i < times; ++i) all += text;
    return all;
}

TEST(track_file, a_bad_value_is_named_with_its_line_and_cause) {
    const std::pair<const char*, const char*> cases[] = {
        {"at='5 km' beats='1'", "f: line 3, lists[0].entries[1].at: \"5 km\" has the wrong dimension"},
        {"at='5' beats='1'", "needs its unit, as in \"5 ms\""},
        {"at='5 weeks' beats='1'", "the unit \"weeks\" is not known"},
        {"at='1 500 ms' beats='1'", "the unit \"500 ms\" is not known"},
        {"at='1,5 s' beats='1'", "has a comma"},
        {"at='0.5 ms' beats='1'", "expected a whole number"},
        {"at='1 us' beats='1'", "after conversion"},
        {"at='1e17 ms' beats='1'", "too large to read exactly"},
        {"at='1 s' beats='1 Hz'", "without a unit"},
        {"at='1 s' beats='1e999'", "out of range"},
        {"at='1 s' beats=''", "expected a number"},
        {"at='1 s' baets='1'", "beats: is missing"},
        {"at='1 s' beats='1' beats='2'", "repeats"},
        {"at='1 s' beats='1&#0;2'", "line 3: not valid XML"},
        {"at='1 s' beats='1", "not valid XML"},
    };
    for (const auto& [attributes, words] : cases)
        EXPECT_TRUE(refused(second_entry(std::string("<entry ") + attributes + "/>"), words)) << attributes;
    EXPECT_TRUE(refused(lists("<list property='cue'><entry at='0s' label='' mood='sad'/></list>"), "calm, angry"));
}

TEST(track_file, a_bad_structure_is_refused) {
    EXPECT_TRUE(refused("", "not a track file"));
    EXPECT_TRUE(refused("<svg/>", "not a track file"));
    EXPECT_TRUE(refused("{}", "not a track file"));
    EXPECT_TRUE(refused("<takt-track/>", "version: is missing"));
    EXPECT_TRUE(refused("{\"format\": \"takt-track\",\n\"version\": 2}", "line 2, version: version 2 is not known"));
    EXPECT_TRUE(refused(lists("") + "\n<more/>", "line 4: not valid XML"));
    EXPECT_TRUE(refused(lists("<list property='pace'/>"), "kept per direction"));
    EXPECT_TRUE(refused(lists("<list property='cue' direction='forward'/>"), "shared by both"));
    EXPECT_TRUE(refused(lists("<list property='pace' direction='up'/>"), "forward or backward"));
    EXPECT_TRUE(refused(lists("<list property='cue'/><list property='cue'/>"), "second such list"));
}

TEST(track_file, counts_lines_wherever_they_end) {
    for (std::size_t blank = 0; blank < 140; ++blank)
        EXPECT_TRUE(refused(lists(std::string(blank, '\n') + "<list/>"), "line " + std::to_string(blank + 2) + ","));
}

TEST(track_file, a_reference_to_a_list_outlasts_a_load) {
    timeline::track line;
    auto& cues = line.properties<cue>();
    const auto& paces = line.properties<pace>().forward();
    cues.emplace(0ms);
    ASSERT_EQ(failure(takt::parse_track<pace>(line, second_entry(""))), "");
    EXPECT_TRUE(cues.empty());
    EXPECT_EQ(paces.at(0ms)->beats, 1);
}

TEST(track_file, a_nan_position_is_an_error_and_no_broken_precondition) {
    takt::track<float> line;
    const std::string bytes = lists("<list property='pace' direction='forward'><entry at='nan' beats='1'/></list>");
    EXPECT_EQ(takt::parse_track<pace>(line, bytes).error().cause, "a position cannot be NaN");
}

TEST(track_file, refuses_what_is_beyond_its_limits) {
    EXPECT_TRUE(refused(lists(repeated("<a>", 50'000) + repeated("</a>", 50'000)), "limit of 64 levels"));
    EXPECT_TRUE(refused("{\"a\":" + repeated("[", 50'000), "limit of 64 levels"));
    EXPECT_TRUE(refused(std::string(4'000'002, '<'), "limit of 4000000 values"));
    EXPECT_TRUE(refused(lists(repeated(repeated("<?>x", 1000), 2000)), "limit of 4000000 values"));
    EXPECT_TRUE(refused(std::string((64U << 20U) + 1, ' '), "limit of 64 MiB"));
    EXPECT_TRUE(refused("<!DOCTYPE t [<!ENTITY a 'b'>]>" + lists(""), "DOCTYPE"));
}

TEST(track_file, an_undescribed_property_is_not_dropped_in_silence) {
    struct secret {};
    timeline::track line;
    line.properties<secret>().emplace(0ms);
    EXPECT_NE(takt::format_track(line, takt::track_format::xml).error().cause.find("secret' has no TAKT_DESCRIBE"),
              std::string::npos);
}

} // namespace track_errors_test
