#include <takt/base/type_of.hpp>

#include <gtest/gtest.h>

#include <any>
#include <array>
#include <atomic>
#include <chrono>
#include <cmath>
#include <map>
#include <memory>
#include <optional>
#include <tuple>
#include <variant>
#include <vector>

namespace foreign {
struct point {
    double x, y;
};
} // namespace foreign
TAKT_DESCRIBE_AS(foreign::point, "point", x, y);

namespace describe_test {

enum class mood : std::int8_t { calm = -1, angry = 4 };
TAKT_DESCRIBE_ENUM(mood, calm, angry);

template <class T>
struct range {
    T low, high;
};
template <class T>
TAKT_DESCRIBE(range<T>, low, high);

template <class T, int N>
struct ring {
    T items[N];
};
template <class T, int N>
TAKT_DESCRIBE((ring<T, N>), items);

class purse {
    int coins_ = 3;
    friend TAKT_DESCRIBE(purse, coins_);
};

struct node {
    std::string label;
    std::vector<node> children;
    std::optional<range<float>> limits;
    std::array<mood, 2> moods{};
    std::chrono::milliseconds age{};
};
TAKT_DESCRIBE(node, label, children, limits, moods, age);
TAKT_TRAITS(node, takt::trait::boxed | takt::trait::tracked);

struct secret {};
struct holder {
    std::vector<secret> secrets;
};
TAKT_DESCRIBE(holder, secrets);

struct owner {
    int id;
    std::optional<int> maybe;
    std::map<int, std::vector<std::unique_ptr<secret>>> parts;
};

TEST(describe, names_do_not_depend_on_the_compiler) {
    EXPECT_EQ(takt::type_of<foreign::point>().stable_name(), "point");
    EXPECT_EQ(takt::type_of<range<float>>().stable_name(), "range<f32>");
    EXPECT_EQ((takt::type_of<ring<range<std::int64_t>, 3>>().stable_name()), "ring<range<i64>,3>");
    EXPECT_EQ((takt::type_of<std::vector<std::array<char, 4>>>().stable_name()), "vector<array<u8,4>>");
    EXPECT_EQ(takt::type_of<secret>().stable_name(), "");
    EXPECT_EQ(takt::type_of<secret>().display_name(), "describe_test::secret");
}

TEST(describe, reaches_private_members) {
    purse mine;
    takt::for_each_field(mine, [](std::string_view name, int& value) { value += name == "coins_" ? 1 : 0; });
    EXPECT_EQ(*static_cast<int*>(takt::type_of<purse>().fields[0].of(&mine)), 4);
}

TEST(describe, lists_kinds_enumerators_and_traits) {
    using enum takt::type_kind;
    std::vector<takt::type_kind> kinds;
    for (const takt::field_info& field : takt::type_of<node>().fields) kinds.push_back(field.type().kind);
    EXPECT_EQ(kinds, (std::vector{string, vector, optional, array, signed_integer}));
    EXPECT_STREQ(takt::type_of<mood>().enumerators[0].name, "calm");
    EXPECT_EQ(takt::type_of<mood>().enumerators[0].value, -1);
    EXPECT_EQ(takt::type_of<node>().traits, takt::trait::boxed | takt::trait::tracked);
}

TEST(describe, knows_the_unit_of_a_duration) {
    const takt::unit_info unit = takt::type_of<std::chrono::milliseconds>().unit();
    EXPECT_EQ(unit.powers[2], 1);
    EXPECT_EQ(unit.denominator / unit.numerator, 1000);
    EXPECT_EQ(takt::type_of<double>().unit, nullptr);
}

TEST(describe, names_the_part_that_is_not_described) {
    EXPECT_EQ(takt::detail::undescribed_part(takt::type_of<node>()), "");
    EXPECT_TRUE(takt::detail::undescribed_part(takt::type_of<holder>())
                    .starts_with("type 'describe_test::secret' (in holder.secrets[]) has no TAKT_DESCRIBE"));
}

TEST(describe, sees_through_containers_that_claim_to_be_copyable) {
    EXPECT_TRUE(takt::type_of<node>().life.copyable);
    EXPECT_FALSE(takt::type_of<owner>().life.copyable);
}

struct fixed_id {
    const int id;
};
struct no_default {
    explicit no_default(int) {}
};
using owners = std::vector<std::unique_ptr<secret>>;

TEST(describe, finds_what_cannot_be_copied_wherever_it_stands) {
    struct after_an_array {
        char name[300];
        owners items;
    };
    struct before_a_required_member {
        owners items;
        no_default required;
    };
    struct deep {
        std::vector<std::vector<std::map<int, std::vector<after_an_array>>>> items;
    };
    EXPECT_FALSE(takt::type_of<after_an_array>().life.copyable);
    EXPECT_FALSE(takt::type_of<before_a_required_member>().life.copyable);
    EXPECT_FALSE(takt::type_of<deep>().life.copyable);
    EXPECT_FALSE((takt::type_of<std::variant<int, owners>>().life.copyable));
    EXPECT_FALSE((takt::type_of<std::tuple<int, owners>>().life.copyable));
}

template <class Member>
struct aggregate_of {
    std::string before;
    Member member;
    std::optional<std::string> after;
};
template <class... Members>
constexpr int count_copyable = (int{takt::type_of<aggregate_of<Members>>().life.copyable} + ...);
template <class T>
constexpr int copyable_wrappers_of =
    count_copyable<std::variant<int, T>, std::variant<T>, std::variant<bool, std::string, T>, std::optional<T>,
                   std::optional<std::variant<int, T>>, std::tuple<T>, std::tuple<std::variant<int, T>>,
                   std::pair<int, T>, std::array<std::variant<int, T>, 2>, std::variant<int, aggregate_of<T>>>;

TEST(describe, sees_through_wrappers_with_converting_constructors) {
    EXPECT_EQ(copyable_wrappers_of<owners>, 0);
    EXPECT_EQ(copyable_wrappers_of<std::vector<int>>, 10);
}

TEST(describe, copies_what_can_be_copied_and_assigns_only_what_can_be_assigned) {
    struct anything {
        std::any value;
        std::optional<std::string> text;
        std::variant<int, std::string> either;
        std::map<int, std::string> table;
        char name[300];
    };
    struct constants {
        std::vector<fixed_id> ids;
    };
    EXPECT_TRUE(takt::type_of<anything>().life.copyable);
    EXPECT_NE(takt::type_of<anything>().life.assign, nullptr);
    EXPECT_TRUE(takt::type_of<constants>().life.copyable);
    EXPECT_EQ(takt::type_of<constants>().life.assign, nullptr);
}

TEST(describe, sequences_may_hold_constants_and_what_cannot_move) {
    const std::optional<const int> seven = 7;
    EXPECT_EQ(takt::type_of<std::optional<const int>>().sequence->data(&seven), &*seven);
    EXPECT_EQ(takt::type_of<std::vector<std::atomic<int>>>().sequence->resize, nullptr);
}

TEST(describe, compares_bits_but_all_nans_are_equal) {
    node a;
    a.children.emplace_back().limits = range<float>{std::nanf("1"), 0.0F};
    node b = a;
    b.children[0].limits = range<float>{-std::nanf("2"), 0.0F};
    EXPECT_TRUE(takt::detail::equal_values(takt::type_of<node>(), &a, &b));
    EXPECT_EQ(takt::detail::hash_value(takt::type_of<node>(), &a), takt::detail::hash_value(takt::type_of<node>(), &b));
    b.children[0].limits = range<float>{std::nanf("1"), -0.0F};
    EXPECT_NE(takt::detail::hash_value(takt::type_of<node>(), &a), takt::detail::hash_value(takt::type_of<node>(), &b));
    EXPECT_FALSE(takt::detail::equal_values(takt::type_of<node>(), &a, &b));
}

} // namespace describe_test
