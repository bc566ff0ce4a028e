#include "state/save_support.hpp"

#include <support/violation.hpp>

#include <cmath>
#include <limits>

namespace save_changes_test {
using namespace save_support;
using colony::place;
using takt::save_schema;
using takt::saved_value;

/// Every instance has one stable name, so each is another version of the same component.
template <class T>
struct cell {
    T value{};
};
template <class T>
TAKT_DESCRIBE_AS(cell<T>, "cell", value);

/// What a saved `From` loads as, or the error.
template <class To, class From>
std::string changed(From value) {
    takt::world world;
    const auto loaded = takt::load_bytes(world, save_of(cell<From>{std::move(value)}), save_schema().types<cell<To>>());
    if (!loaded) return loaded.error().cause.substr(0, loaded.error().cause.find(": convert it"));
    const std::string json = *takt::save_to_json(*takt::save_bytes(world));
    const std::size_t start = json.find("\"value\": ") + 9;
    return json.substr(start, json.find("}\n", start) - start);
}

TEST(old_save, converts_a_number_if_no_value_is_lost) {
    using std::int16_t, std::int64_t, std::uint64_t;
    EXPECT_EQ(changed<int64_t>(int16_t{-32'768}), "-32768");
    EXPECT_EQ(changed<int16_t>(int64_t{-32'768}), "-32768");
    EXPECT_EQ(changed<int16_t>(int64_t{-32'769}), "the saved value -32769 does not fit i16");
    EXPECT_EQ(changed<int16_t>(uint64_t{32'768}), "the saved value 32768 does not fit i16");
    EXPECT_EQ(changed<uint64_t>(int16_t{-1}), "the saved value -1 does not fit u64");
    EXPECT_EQ(changed<int64_t>(uint64_t{1} << 63), "the saved value 9223372036854775808 does not fit i64");
    EXPECT_EQ(changed<int16_t>(true), "1");
    EXPECT_EQ(changed<bool>(int16_t{2}), "the saved value 2 does not fit bool");
    EXPECT_EQ(changed<double>(0.1F), "0.10000000149011612");
    EXPECT_EQ(changed<float>(0.5), "0.5");
    EXPECT_EQ(changed<float>(std::nan("")), "\"nan\"");
    EXPECT_EQ(changed<float>(0.1), "the saved value 0.1 does not fit f32");
    EXPECT_EQ(changed<float>(1e300), "the saved value 1e+300 does not fit f32");
    EXPECT_EQ(changed<float>(int64_t{-16'777'216}), "-16777216");
    EXPECT_EQ(changed<float>(int64_t{16'777'217}), "the saved value 16777217 does not fit f32");
    EXPECT_EQ(changed<double>(~uint64_t{0}), "the saved value 18446744073709551615 does not fit f64");
    EXPECT_EQ(changed<int64_t>(-0x1p63), "-9223372036854775808");
    EXPECT_EQ(changed<int64_t>(2.5), "the saved value 2.5 does not fit i64");
    EXPECT_EQ(changed<uint64_t>(std::nan("")), "the saved value nan does not fit u64");
}

TEST(old_save, converts_between_sequences_and_refuses_other_kinds_and_units) {
    using pair = std::array<std::int16_t, 2>;
    using list = std::vector<std::uint64_t>;
    EXPECT_EQ(changed<list>(pair{1, 2}), "[1, 2]");
    EXPECT_EQ(changed<pair>(list{9}), "[9, 0]");
    EXPECT_EQ(changed<pair>(list{1, 2, 3}), "3 saved elements do not fit array<i16,2>");
    EXPECT_EQ(changed<std::optional<place>>(place{1, 2}), R"({"x": 1, "y": 2})");
    EXPECT_EQ(changed<double>(list{}), "was saved as vector<u64> and is now f64");
    EXPECT_EQ(changed<takt::entity>(std::uint64_t{1}), "was saved as u64 and is now entity");
    EXPECT_EQ(changed<std::chrono::seconds>(std::chrono::milliseconds(5)),
              "was saved in units of 1/1000 s and is now in 1/1 s");
}

struct unit_v1 {
    std::int32_t hp = 0;
    std::string gone;
    float speed = 0;
    place at;
};
TAKT_DESCRIBE_AS(unit_v1, "soldier", hp, gone, speed, at);

struct unit {
    place at;
    float speed = -1;
    std::int64_t health = -1;
    float top_speed = -1;
};
TAKT_DESCRIBE(unit, at, speed, health, top_speed);

struct place_3d {
    float y = 0;
    float z = 9;
};
TAKT_DESCRIBE_AS(place_3d, "place", z, y);

const std::string& soldier() {
    static const std::string bytes = save_of(unit_v1{40, "text", 2, {3, 4}});
    return bytes;
}

TEST(old_save, loads_after_fields_are_added_removed_and_reordered) {
    takt::world old;
    old.spawn_many(70, place{1, 2});
    old.destroy(first);
    takt::world world;
    ASSERT_TRUE(takt::load_bytes(world, *takt::save_bytes(old), save_schema().types<place_3d>()));
    int matches = 0;
    world.query<place_3d>().each([&](const place_3d& p) { matches += p.y == 2 && p.z == 9 ? 1 : 0; });
    EXPECT_EQ(matches, 69);
}

TEST(old_save, loads_after_a_component_and_its_fields_are_renamed) {
    save_schema schema(1);
    schema.types<unit>().rename("soldier", "trooper").rename("trooper", "unit");
    schema.rename_field<unit>("hp", "life")
        .rename_field<unit>("life", "health")
        .rename_field<unit>("speed", "top_speed");
    takt::world world;
    for (const std::string& bytes : {soldier(), save_of(unit{{3, 4}, -1, 40, 2})}) {
        ASSERT_EQ(failure(takt::load_bytes(world, bytes, schema)), "");
        EXPECT_EQ(lines(*takt::diff_saves(*takt::save_bytes(world), save_of(unit{{3, 4}, -1, 40, 2}))), "");
    }
    EXPECT_EQ(failure(takt::load_bytes(world, save_of(unit_v1{}, unit{}), schema)),
              "holds two things that are both named 'unit' after renaming: drop one, or give the rename a version");
}

TEST(old_save, is_renamed_only_before_the_version_of_the_rename) {
    const auto schema = save_schema(2).types<unit, unit_v1>().rename("soldier", "unit", 2);
    takt::world world;
    ASSERT_TRUE(takt::load_bytes(world, soldier(), schema));
    EXPECT_TRUE(world.has<unit>(first));
    world.add(first, unit_v1{});
    ASSERT_TRUE(takt::load_bytes(world, *takt::save_bytes(world, schema), schema));
    EXPECT_TRUE(world.has<unit_v1>(first));
    EXPECT_EQ(failure(takt::load_bytes(world, *takt::save_bytes(world, schema), save_schema(1))),
              "was saved by a later version of the program: its schema version is 2, and this one is 1");
}

TEST(old_save, with_an_unknown_component_loads_only_if_it_is_dropped) {
    const std::string bytes = save_of(place{1, 2}, unit_v1{});
    takt::world world;
    world.spawn(place{});
    EXPECT_EQ(failure(takt::load_bytes(world, bytes)),
              "holds the unknown component 'soldier': use save_schema::types, rename or drop");
    EXPECT_FALSE(takt::load_bytes(world, bytes, save_schema().drop("other")));
    EXPECT_EQ(world.get<place>(first)->x, 0);
    for (const save_schema& schema : {save_schema().drop("soldier"), save_schema().drop_unknown()}) {
        ASSERT_TRUE(takt::load_bytes(world, bytes, schema));
        EXPECT_EQ(*takt::save_bytes(world), save_of(place{1, 2}));
    }
}

TEST(migration, of_a_value_reads_the_old_fields_and_only_the_earliest_runs) {
    save_schema schema(3);
    schema.types<unit>().rename("soldier", "unit");
    schema.migrate<unit>(3, [](const saved_value&, unit& now) { now.health = 3; });
    schema.migrate<unit>(2, [](const saved_value& old, unit& now) {
        EXPECT_FALSE(old.has("health"));
        now.health = old["hp"].as<int>() * 10 + static_cast<int>(old["gone"].as<std::string>().size());
    });
    schema.migrate<place>(1, [](const saved_value& old, place& now) { now.y = -old["y"].as<float>(); });
    takt::world world;
    ASSERT_EQ(failure(takt::load_bytes(world, soldier(), schema)), "");
    EXPECT_EQ(*takt::save_bytes(world), save_of(unit{{3, -4}, 2, 404, -1}));
    ASSERT_TRUE(takt::load_bytes(world, *takt::save_bytes(world, save_schema(2)), schema));
    EXPECT_EQ(*takt::save_bytes(world), save_of(unit{{3, -4}, 2, 3, -1}));
}

TEST(migration, takes_over_a_field_that_does_not_convert) {
    save_schema schema(1);
    schema.types<cell<double>>().migrate<cell<double>>(1, [](const saved_value& old, cell<double>& now) {
        for (const saved_value& part : old["value"].elements()) now.value += part.as<double>();
    });
    takt::world world;
    ASSERT_EQ(failure(takt::load_bytes(world, save_of(cell<std::vector<std::uint64_t>>{{1, 2, 4}}), schema)), "");
    EXPECT_EQ(world.get<cell<double>>(first)->value, 7);
}

TEST(migration, that_reads_what_is_not_there_fails_the_load) {
    const auto attempt = [](void (*convert)(const saved_value&, place&)) {
        takt::world world;
        return failure(takt::load_bytes(world, soldier(), save_schema(1).types<unit_v1>().migrate<place>(1, convert)));
    };
    EXPECT_EQ(attempt([](const saved_value& old, place& now) { now.x = old["z"]["w"].as<float>(); }),
              "entity 0v1: soldier.at: a migration reads the field 'z', which the saved place does not have");
    EXPECT_EQ(attempt([](const saved_value& old, place&) { EXPECT_TRUE(old["x"].elements().empty()); }),
              "entity 0v1: soldier.at: a migration reads the elements of a saved f32, which has none");
    EXPECT_EQ(attempt([](const saved_value& old, place& now) { now = old.as<place>(); }),
              "entity 0v1: soldier.at: is nested too deeply to convert: does a migration read its own type?");
    EXPECT_EQ(attempt([](const saved_value& old, place&) { old.refuse("off the map"); }),
              "entity 0v1: soldier.at: off the map");
    EXPECT_TRUE(support::violates("version", [] { save_schema(1).migrate(2, [](takt::world&) {}); }));
}

TEST(migration, of_the_world_and_what_follows_find_only_the_components_that_were_saved) {
    takt::world saved;
    const takt::entity keeps = saved.spawn(place{});
    const takt::entity loses = saved.spawn(place{});
    saved.remove<place>(loses);
    const auto is_right = [&](const takt::world& loaded) {
        return loaded.get<place>(keeps) != nullptr && loaded.get<place>(loses) == nullptr;
    };
    bool right_in_migration = false;
    const save_schema plain = save_schema(1).types<place>();
    for (const save_schema& schema :
         {plain, save_schema(plain).migrate(1, [&](takt::world& loaded) { right_in_migration = is_right(loaded); })}) {
        takt::world world;
        world.spawn(place{});
        ASSERT_EQ(failure(takt::load_bytes(world, *takt::save_bytes(saved), schema)), "");
        EXPECT_TRUE(is_right(world));
    }
    EXPECT_TRUE(right_in_migration);
}

TEST(migration, of_the_world_runs_in_order_and_can_fail_the_load) {
    colony::game app;
    app.world().spawn(place{});
    const std::uint64_t before = takt::hash(app);
    std::string order;
    save_schema schema = save_schema(2).types<colony::queen, colony::chamber>().relations<colony::feeds>();
    schema.migrate(2, [&](takt::world& loaded) {
        order += "2";
        loaded.destroy(loaded.query<takt::with<colony::worker>>());
        loaded.add(loaded.find("nest"), colony::worker{});
    });
    schema.migrate(1, [&](takt::world&) { order += "1"; });

    save_schema failing = schema;
    failing.migrate(2, [](takt::world&) -> takt::result<> { return takt::error{{}, {}, "no queen"}; });
    EXPECT_EQ(failure(takt::load_bytes(app, colony_bytes(), failing)), "no queen");
    EXPECT_THROW(
        static_cast<void>(takt::load_bytes(
            app, colony_bytes(), save_schema(schema).migrate(1, [](takt::world&) { throw std::runtime_error(""); }))),
        std::runtime_error);
    EXPECT_EQ(takt::hash(app), before);

    order.clear();
    ASSERT_EQ(failure(takt::load_bytes(app, colony_bytes(), schema)), "");
    EXPECT_EQ(order, "12");
    const std::string json = *takt::save_to_json(*takt::save_bytes(app));
    EXPECT_NE(json.find(R"("greet/added worker": ["0v1"])"), std::string::npos) << json;
}

struct serves {};
TAKT_DESCRIBE(serves);

TEST(old_save, loads_after_systems_and_relations_are_renamed_or_dropped) {
    takt::app<> app({.threads = 1});
    app.on_tick("breed", colony::hatch);
    app.on_tick("tally", colony::count);
    app.on_tick("rain", [] {});
    save_schema schema = save_schema().types<place, colony::queen, colony::chamber>().relations<serves>();
    const auto attempt = [&] {
        const std::string message = failure(takt::load_bytes(app, colony_bytes(), schema));
        return message.substr(0, message.find(':'));
    };
    EXPECT_EQ(attempt(), "holds the unknown relation 'feeds'");
    schema.rename("feeds", "serves");
    EXPECT_EQ(attempt(), "holds the state of the unknown systems 'count', 'flood', 'found', 'greet', 'hatch'");
    schema.rename_system("count", "tally").drop("greet").drop("found");
    EXPECT_EQ(attempt(), "holds the state of the unknown systems 'flood', 'hatch'");
    schema.rename_system("hatch", "breed").rename_system("flood", "rain");
    ASSERT_EQ(attempt(), "");
    EXPECT_FALSE(app.enabled("rain"));
    EXPECT_EQ(app.world().query<const takt::linked<serves>>().count(), 1U);
    EXPECT_NE(takt::save_to_json(*takt::save_bytes(app))->find(R"("breed/local": 7)"), std::string::npos);

    takt::world bare;
    EXPECT_EQ(failure(takt::load_bytes(bare, colony_bytes(), save_schema().drop_unknown())), "");
    EXPECT_EQ(bare.size(), app.world().size());
}

TEST(old_save, does_not_take_unread_events_for_those_of_another_type) {
    takt::app<> app({.threads = 1});
    app.on_tick("count", [](takt::event_reader<place>) {});
    auto schema = colony::schema().types<place, colony::stores>().drop("worker");
    schema.drop("count/removed").drop("hatch").drop("flood").drop("found");
    EXPECT_EQ(
        failure(takt::load_bytes(app, colony_bytes(), schema)),
        "holds 'count/events' (a 'takt.inbox<hatched>'), which no system keeps now: use save_schema::rename or drop");
    EXPECT_EQ(failure(takt::load_bytes(app, colony_bytes(), takt::save_schema(schema).drop("count/events"))), "");
    schema.rename("hatched", "place").rename_field<place>("count", "x");
    ASSERT_EQ(failure(takt::load_bytes(app, colony_bytes(), schema)), "");
    EXPECT_NE(takt::save_to_json(*takt::save_bytes(app))->find(R"({"x": 7, "y": 0})"), std::string::npos);
}

} // namespace save_changes_test
