#include "sheet_text.hpp"

#include <gtest/gtest.h>

namespace sheet_tests::tags {

struct tag {
    std::string name;
    int from, to;
};

takt::result<takt::sprite_sheet> tagged(const std::vector<std::string>& names, const std::vector<tag>& tags) {
    std::string list;
    for (const tag& each : tags)
        list += (list.empty() ? R"({"name": ")" : R"(, {"name": ")") + each.name + R"(", "from": )" +
                std::to_string(each.from) + R"(, "to": )" + std::to_string(each.to) + "}";
    return takt::parse_sprite_sheet(sheet_of(names, R"("meta": {"frameTags": [)" + list + "]}"));
}

/// The names that Aseprite gives by default to the frames of sources with these lengths.
std::vector<std::string> sources(std::initializer_list<int> lengths) {
    std::vector<std::string> names;
    std::string title;
    for (const int length : lengths) {
        title += 's';
        for (int i = 0; i < length; ++i)
            names.push_back(title + (length > 1 ? " " + std::to_string(i) : "") + ".aseprite");
    }
    return names;
}

TEST(sheet_tags, of_one_source_may_overlap_and_come_in_any_order) {
    const auto sheet = tagged(sources({4}), {{"c", 2, 3}, {"a", 0, 3}, {"b", 0, 1}});
    EXPECT_EQ(cycles_of(sheet), "c=2,3 a=0,1,2,3 b=0,1");
    EXPECT_TRUE(sheet->warnings().empty());
}

TEST(sheet_tags, that_share_a_name_are_all_kept_under_free_names) {
    const auto sheet = tagged(sources({4}), {{"a", 0, 0}, {"a", 1, 1}, {"a#2", 2, 2}, {"a", 3, 3}, {"a", 0, 0}});
    EXPECT_EQ(cycles_of(sheet), "a=0 a#3=1 a#2=2 a#4=3");
    EXPECT_EQ(sheet->warnings()[0].message(),
              R"(line 2, meta.frameTags[1]: an earlier animation is also named "a", so this one is "a#3")");
}

TEST(sheet_tags, of_several_sources_are_found_by_the_names_of_frames) {
    EXPECT_EQ(
        cycles_of(tagged({"hero_idle:0", "hero_run:0", "hero_run:1", "dust_:0", "orc_idle:0", "orc_run:0", "orc_run:1"},
                         {{"idle", 0, 0}, {"run", 1, 2}, {"idle", 0, 0}, {"run", 1, 2}})),
        "idle=0 run=1,2 idle#2=4 run#2=5,6");
    EXPECT_EQ(cycles_of(tagged({"a #fast_walk 0.ase", "a #fast_walk 1.ase", "b #walk 0.ase", "b #walk 1.ase"},
                               {{"fast_walk", 0, 1}, {"walk", 0, 1}})),
              "fast_walk=0,1 walk=2,3");
}

TEST(sheet_tags, without_frames_of_their_name_go_with_their_neighbours_or_are_refused) {
    const std::vector<std::string> names{"x:0", "a:0", "b:0", "c:0"};
    EXPECT_EQ(cycles_of(tagged(names, {{"x", 0, 0}, {"a", 0, 0}, {"both", 1, 2}, {"b", 1, 1}, {"c", 2, 2}})),
              "x=0 a=1 both=2,3 b=2 c=3");
    EXPECT_TRUE(cycles_of(tagged(names, {{"x", 0, 0}, {"what", 0, 0}, {"b", 1, 1}}))
                    .starts_with(R"(line 2, meta.frameTags[1]: cannot tell which frames the tag "what" means)"));
}

TEST(sheet_tags, of_several_sources_with_default_names_go_to_the_source_they_fit) {
    EXPECT_EQ(cycles_of(tagged(sources({3, 2}), {{"a", 0, 0}, {"b", 1, 2}, {"c", 0, 1}})), "a=0 b=1,2 c=3,4");
    EXPECT_EQ(cycles_of(tagged(sources({4, 2}), {{"a", 0, 3}, {"b", 0, 1}})), "a=0,1,2,3 b=4,5");
    EXPECT_EQ(cycles_of(tagged(sources({2, 2}), {{"a", 0, 1}, {"b", 0, 1}})), "a=0,1 b=2,3");
    EXPECT_EQ(cycles_of(tagged(sources({1, 3}), {{"a", 0, 2}})), "a=1,2,3");
    EXPECT_EQ(cycles_of(tagged({"0", "1", "0", "1"}, {{"a", 0, 1}, {"b", 0, 1}})), "a=0,1 b=2,3");
}

TEST(sheet_tags, that_fit_several_sources_are_refused_with_the_fix) {
    const std::string message = cycles_of(tagged(sources({2, 2, 2}), {{"a", 0, 1}, {"b", 0, 1}}));
    EXPECT_NE(message.find("several sources"), std::string::npos) << message;
    EXPECT_NE(message.find("--filename-format"), std::string::npos);
}

TEST(sheet_tags, that_count_all_frames_are_taken_as_written) {
    const std::vector<std::string> names{"w_0", "w_1", "r_0", "r_1"};
    EXPECT_EQ(cycles_of(tagged(names, {{"walk", 0, 1}, {"run", 2, 3}})), "walk=0,1 run=2,3");
    EXPECT_EQ(cycles_of(tagged(names, {{"run", 2, 3}, {"walk", 0, 1}})), "run=2,3 walk=0,1");
    EXPECT_EQ(cycles_of(tagged(names, {{"all", 0, 3}, {"w", 0, 1}, {"r", 2, 3}})), "all=0,1,2,3 w=0,1 r=2,3");
    EXPECT_EQ(cycles_of(tagged({"left", "right", "up"}, {{"all", 0, 2}})), "all=0,1,2");
}

TEST(sheet_tags, over_split_layers_or_missing_frames_come_with_a_warning) {
    const auto layers = tagged({"a (body) 0.ase", "a (body) 1.ase", "a (hat) 0.ase", "a (hat) 1.ase"}, {{"t", 0, 1}});
    EXPECT_EQ(cycles_of(layers), "t=0,1");
    EXPECT_EQ(layers->warnings().size(), 1U);
    EXPECT_EQ(tagged({"a 0.ase", "a 2.ase"}, {{"t", 0, 1}})->warnings().size(), 1U);
}

TEST(sheet_tags, that_were_not_exported_are_left_out_with_a_warning) {
    const auto sheet = tagged({"elf #cast 0.ase", "elf #cast 1.ase"}, {{"rest", 0, 3}, {"cast", 4, 5}});
    EXPECT_EQ(cycles_of(sheet), "cast=0,1");
    ASSERT_EQ(sheet->warnings().size(), 1U);
    EXPECT_TRUE(sheet->warnings()[0].cause.starts_with(R"(the tag "rest" is left out)"));
}

TEST(sheet_tags, keep_their_frames_when_empty_ones_were_ignored) {
    EXPECT_EQ(cycles_of(tagged({"elf 1.ase", "elf 2.ase", "elf 3.ase", "elf 4.ase"}, {{"a", 0, 1}, {"b", 2, 3}})),
              "a=0 b=1,2");
    EXPECT_EQ(cycles_of(tagged({"elf (hat) 2.ase", "elf (hat) 5.ase"}, {{"a", 0, 3}, {"b", 4, 7}})), "a=0 b=1");
}

TEST(sheet_tags, that_were_split_may_end_in_digits) {
    EXPECT_EQ(cycles_of(tagged({"elf #hit 1.ase", "elf #hit 2 0.ase", "elf #hit 2 1.ase", "elf #run2.ase"},
                               {{"hit 1", 0, 0}, {"hit 2", 1, 2}, {"run2", 3, 3}})),
              "hit 1=0 hit 2=1,2 run2=3");
}

TEST(sheet_tags, take_a_no_break_space_in_a_name_for_a_space) {
    EXPECT_EQ(cycles_of(tagged({R"(elf\u00A00.ase)", "elf 1.ase", "elf 3.ase"}, {{"a", 0, 2}, {"b", 3, 3}})),
              "a=0,1 b=2");
}

TEST(sheet_tags, out_of_range_are_refused) {
    const std::string cause = tagged(sources({2}), {{"a", 1, 2}}).error().cause;
    EXPECT_TRUE(cause.starts_with(R"(the tag "a" ends at frame 2, but the sheet's frames are 0 to 1. )")) << cause;
    for (const char* option : {"--ignore-empty", "--frame-range", "--tag"})
        EXPECT_NE(cause.find(option), std::string::npos);
    EXPECT_EQ(tagged(sources({2}), {{"a", 1, 0}}).error().place, "line 2, meta.frameTags[0]");
    EXPECT_EQ(tagged(sources({2}), {{"a", -1, 0}}).error().place, "line 2, meta.frameTags[0].from");
}

TEST(sheet_tags, cannot_make_a_small_file_fill_memory) {
    std::vector<tag> tags(1001, {"", 0, 999});
    for (std::size_t i = 0; i < tags.size(); ++i) tags[i].name = "t" + std::to_string(i);
    EXPECT_EQ(tagged(sources({1000}), tags).error().cause,
              "the sheet has more than the limit of 1000000 frames in all its animations");
}

} // namespace sheet_tests::tags
