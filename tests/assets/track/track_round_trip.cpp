#include "timeline.hpp"

#include <takt/base/detail/file.hpp>

#include <support/scratch_folder.hpp>
#include <support/violation.hpp>

#include <bit>
#include <limits>
#include <map>
#include <random>
#include <set>
#include <variant>

namespace track_round_trip_test {

using namespace std::chrono_literals;
using takt::track_format;
using timeline::cue, timeline::failure, timeline::pace;

constexpr track_format both_formats[] = {track_format::xml, track_format::json};

std::string sample(track_format format) {
    const char* name = format == track_format::xml ? TRACK_SAMPLES "version_1.xml" : TRACK_SAMPLES "version_1.json";
    std::string text = *takt::detail::read_file(name, 1U << 20U);
    std::erase(text, '\r');
    return text;
}

void expect_round_trip(const timeline::track& line) {
    const auto& cues = line.properties<cue>();
    for (const track_format format : both_formats) {
        timeline::track back;
        ASSERT_EQ(failure(takt::parse_track<cue>(back, *takt::format_track(line, format))), "");
        ASSERT_TRUE(std::ranges::equal(cues.positions(), back.properties<cue>().positions()));
        for (std::size_t i = 0; i < cues.size(); ++i)
            EXPECT_TRUE(takt::detail::equal_values(takt::type_of<cue>(), &cues.values()[i],
                                                   &back.properties<cue>().values()[i]))
                << "entry " << i << " in format " << static_cast<int>(format);
    }
}

TEST(track_file, reads_and_writes_files_of_the_first_version) {
    for (const track_format format : both_formats) {
        timeline::track line;
        ASSERT_EQ(failure(takt::parse_track<cue, pace>(line, sample(format))), "");
        const cue& first = *line.properties<cue>().at(1500ms);
        EXPECT_EQ(first.label, "a & b\a");
        EXPECT_EQ(first.level, 0.1F);
        EXPECT_EQ(first.count, UINT64_MAX);
        EXPECT_EQ(first.lamps.at(0).fade, 2s);
        EXPECT_EQ(line.properties<pace>().forward().at(1min)->beats, 90);
        for (const track_format other : both_formats) EXPECT_EQ(*takt::format_track(line, other), sample(other));
    }
}

TEST(track_file, numbers_come_back_to_the_bit) {
    std::mt19937_64 random(3); // NOLINT(cert-msc32-c,cert-msc51-cpp): seeded on purpose
    using limits = std::numeric_limits<double>;
    timeline::track line;
    for (int i = 0; i < 200; ++i) {
        cue& added = line.properties<cue>().emplace(std::chrono::milliseconds(static_cast<std::int64_t>(random())));
        added.level = i == 0 ? 7.038531e-26F : std::bit_cast<float>(static_cast<std::uint32_t>(random()));
        added.count = random() >> (i % 64);
        added.mood = static_cast<timeline::mood>(i);
        added.spare = {std::bit_cast<double>(random()), std::chrono::seconds(i)};
    }
    for (const double edge : {-0.0, limits::infinity(), limits::quiet_NaN(), limits::denorm_min(), limits::max(), 1e18})
        line.properties<cue>().emplace(0ms).lamps.push_back({edge, 0s});
    expect_round_trip(line);
}

struct siding {
    std::map<std::string, std::int32_t> wagons;
    std::set<std::int32_t> gates;
    std::variant<std::monostate, std::int32_t, std::string> owner;
    bool operator==(const siding&) const = default;
};
TAKT_DESCRIBE(siding, wagons, gates, owner);

TEST(track_file, maps_sets_and_variants_come_back) {
    timeline::track line;
    line.properties<siding>().emplace(0ms);
    const siding full = line.properties<siding>().emplace(1ms) = {{{"coal", 2}, {"", 0}}, {71, 72}, "7"};
    for (const track_format format : both_formats) {
        timeline::track back;
        std::string text = *takt::format_track(line, format);
        ASSERT_EQ(failure(takt::parse_track<siding>(back, text)), "");
        EXPECT_TRUE(*back.properties<siding>().at(0ms) == siding{} && *back.properties<siding>().at(1ms) == full);
        text.replace(text.find("72"), 2, "71");
        EXPECT_NE(failure(takt::parse_track<siding>(back, text)).find("repeats a key"), std::string::npos);
    }
}

TEST(track_file, any_text_stays_text) {
    using namespace std::string_literals;
    timeline::track line;
    for (const std::string& text :
         {""s, " "s, "007"s, "1e3"s, "true"s, "null"s, "5 m"s, " a\t\r\n b\r"s, "\n"s, "<a b=\"'\">&amp;]]>"s,
          "a\0b\x01\x1F\x7F"s, "_x0007_"s, "_x0001\x02"s, "_x005F_"s, "Z\xC3\xBCrich \xF0\x9F\x9A\x86 \xEF\xBF\xBF"s}) {
        cue& added = line.properties<cue>().emplace(0ms);
        added.label = text;
        added.notes = {text, std::nullopt};
    }
    expect_round_trip(line);
}

TEST(track_file, unknown_properties_survive_a_load_and_save_in_either_format) {
    for (const track_format from : both_formats) {
        timeline::track partial;
        ASSERT_EQ(failure(takt::parse_track<>(partial, sample(from))), "");
        EXPECT_EQ(partial.unknown_properties(), (std::vector<std::string>{"cue", "pace"}));
        EXPECT_EQ(*takt::format_track(partial, from), sample(from));
        for (const track_format to : both_formats) {
            timeline::track whole;
            ASSERT_EQ(failure(takt::parse_track<cue, pace>(whole, *takt::format_track(partial, to))), "");
            EXPECT_EQ(*takt::format_track(whole, from), sample(from));
        }
        EXPECT_TRUE(support::violates("unknown property 'cue'", [&] { partial.reverse(0ms, 1h); }));
        partial.properties<cue>().emplace(0ms);
        EXPECT_NE(takt::format_track(partial, from).error().cause.find("two properties"), std::string::npos);
    }
}

TEST(track_file, converts_units_and_sorts_entries_however_they_are_written) {
    const std::string xml = "<?xml version='1.0' encoding='UTF-16'?>\r\n<!-- c --><takt-track note='x' version='1.0'>"
                            "<list direction='forward' property='pace'><remark/>"
                            "<entry beats='+1e2' at='1.1s' new='?'/><entry><at> 0.5 min </at><beats>7</beats></entry>"
                            "<entry at='6 s/60' beats='5'/></list></takt-track>";
    std::string wide = "\xFF\xFE";
    for (const char c : xml) wide += {c, '\0'};
    for (const std::string& bytes : {xml, "\xEF\xBB\xBF" + xml, wide}) {
        timeline::track line;
        ASSERT_EQ(failure(takt::parse_track<pace>(line, bytes)), "");
        const auto& list = line.properties<pace>().forward();
        EXPECT_TRUE(std::ranges::equal(list.positions(), std::vector{100ms, 1100ms, 30'000ms}));
        EXPECT_EQ(list.at(2s)->beats, 100);
    }
}

TEST(track_file, json_may_have_comments_trailing_commas_and_no_break_spaces) {
    timeline::track line;
    EXPECT_EQ(timeline::failure(takt::parse_track<timeline::pace>(line, R"(// the slow part
        {"format": "takt-track", "version": 1, "lists": [{"property": "pace", "direction": "forward", "entries": [
            {"at": "2\u00A0s", "beats": 60}, /* then */ {"at": "3\u202Fs", "beats": 90,},]}]})")),
              "");
    EXPECT_EQ(line.properties<timeline::pace>().forward().at(std::chrono::milliseconds{2999})->beats, 60);
}

TEST(track_file, saves_in_the_format_that_the_name_says) {
    const support::scratch_folder folder;
    timeline::track line;
    line.properties<pace>().backward().add(3s, {60});
    for (const char* name : {"stra\xC3\x9F.XML", "line.json"}) {
        timeline::track back;
        ASSERT_EQ(failure(takt::save_track(line, folder.path(name))), "");
        ASSERT_EQ(failure(takt::load_track<pace>(back, folder.path(name))), "");
        EXPECT_EQ(back.properties<pace>().backward().at(1s)->beats, 60);
    }
    EXPECT_EQ(takt::detail::read_file(folder.path("line.json"), 999)->front(), '{');
    EXPECT_FALSE(takt::save_track(line, folder.path("line.txt")));
    line.properties<cue>().emplace(0ms).label = "\xFF";
    EXPECT_EQ(takt::save_track(line, folder.path("new.xml")).error().cause, "a text is not valid UTF-8");
    EXPECT_EQ(folder.entries(), 2);
}

} // namespace track_round_trip_test
