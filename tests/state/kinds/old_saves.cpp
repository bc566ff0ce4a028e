#include "support.hpp"

#include "state/reseal.hpp"

namespace old_saves_test {
using namespace estates;
using namespace kinds_support;
using std::int32_t;

/// The text of what `old` has become, or the error.
template <class Now, class Old>
std::string loaded_as(Old old, takt::save_schema schema = takt::save_schema()) {
    takt::world world;
    const takt::result<> done =
        takt::load_bytes(world, *takt::save_bytes(world_with(std::move(old))), schema.types<box<Now>>());
    return done ? *takt::read_field(world, "box.value") : cause_of(done);
}

TEST(old_saves, follow_a_change_of_container) {
    const std::vector<int32_t> numbers{3, 1, 2};
    EXPECT_EQ(loaded_as<std::deque<std::int64_t>>(numbers), "[3, 1, 2]");
    EXPECT_EQ(loaded_as<std::set<int32_t>>(numbers), "[1, 2, 3]");
    EXPECT_EQ(loaded_as<std::vector<int32_t>>(std::unordered_set<int32_t>{3, -1, 2}), "[-1, 2, 3]");
    EXPECT_EQ(loaded_as<std::bitset<3>>(std::vector<bool>{true, false}), "[true, false, false]");
    EXPECT_EQ(loaded_as<std::unique_ptr<int32_t>>(std::optional<int32_t>(4)), "[4]");
    const std::map<int32_t, bool> map{{2, true}};
    using pairs = std::vector<std::pair<int32_t, bool>>;
    EXPECT_EQ(loaded_as<pairs>(map), "[{first: 2, second: true}]");
    EXPECT_EQ((loaded_as<std::unordered_map<std::int64_t, bool>>(pairs{{2, true}})), "[{first: 2, second: true}]");
    EXPECT_EQ((loaded_as<std::tuple<int32_t, bool, float>>(std::pair(2, true))), "{0: 2, 1: true, 2: 0}");
}

TEST(old_saves, lose_nothing_to_a_narrower_container) {
    EXPECT_TRUE(says(loaded_as<std::set<int32_t>>(std::vector<int32_t>{3, 1, 3}), "box.value[2]: repeats a key"));
    EXPECT_TRUE(says(loaded_as<std::bitset<3>>(std::vector<bool>(4)), "4 saved elements do not fit std::bitset<3>"));
    EXPECT_TRUE(
        says(loaded_as<std::pair<int32_t, bool>>(std::tuple(2, true, 1.F)), "was saved as std::tuple<i32,bool,f32>"));
    EXPECT_TRUE(says(loaded_as<haul>(std::pair(2, true)), "and is now haul"));
    EXPECT_TRUE(says(loaded_as<std::pair<int32_t, bool>>(haul{}), "was saved as haul"));
}

struct carry {
    int32_t load = 0;
};
TAKT_DESCRIBE(carry, load);

TEST(old_saves, find_an_alternative_by_its_name) {
    using old = std::variant<idle, haul, int32_t, std::vector<int32_t>>;
    using now = std::variant<std::string, std::deque<int32_t>, haul, std::int64_t>;
    EXPECT_EQ(loaded_as<now>(old(haul{{}, 5})), "{haul: {target: null, load: 5}}");
    EXPECT_EQ(loaded_as<now>(old(7)), "{i64: 7}");
    EXPECT_EQ(loaded_as<now>(old(std::vector<int32_t>{7})), "{std::deque<i32>: [7]}");
    EXPECT_TRUE(says(loaded_as<now>(old(idle{})), "holds the alternative 'idle', which is none of string,"));
    EXPECT_TRUE(says(loaded_as<std::variant<float, double>>(old(7)), "the alternative 'i32'"));
    EXPECT_EQ((loaded_as<std::variant<idle, carry>>(old(haul{{}, 5}), takt::save_schema().rename("haul", "carry"))),
              "{carry: {load: 5}}");
    using twice = std::variant<int32_t, int32_t>;
    EXPECT_EQ((loaded_as<std::variant<idle, int32_t, int32_t>>(twice(std::in_place_index<1>, 7))), "{i32#2: 7}");
}

TEST(old_saves, follow_several_alternatives_to_other_containers_and_widths) {
    using old = std::variant<std::vector<haul>, std::vector<carry>, int32_t, float>;
    using now = std::variant<double, std::int64_t, std::deque<carry>, std::deque<haul>>;
    EXPECT_EQ(loaded_as<now>(old(std::vector<carry>{{5}})), "{std::deque<carry>: [{load: 5}]}");
    EXPECT_EQ(loaded_as<now>(old(7)), "{i64: 7}");
    EXPECT_EQ(loaded_as<now>(old(7.F)), "{f64: 7}");
    using fewer = std::variant<std::deque<haul>, double>;
    EXPECT_TRUE(says(loaded_as<fewer>(old(std::vector<carry>{{5}})), "holds the alternative 'vector<carry>'"));
    EXPECT_TRUE(says(loaded_as<fewer>(old(7)), "holds the alternative 'i32'"));
}

TEST(old_saves, let_a_value_or_a_pointer_become_one_of_several) {
    EXPECT_EQ((loaded_as<std::variant<idle, carry>>(carry{5})), "{carry: {load: 5}}");
    using maybe = std::variant<carry, std::monostate>;
    EXPECT_EQ(loaded_as<maybe>(std::make_unique<carry>(carry{5})), "{carry: {load: 5}}");
    EXPECT_EQ(loaded_as<maybe>(std::unique_ptr<carry>()), "{none: {}}");
    EXPECT_TRUE(says(loaded_as<maybe>(idle{}), "was saved as idle and is now std::variant<carry,none>"));
}

TEST(old_saves, show_a_migration_the_alternative_and_the_entries) {
    using old = std::variant<idle, std::map<int32_t, int32_t>>;
    takt::save_schema schema(1);
    schema.migrate<carry>(1, [](const takt::saved_value& saved, carry& now) {
        if (saved.has("idle")) return;
        for (const takt::saved_value& entry : saved["std::map<i32,i32>"].elements())
            now.load += entry["first"].as<int32_t>() * entry["second"].as<int32_t>();
    });
    EXPECT_EQ(loaded_as<carry>(old(std::map<int32_t, int32_t>{{2, 3}, {4, 5}}), schema), "{load: 26}");
    EXPECT_EQ(loaded_as<carry>(old(), schema), "{load: 0}");
}

TEST(old_saves, reach_a_converted_type_through_its_stored_one) {
    EXPECT_EQ(loaded_as<seal>(carry{5}, takt::save_schema().rename_field<seal_fields>("load", "rank")),
              "{rank: 5, holder: null}");
    EXPECT_EQ(loaded_as<seal>(seal_fields{9, {}}), "box.value: a rank is at most 7");
}

TEST(saves, state_the_earliest_version_that_holds_them) {
    const auto bytes_of = [](auto value) { return *takt::save_bytes(world_with(std::move(value))); };
    EXPECT_EQ(bytes_of(std::vector<int32_t>{1})[8], 1);
    EXPECT_EQ(bytes_of(std::deque<int32_t>{1}), bytes_of(std::vector<int32_t>{1}));
    EXPECT_EQ(bytes_of(std::set<int32_t>{1})[8], 2);
    std::string bytes = bytes_of(std::variant<idle, carry>());
    EXPECT_TRUE(says(*takt::save_to_json(bytes), R"("format_version": 2)"));
    EXPECT_TRUE(says(*takt::save_to_json(bytes), R"("box": {"value": {"idle": {}}})"));

    std::string unknown = bytes;
    unknown[unknown.size() - 13] = 2;
    EXPECT_TRUE(
        says(cause_of(takt::save_to_json(save_support::resealed(unknown))), "an alternative that it does not have"));
    bytes[8] = 1;
    EXPECT_TRUE(says(cause_of(takt::save_to_json(save_support::resealed(bytes))), "a type is of an unknown kind"));
}

} // namespace old_saves_test
