#include <takt/ecs/reflect.hpp>
#include <takt/ecs/world.hpp>
#include <takt/math/random.hpp>

#include <support/violation.hpp>

#include <bit>
#include <clocale>
#include <cmath>
#include <memory>
#include <optional>
#include <vector>

namespace reflect_test {

enum class mood : std::int8_t { none = -1, calm, angry };
TAKT_DESCRIBE_ENUM(mood, none, calm, angry);

struct point {
    float x;
    double y;
};
TAKT_DESCRIBE(point, x, y);

struct secret {
    int value;
};

struct unit {
    point at{1.5F, -2};
    bool awake = true;
    std::uint8_t level = 7;
    std::int64_t gold = -3;
    std::optional<mood> feels = mood::none;
    takt::entity target;
    std::int16_t slots[2] = {4, 5};
    std::vector<std::string> items = {"axe", "rope"};
    secret hidden{9};
};
TAKT_DESCRIBE(unit, at, awake, level, gold, feels, target, slots, items, hidden);

struct tree {
    std::vector<tree> branches;
};
TAKT_DESCRIBE(tree, branches);

struct unique {
    std::unique_ptr<int> handle;
    int uses = 0;
};
TAKT_DESCRIBE_AS(unique, "unit.unique", uses);
TAKT_TRAITS(unique, takt::trait::boxed);

std::string names_of(const std::vector<takt::value_view>& views) {
    std::string names;
    for (const takt::value_view& view : views) names += view.type->stable_name() + (view.writable ? " " : "! ");
    return names;
}

struct reflect : testing::Test {
    std::string read(std::string_view path) const {
        const auto text = takt::read_field(world, e, path);
        return text ? *text : text.error().message();
    }
    std::string write(std::string_view path, std::string_view text) {
        const auto done = takt::write_field(world, e, path, text);
        return done ? read(path) : done.error().cause;
    }

    takt::world world;
    takt::entity e = world.spawn(unit{}, secret{1}, takt::name{"orc"});
};

TEST_F(reflect, lists_described_components_and_resources_by_name) {
    const takt::entity child = world.spawn(point{});
    world.link<takt::child_of>(child, e);
    EXPECT_EQ(names_of(takt::list_components(world, e)), "takt.name takt.sources<takt.child_of>! unit ");
    EXPECT_EQ(names_of(takt::list_components(world, child)), "point takt.linked<takt.child_of>! ");
    EXPECT_EQ(takt::list_components(world, e).back().value, world.get<const unit>(e));
    world.destroy(e);
    EXPECT_TRUE(takt::list_components(world, e).empty());

    world.set_resource(unit{});
    world.set_resource(secret{});
    world.set_resource(point{});
    EXPECT_EQ(names_of(takt::list_resources(world)), "point unit ");
}

TEST_F(reflect, reads_any_part_as_text) {
    EXPECT_EQ(read("unit"), "{at: {x: 1.5, y: -2}, awake: true, level: 7, gold: -3, feels: [none], target: null, "
                            R"(slots: [4, 5], items: ["axe", "rope"], hidden: ?})");
    EXPECT_EQ(read("unit.at.x"), "1.5");
    EXPECT_EQ(read("unit.items[1]"), "rope");
    EXPECT_EQ(read("takt.name.text"), "orc");
    EXPECT_EQ(takt::find_field(world, e, "unit.slots[1]")->value, &world.get<const unit>(e)->slots[1]);
}

TEST_F(reflect, writes_any_part_from_text) {
    EXPECT_EQ(write("unit.at", " { y : +.25e1 } "), "{x: 1.5, y: 2.5}");
    EXPECT_EQ(write("unit.awake", "false"), "false");
    EXPECT_EQ(write("unit.level", "255"), "255");
    EXPECT_EQ(write("unit.gold", "-9223372036854775808"), "-9223372036854775808");
    EXPECT_EQ(write("unit.feels", "[]"), "[]");
    EXPECT_EQ(write("unit.feels", "[1]"), "[angry]");
    EXPECT_EQ(write("unit.target", "0v1"), "0v1");
    EXPECT_EQ(write("unit.items", R"(["a\"\\", "\x00\n", "é"])"), R"(["a\"\\", "\x00\n", "é"])");
    EXPECT_EQ(write("unit.items[2]", " [as is] "), " [as is] ");
    const unit& now = *world.get<const unit>(e);
    EXPECT_EQ(now.target, e);
    EXPECT_EQ(now.items, (std::vector<std::string>{"a\"\\", std::string("\0\n", 2), " [as is] "}));

    const std::string whole = read("unit");
    world.add(e, unit{});
    EXPECT_EQ(write("unit", whole), whole);
    EXPECT_EQ(write("unit.items", "[]"), "[]");
}

TEST_F(reflect, the_longest_name_wins_and_a_component_need_not_be_copyable) {
    world.add(e, unique{});
    EXPECT_EQ(write("unit.unique.uses", "3"), "3");
    EXPECT_EQ(world.get<const unique>(e)->uses, 3);
}

TEST_F(reflect, a_bad_path_names_its_cause) {
    EXPECT_EQ(read("units"), "units: the entity has no such described component; it has takt.name, unit");
    EXPECT_EQ(read("unit.at.z"), "unit.at.z: point has no field \"z\"; it has x, y");
    EXPECT_EQ(read("unit.items[2]"), "unit.items[2]: [2] is past the end of a list of length 2");
    EXPECT_EQ(read("unit.at[0]"), "unit.at[0]: point is not a list");
    for (const char* path : {"", ".", "unit.", "unit..at", "unit.items[", "unit.items[]", "unit.items[-1]",
                             "unit.items[0]x", "unit.items[99999999999999999999]", "unit.hidden.value"})
        EXPECT_FALSE(takt::find_field(world, e, path)) << path;
    world.destroy(e);
    EXPECT_EQ(read("unit"), "unit: the entity is not alive");
}

TEST_F(reflect, bad_text_names_its_cause_and_changes_nothing) {
    const std::string before = read("unit");
    EXPECT_EQ(write("unit.level", "256"), "expected a whole number from 0 to 255 at \"256\"");
    EXPECT_EQ(write("unit.feels[0]", "sad"),
              "expected none, calm, angry, or a whole number from -128 to 127 at \"sad\"");
    EXPECT_EQ(write("unit.at.x", "1e39"), "expected a number that fits a float at \"1e39\"");
    EXPECT_EQ(write("unit.at.x", "1,5"), "expected the end of the text at \",5\"");
    EXPECT_EQ(write("unit.slots", "[1, 2, 3]"), "the list's length is fixed at 2, but the text has 3");
    for (const char* text : {"",
                             "{level: 1",
                             "{level: 1,}",
                             "{level: 1, level: 2}",
                             "{level: -1}",
                             "{level: 1.0}",
                             "{level 1}",
                             "{level: 1, awake: 1}",
                             "{feels: [calm, calm]}",
                             "{items: [\"a\", b]}",
                             "{items: [\"a]}",
                             R"({items: ["\q"]})",
                             R"({items: ["\x4"]})",
                             "{slots: [1]}",
                             "{target: 1v2147483648}",
                             "{target: 1}",
                             "{hidden: 1}",
                             "{at: {x: .}}",
                             "{at: {x: 1e}}",
                             "{at: {x: 0x1p3}}",
                             "{at: {x: --1}}",
                             "{at: {x: 1.2.3}}"})
        EXPECT_FALSE(takt::write_field(world, e, "unit", text)) << text;
    EXPECT_EQ(read("unit"), before);

    world.add(e, tree{});
    std::string deep;
    for (int i = 0; i != 10'000; ++i) deep += "{branches: [";
    EXPECT_EQ(write("tree", deep), "the text is nested more than 256 deep");
}

TEST_F(reflect, floats_come_back_to_the_bit_in_any_locale) {
    const std::string locale = std::setlocale(LC_NUMERIC, nullptr);
    for (const char* with_a_comma : {"de_DE.UTF-8", "fr_FR.UTF-8"}) std::setlocale(LC_NUMERIC, with_a_comma);
    takt::rng random(1);
    for (int i = 0; i != 300; ++i) {
        const std::uint64_t bits = random.next() >> (i % 4 == 0 ? 41 : 0); // some are denormal
        const point sent{std::bit_cast<float>(static_cast<std::uint32_t>(bits)), std::bit_cast<double>(bits)};
        write("unit.at", takt::to_text({&takt::type_of<point>(), &sent}));
        EXPECT_TRUE(takt::detail::equal_values(takt::type_of<point>(), &sent, &world.get<const unit>(e)->at)) << bits;
    }
    EXPECT_EQ(write("unit.at", "{x: -inf, y: -0.0}"), "{x: -inf, y: -0}");
    EXPECT_EQ(write("unit.at", "{x: nan, y: 0.1}"), "{x: nan, y: 0.1}");
    std::setlocale(LC_NUMERIC, locale.c_str());
}

TEST_F(reflect, snapshots_see_writes) {
    world.set_resource(point{});
    const takt::snapshot before = world.snapshot();
    write("unit.level", "8");
    EXPECT_TRUE(takt::write_field(world, "point.x", "4"));
    const takt::snapshot after = world.snapshot();
    world.restore(before);
    EXPECT_EQ(read("unit.level") + *takt::read_field(world, "point.x"), "70");
    world.restore(after);
    EXPECT_EQ(read("unit.level") + *takt::read_field(world, "point.x"), "84");
    EXPECT_FALSE(takt::write_field(world, "unit.level", "1"));
}

TEST_F(reflect, names_stay_findable_and_links_cannot_be_written) {
    EXPECT_EQ(write("takt.name.text", "goblin"), "goblin");
    EXPECT_EQ(write("takt.name.text[0]", "71"), "71");
    EXPECT_EQ(world.find("Goblin"), e);
    EXPECT_FALSE(world.find("orc"));

    const takt::entity parent = world.spawn();
    world.link<takt::child_of>(e, parent);
    EXPECT_EQ(write("takt.linked<takt.child_of>.node.target", "null"), "a relation is changed with link and unlink");
    EXPECT_EQ(world.target<takt::child_of>(e), parent);
}

TEST_F(reflect, follows_the_rules_of_a_parallel_loop) {
    const auto in_loop = [&](takt::function_ref<void()> action) {
        return [&, action] { world.query<unit>().par_each([&](unit&) { action(); }); };
    };
    EXPECT_TRUE(support::violates("writes only its arguments", in_loop([&] { write("unit.level", "1"); })));
    EXPECT_TRUE(support::violates("that the loop writes", in_loop([&] { read("unit.level"); })));
}

} // namespace reflect_test
