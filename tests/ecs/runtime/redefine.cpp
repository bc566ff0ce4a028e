#include "twins.hpp"

#include <support/limited_memory.hpp>

namespace twins {
namespace {

const takt::type_definition health_1{"health", {{"points", "i32", "10"}, {"scars", "vector<u16>"}, {"age", "u8"}}};
const takt::type_definition health_2{
    "health",
    {{"shield", "f32", "0.5"}, {"scars", "vector<f32>"}, {"hp", "f64", "", "points"}, {"note", "string", "new"}}};

TEST(redefine, keeps_fields_by_name_and_gives_new_ones_their_default) {
    takt::world world;
    ASSERT_EQ(redefine(world, {health_1, {"party", {{"members", "vector<health>"}}}, {"other", {{"n", "i8"}}}}), "ok");
    const takt::entity e = *takt::spawn_entity(world, {{"health", "{points: 7, scars: [1, 2], age: 3}"}, {"other"}});
    ASSERT_EQ(said(takt::set_resource(world, {"party", "{members: [{points: 4}]}"})), "ok");
    const takt::type_info* const old = takt::find_type(world, "health");
    const takt::type_info* const untouched = takt::find_type(world, "other");
    static_cast<void>(takt::hash(world));

    ASSERT_EQ(redefine(world, {health_2, {"other", {{"n", "i8"}}}}), "ok");
    EXPECT_EQ(field(world, e, "health"), R"({shield: 0.5, scars: [1, 2], hp: 7, note: "new"})");
    EXPECT_EQ(*takt::read_field(world, "party.members"), R"([{shield: 0.5, scars: [], hp: 4, note: "new"}])");
    EXPECT_EQ(takt::find_type(world, "other"), untouched);
    EXPECT_EQ(said(takt::add_component(world, e, {*old})),
              "'health' has been redefined: find the type again by its name");

    takt::world direct;
    ASSERT_EQ(redefine(direct, {health_2, {"party", {{"members", "vector<health>"}}}, {"other", {{"n", "i8"}}}}), "ok");
    ASSERT_TRUE(takt::spawn_entity(direct, {{"health", "{hp: 7, scars: [1, 2]}"}, {"other"}}));
    ASSERT_TRUE(takt::set_resource(direct, {"party", "{members: [{hp: 4}]}"}));
    EXPECT_EQ(takt::hash(world), takt::hash(direct));
    EXPECT_EQ(*takt::save_bytes(world), *takt::save_bytes(direct));
}

std::string converted(const char* from, const char* value, const char* to) {
    takt::world world;
    const takt::type_definition before{"before", {}, {}, {{"red", 0}, {"green", 1}, {"blue", 2}}};
    EXPECT_EQ(
        redefine(world, {before, {"after", {}, {}, {{"green", 5}, {"red", 6}}, "u8"}, {"a", {{"x", from, value}}}}),
        "ok");
    const takt::entity e = *takt::spawn_entity(world, {{"a"}});
    const std::string outcome = redefine(world, {{"a", {{"x", to}}}});
    return outcome == "ok" ? field(world, e, "a.x") : outcome.substr(outcome.find("a.x") + 3);
}

TEST(redefine, converts_a_value_only_if_it_fits) {
    EXPECT_EQ(converted("i32", "-5", "i8"), "-5");
    EXPECT_EQ(converted("i32", "-5", "f32"), "-5");
    EXPECT_EQ(converted("f64", "4000000000", "u32"), "4000000000");
    EXPECT_EQ(converted("f32", "0.5", "f64"), "0.5");
    EXPECT_EQ(converted("u8", "1", "bool"), "true");
    EXPECT_EQ(converted("before", "green", "after"), "green");
    EXPECT_EQ(converted("before", "blue", "u8"), "2");
    EXPECT_EQ(converted("array<i8,3>", "[1, 2, 3]", "array<i8,2>"), "[1, 2]");
    EXPECT_EQ(converted("optional<i8>", "[1]", "array<f32,2>"), "[1, 0]");
    EXPECT_EQ(converted("vector<bool>", "[true, false]", "vector<u8>"), "[1, 0]");
    EXPECT_EQ(converted("i32", "-5", "u64"), ": -5 does not fit in u64");
    EXPECT_EQ(converted("u64", "18446744073709551615", "i64"), ": 18446744073709551615 does not fit in i64");
    EXPECT_EQ(converted("f32", "0.5", "i32"), ": 0.5 does not fit in i32");
    EXPECT_EQ(converted("f32", "nan", "i32"), ": nan does not fit in i32");
    EXPECT_EQ(converted("f64", "1e+300", "f32"), ": 1e+300 does not fit in f32");
    EXPECT_EQ(converted("u8", "2", "bool"), ": 2 does not fit in bool");
    EXPECT_EQ(converted("before", "blue", "after"), ": blue does not fit in after");
    EXPECT_EQ(converted("vector<i32>", "[1, 300]", "vector<u8>"), "[1]: 300 does not fit in u8");
    EXPECT_EQ(converted("vector<i8>", "[1, 2]", "optional<i8>"), ": a list of 2 does not fit in optional<i8>");
    EXPECT_EQ(converted("string", "7", "i32"),
              "' cannot change from string to i32: give the field a new name to start it afresh");
}

TEST(redefine, swaps_two_names_once) {
    takt::world world;
    ASSERT_EQ(redefine(world, {{"a", {{"x", "i32", "1"}, {"y", "i32", "2"}}}}), "ok");
    const takt::entity e = *takt::spawn_entity(world, {{"a"}});
    takt::type_definition swapped{"a", {{"y", "i32", "", "x"}, {"x", "i32", "", "y"}}};
    ASSERT_EQ(redefine(world, {swapped}), "ok");
    swapped.fields.push_back({"z", "i32"});
    ASSERT_EQ(redefine(world, {swapped}), "ok");
    EXPECT_EQ(field(world, e, "a"), "{y: 1, x: 2, z: 0}");
}

TEST(redefine, a_refusal_changes_nothing) {
    takt::world world;
    ASSERT_EQ(redefine(world, {health_1, {"size", {{"n", "i32"}}}, {"likes"}, definitions()[2]}), "ok");
    const takt::entity e = *takt::spawn_entity(world, {{"health"}, {"size", "{n: 1000}"}});
    ASSERT_TRUE(*takt::link_entities(world, "likes", e, e) || *takt::link_entities(world, "likes", e, world.spawn()));
    world.add(e, spot{});
    const std::string before = *takt::save_bytes(world);
    EXPECT_EQ(redefine(world, {health_2, {"fresh"}, {"size", {{"n", "i8"}}}}),
              "entity 0v1: size.n: 1000 does not fit in i8");
    EXPECT_EQ(redefine(world, {health_2, {"spot", {{"x", "f32"}}}}).substr(0, 30), "spot: a C++ type has this name");
    EXPECT_EQ(redefine(world, {{"size", {{"n", "i32"}}, takt::trait::transient}}),
              "size: a redefinition cannot change trait::transient");
    EXPECT_EQ(redefine(world, {{"likes", {}, takt::trait::dies_with_target}}),
              "takt.linked<likes>: a relation cannot be changed once it has had a link");
    EXPECT_EQ(said(takt::define_type(world, health_2)).substr(0, 43), "health: an earlier definition has this name");
    EXPECT_EQ(*takt::save_bytes(world), before);
    EXPECT_EQ(takt::find_type(world, "fresh"), nullptr);
}

TEST(redefine, is_all_or_nothing_when_memory_runs_out) {
    for (int allowed = 0;; ++allowed) {
        support::limited_memory memory;
        takt::world world({.memory = &memory});
        ASSERT_EQ(redefine(world, {health_1}), "ok");
        for (int i = 0; i != 70; ++i) ASSERT_TRUE(takt::spawn_entity(world, {{"health", "{scars: [1]}"}}));
        ASSERT_TRUE(takt::set_resource(world, {"health"}));
        const std::uint64_t before = takt::hash(world);
        const takt::snapshot old = world.snapshot();
        memory.fail_after = allowed;
        std::uint64_t after = before;
        try {
            ASSERT_EQ(redefine(world, {health_2}), "ok");
            const int left = std::exchange(memory.fail_after, -1);
            after = takt::hash(world);
            memory.fail_after = left;
            world.restore(old);
            EXPECT_GT(allowed, 5);
            return;
        } catch (const std::bad_alloc&) {
            EXPECT_EQ(takt::hash(world), after);
        }
    }
}

TEST(redefine, older_snapshots_and_prefabs_take_the_same_steps) {
    takt::world world;
    ASSERT_EQ(redefine(world, {health_1}), "ok");
    const takt::entity e = *takt::spawn_entity(world, {{"health", "{points: 7, age: 9}"}});
    ASSERT_TRUE(takt::set_resource(world, {"health", "{points: 8}"}));
    const takt::snapshot first = world.snapshot();
    const takt::prefab pattern(world, e);

    // The age goes and comes back, so it starts afresh.
    ASSERT_EQ(redefine(world, {health_2}), "ok");
    ASSERT_EQ(redefine(world, {{"health", {{"hp", "u8"}, {"age", "u8", "1"}}, takt::trait::boxed}}), "ok");
    const std::uint64_t converted_in_place = takt::hash(world);
    EXPECT_EQ(field(world, world.spawn(pattern), "health"), "{hp: 7, age: 1}");
    world.clear();
    world.restore(first);
    EXPECT_EQ(field(world, e, "health"), "{hp: 7, age: 1}");
    EXPECT_EQ(takt::hash(world), converted_in_place);

    // A snapshot is not changed by that.
    takt::world other;
    other.restore(first);
    EXPECT_EQ(field(other, e, "health"), "{points: 7, scars: [], age: 9}");
}

TEST(redefine, a_value_in_a_snapshot_that_does_not_fit_gets_the_default) {
    takt::world world;
    ASSERT_EQ(redefine(world, {{"a", {{"n", "i32", "1000"}}}}), "ok");
    const takt::entity e = *takt::spawn_entity(world, {{"a"}});
    const takt::snapshot large = world.snapshot();
    ASSERT_TRUE(takt::write_field(world, e, "a.n", "1"));
    ASSERT_EQ(redefine(world, {{"a", {{"n", "i8", "9"}}}}), "ok");
    world.restore(large);
    EXPECT_EQ(field(world, e, "a.n"), "9");
}

} // namespace
} // namespace twins
