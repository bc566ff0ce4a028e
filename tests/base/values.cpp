#include <takt/base/detail/values/diff.hpp>
#include <takt/base/detail/values/packed_layout.hpp>
#include <takt/base/detail/values/print.hpp>
#include <takt/base/type_of.hpp>
#include <takt/ecs/entity.hpp>

#include <gtest/gtest.h>

#include <cmath>

namespace values_test {
using namespace takt::detail;

enum class side : std::int8_t { left = -1, right = 1 };
TAKT_DESCRIBE_ENUM(side, left, right);

struct tile {
    std::uint8_t kind = 0;
    float heights[2] = {};
    std::uint16_t unlisted = 0;
    std::uint16_t flags = 0;
};
TAKT_DESCRIBE(tile, kind, heights, flags);

struct camp {
    std::string title;
    std::optional<side> facing;
    std::vector<tile> tiles;
    std::vector<takt::entity> guards;
    std::vector<camp> outposts;
};
TAKT_DESCRIBE(camp, title, facing, tiles, guards, outposts);

template <class T>
const_value value_of(const T& object) {
    return {&takt::type_of<T>(), &object};
}

const takt::entity guard = entity_maker::make(12, 3);

TEST(walker, grows_a_list_only_as_its_elements_are_filled) {
    std::vector<int> numbers{7, 7, 7};
    int filled = 0;
    const bool whole =
        mutable_list{takt::type_of<std::vector<int>>(), &numbers}.assign(1'000'000, [&](mutable_value next) {
            EXPECT_EQ(*static_cast<int*>(next.address), 0);
            return ++filled != 10;
        });
    EXPECT_FALSE(whole);
    EXPECT_LT(numbers.capacity(), 40U);
}

TEST(walker, finds_a_part_and_the_field_that_holds_it) {
    const auto found = find_part(takt::type_of<camp>(),
                                 [](const takt::type_info& part) { return part.kind == takt::type_kind::floating; });
    ASSERT_TRUE(found);
    EXPECT_EQ(found->subject(), "type 'f32' (in camp.tiles[].heights[])");
    EXPECT_EQ(found->owner, &takt::type_of<tile>());
    EXPECT_STREQ(found->field, "heights");
    EXPECT_FALSE(find_part(takt::type_of<camp>(), [](const takt::type_info&) { return false; }));
}

TEST(walker, visits_entities_at_any_depth) {
    camp base{"", {}, {{}, {}}, {guard}, {{"", {}, {}, {{}, guard}, {}}}};
    std::vector<takt::entity> seen;
    for_each_entity_field(takt::type_of<camp>(), &base, [&](takt::entity& e) { seen.push_back(std::exchange(e, {})); });
    EXPECT_EQ(seen, (std::vector<takt::entity>{guard, {}, guard}));
    EXPECT_FALSE(base.outposts[0].guards[1]);
}

TEST(packed_layout, joins_neighbours_and_passes_over_what_is_not_described) {
    const tile sample;
    const packed_layout layout(value_of(sample));
    ASSERT_TRUE(layout);
    EXPECT_EQ(layout.packed_size(), 11U);
    EXPECT_EQ(layout.runs().size(), 3U);
    ASSERT_EQ(layout.floats().size(), 1U);
    EXPECT_EQ(layout.floats()[0].offset, 1U);
    EXPECT_EQ(layout.floats()[0].count, 2U);

    const double grid[30][40] = {};
    const packed_layout dense(value_of(grid));
    EXPECT_TRUE(dense && dense.is_dense());
    EXPECT_EQ(dense.floats()[0].count, 1200U);
    EXPECT_EQ(dense.height(), 2U);

    const tile too_many_runs[100] = {};
    EXPECT_FALSE(packed_layout(value_of(too_many_runs)));
    EXPECT_FALSE(packed_layout(value_of(camp{})));
}

TEST(equal_values, sees_each_described_byte_of_a_long_list_and_no_other) {
    std::vector<tile> a(3000);
    std::vector<tile> b = a;
    for (tile& each : b) each.unlisted = 1;
    a[1500].heights[1] = std::nanf("1");
    b[1500].heights[1] = -std::nanf("2");
    EXPECT_TRUE(surely_equal(value_of(a), value_of(b)));
    for (const std::size_t at : {0U, 7U, 8U, 1501U, 2999U}) {
        for (const tile& other : {tile{1}, tile{0, {0, -0.0F}}, tile{0, {}, 0, 0x100}}) {
            const tile kept = std::exchange(b[at], other);
            EXPECT_FALSE(surely_equal(value_of(a), value_of(b))) << at;
            b[at] = kept;
        }
    }
}

TEST(print_value, spells_one_value_in_each_style) {
    const camp base{"a\"\t", side::left, {{1, {0.5F, -INFINITY}, 9, 2}}, {guard, {}}, {{}}};
    std::string text;
    text_style plain(text);
    print_value(value_of(base), plain);
    EXPECT_EQ(text,
              R"({title: "a\"\x09", facing: [left], tiles: [{kind: 1, heights: [0.5, -inf], flags: 2}], )"
              R"(guards: [12v3, null], outposts: [{title: "", facing: [], tiles: [], guards: [], outposts: []}]})");
    text.clear();
    json_writer out(text);
    json_style json(out, 1000);
    EXPECT_TRUE(print_value(value_of(base), json));
    EXPECT_EQ(text, R"({"title": "a\"\t", "facing": "left", "tiles": [{"kind": 1, "heights": [0.5, "-inf"], )"
                    R"("flags": 2}], "guards": ["12v3", null], "outposts": [{"title": "", "facing": null, )"
                    R"("tiles": [], "guards": [], "outposts": []}]})");
    json_style cut(out, text.size() + 20);
    EXPECT_FALSE(print_value(value_of(base), cut));
}

struct element_report {
    std::vector<std::string> lines;

    [[nodiscard]] bool full() const { return lines.size() == 4; }
    static std::string text_of(const const_value* value) {
        std::string text;
        text_style style(text);
        if (value != nullptr) print_value(*value, style);
        return text;
    }
    void add(std::string_view path, const std::string& left, const std::string& right) {
        lines.push_back(std::string(path) + ' ' + left + '|' + right);
    }
};

struct length_report : element_report {
    void add_lengths(std::string_view path, std::size_t left, std::size_t right) {
        add(path, '#' + std::to_string(left), '#' + std::to_string(right));
    }
};

template <class Report>
std::vector<std::string> differences(const camp& a, const camp& b) {
    Report report;
    const const_value left = value_of(a);
    const const_value right = value_of(b);
    value_diff<const_value, Report>(report).compare(&left, &right);
    return report.lines;
}

TEST(value_diff, reports_innermost_parts_until_it_is_full) {
    const camp a{"", {}, std::vector<tile>(5000), {}, {}};
    camp b{"", side::right, a.tiles, {guard, guard}, {}};
    b.tiles[4000].heights[1] = 2;
    b.tiles[4001].kind = 1;
    using lines = std::vector<std::string>;
    EXPECT_EQ(differences<element_report>(a, b),
              (lines{"facing []|[right]", "tiles[4000].heights[1] 0|2", "tiles[4001].kind 0|1", "guards[0] |12v3"}));
    EXPECT_EQ(differences<length_report>(a, b),
              (lines{"facing #0|#1", "tiles[4000].heights[1] 0|2", "tiles[4001].kind 0|1", "guards #0|#2"}));
    EXPECT_EQ(differences<element_report>(b, b), lines{});
}

} // namespace values_test
