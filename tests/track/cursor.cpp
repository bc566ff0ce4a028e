#include <takt/track/track.hpp>

#include <support/violation.hpp>

#include <string>

namespace cursor_test {

using takt::direction;
using cursor = takt::track_cursor<int>;
static_assert(std::is_trivially_copyable_v<cursor> && takt::described<cursor>);

struct sign {
    char letter;
};
using list = takt::property_list<int, sign>;

list signs(direction order = direction::forward) {
    list made(order);
    made.assign({{10, {'a'}}, {20, {'b'}}, {20, {'c'}}, {30, {'d'}}});
    return made;
}

std::string passed(const list& along, cursor& at, int to) {
    std::string letters;
    along.follow(at, to, [&](int, const sign& s) { letters += s.letter; });
    return letters;
}

TEST(track_cursor, reports_each_entry_once_as_it_reaches_it) {
    const list line = signs();
    cursor at;
    EXPECT_EQ(passed(line, at, 9), "");
    EXPECT_EQ(passed(line, at, 20), "abc");
    EXPECT_EQ(passed(line, at, 20), "");
    EXPECT_EQ(passed(line, at, 99), "d");
    EXPECT_EQ(passed(line, at, 20), "dcb");
    EXPECT_EQ(line.follow(at, 20)->letter, 'a');
}

TEST(track_cursor, a_new_one_has_the_entries_at_its_position_still_ahead) {
    cursor up{.position = 20};
    EXPECT_EQ(passed(signs(), up, 25), "bc");
    cursor down{.position = 20};
    EXPECT_EQ(passed(signs(direction::backward), down, 0), "bca");
}

TEST(track_cursor, finds_its_place_again_after_the_list_changes) {
    list line = signs();
    cursor at;
    EXPECT_EQ(passed(line, at, 30), "abcd");
    line.erase(0, 25);
    line.add(35, {'e'});
    EXPECT_EQ(passed(line, at, 40), "e");
    line.clear();
    EXPECT_EQ(line.follow(at, 50), nullptr);
}

TEST(track_cursor, changing_the_list_from_the_report_is_caught) {
    list line = signs();
    cursor at;
    EXPECT_TRUE(support::violates("must not change", [&] { line.follow(at, 99, [&](int, sign) { line.clear(); }); }));
}

std::string intervals(int from, int to) {
    list other(direction::backward);
    other.assign({{25, {'x'}}, {10, {'y'}}});
    std::string text;
    const auto note = [&](int begin, int end, const sign* a, const sign* b) {
        text += std::to_string(begin) + (a ? a->letter : '-') + (b ? b->letter : '-') + std::to_string(end) + " ";
    };
    takt::for_each_interval(from, to, note, signs(), other);
    return text;
}

TEST(for_each_interval, cuts_at_every_entry_of_every_list_either_way) {
    EXPECT_EQ(intervals(0, 30), "0-y10 10ax20 20cx25 25c-30 ");
    EXPECT_EQ(intervals(30, 0), "30c-25 25cx20 20ax10 10-y0 ");
    EXPECT_EQ(intervals(12, 13), "12ax13 ");
    EXPECT_EQ(intervals(20, 20), "");
}

} // namespace cursor_test
