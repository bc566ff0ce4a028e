#include "twins.hpp"

#include <takt/ecs/dynamic_relation.hpp>

#include <deque>

namespace twins {
namespace {

constexpr const char* veteran_text =
    R"({gold: -9, feels: angry, ends: [{x: 1}, {y: 2}], path: [{x: 3, y: 4}], rank: [3], seen: [true, false],
        tasks: [{what: "a task with a name that is too long to lie in its string", steps: [{what: "dig"}]}],
        motto: ["onwards"]})";

unit veteran() {
    unit made;
    made.gold = -9;
    made.feels = mood::angry;
    made.ends = {spot{1, 0}, spot{0, 2}};
    made.path = {{3, 4}};
    made.tasks = {{"a task with a name that is too long to lie in its string", {{"dig", {}}}}};
    made.rank = std::int16_t{3};
    made.motto = "onwards";
    made.seen = {true, false};
    return made;
}

TEST(runtime_type, gives_the_ids_hash_and_save_of_the_cpp_type) {
    takt::world typed;
    const takt::entity first = typed.spawn(veteran(), spot{1, 2});
    const takt::entity second = typed.spawn(frozen{}, cargo{2.5}, mood::angry);
    typed.set_resource(task{"win", {}});

    takt::world named;
    ASSERT_EQ(redefine(named, definitions()), "ok");
    EXPECT_EQ(*takt::spawn_entity(named, {{"spot", "{x: 1, y: 2}"}, {"unit", veteran_text}}), first);
    EXPECT_EQ(*takt::spawn_entity(named, {{"frozen"}, {"cargo", "{tons: 2.5}"}, {"mood", "angry"}}), second);
    EXPECT_EQ(said(takt::set_resource(named, {"task", R"({what: "win"})"})), "ok");
    EXPECT_EQ(takt::hash(named), takt::hash(typed));
    EXPECT_EQ(*takt::save_bytes(named), *takt::save_bytes(typed));

    takt::world loaded;
    ASSERT_EQ(redefine(loaded, definitions()), "ok");
    ASSERT_EQ(said(takt::load_bytes(loaded, *takt::save_bytes(typed))), "ok");
    EXPECT_EQ(takt::hash(loaded), takt::hash(typed));
}

TEST(runtime_type, shares_its_column_with_a_cpp_type_that_comes_later) {
    takt::world world;
    ASSERT_EQ(redefine(world, definitions()), "ok");
    const takt::entity e = *takt::spawn_entity(world, {{"unit", veteran_text}});
    EXPECT_EQ(world.get<const unit>(e)->tasks[0].steps[0].what, "dig");

    // Each side grows and frees what the other allocated.
    world.get<unit>(e)->tasks.resize(20, {"rest", {}});
    world.get<unit>(e)->motto.reset();
    EXPECT_EQ(field(world, e, "unit.tasks[19].what"), "rest");
    EXPECT_EQ(field(world, e, "unit.motto"), "[]");
    EXPECT_EQ(said(takt::write_field(world, e, "unit.path", "[{}, {}, {x: 8}]")), "ok");
    EXPECT_EQ(world.get<const unit>(e)->path.at(2).x, 8);
    const takt::entity other = world.spawn(veteran());
    EXPECT_EQ(other.index(), e.index() + 1);
    EXPECT_EQ(field(world, other, "unit.motto"), R"(["onwards"])");
    EXPECT_EQ(takt::get_component(world, other, "unit"), world.get<const unit>(other));
}

TEST(runtime_type, is_the_cpp_type_that_came_first) {
    takt::world world;
    world.spawn(veteran(), cargo{});
    ASSERT_EQ(redefine(world, definitions()), "ok");
    EXPECT_EQ(takt::find_type(world, "unit"), &takt::type_of<unit>());
    EXPECT_EQ(*takt::define_type(world, {"spot", {{"x", "f32"}, {"y", "f32"}}}), &takt::type_of<spot>());
    EXPECT_EQ(said(takt::define_type(world, {"spot", {{"x", "f32"}, {"y", "f64"}}})),
              "spot: a C++ type has this name, and differs from this one: 'spot.y' is f32 in the first and f64 in the "
              "second");
    EXPECT_EQ(said(takt::define_type(world, {"cargo", {{"tons", "f64", "3"}}})),
              "cargo: a C++ type has this name, and differs from this one: the default of 'cargo.tons' is 0 in the "
              "first and 3 in the second");
}

struct swapped {
    std::int32_t b, a;
};
TAKT_DESCRIBE(swapped, a, b);

struct own_vector : std::vector<std::int32_t> {};
struct listed {
    own_vector items;
};
TAKT_DESCRIBE(listed, items);

TEST(runtime_type, refuses_a_later_cpp_type_that_differs) {
    using support::violates;
    takt::world world;
    ASSERT_EQ(redefine(world, {{"spot", {{"x", "f32"}, {"z", "f32"}}},
                               {"cargo", {{"tons", "f64"}}},
                               {"swapped", {{"a", "i32"}, {"b", "i32"}}},
                               {"listed", {{"items", "vector<i32>"}}}}),
              "ok");
    const takt::entity e = *takt::spawn_entity(world, {{"spot"}});
    const char* const other_field = "field 2 of 'spot' is 'z' in the first and 'y' in the second";
    EXPECT_TRUE(violates(other_field, [&] { world.spawn(spot{}); }));
    EXPECT_TRUE(violates(other_field, [&] { world.spawn(unit{}); }));
    EXPECT_TRUE(violates(other_field, [&] { world.set_resource(spot{}); }));
    EXPECT_TRUE(violates(other_field, [&] { static_cast<void>(world.get<const spot>(e)); }));
    EXPECT_TRUE(violates(other_field, [&] { static_cast<void>(world.get<spot>(e)); }));
    EXPECT_TRUE(violates(other_field, [&] { static_cast<void>(world.query<const spot>()); }));
    EXPECT_TRUE(violates(other_field, [&] { world.remove<spot>(e); }));
    EXPECT_TRUE(violates("only the second has trait::boxed", [&] { world.add(e, cargo{}); }));
    EXPECT_TRUE(
        violates("'swapped.a' starts after 0 bytes in the first and 4 bytes in the second. Give the C++ type to "
                 "takt::declare_type before",
                 [&] { world.add(e, swapped{}); }));
    EXPECT_TRUE(violates("'listed.items' is laid out or copied in another way", [&] { world.add(e, listed{}); }));
    EXPECT_NE(said(takt::declare_type(world, takt::type_of<spot>())).find(other_field), std::string::npos);
    EXPECT_EQ(world.size(), 1U);

    takt::world declared;
    ASSERT_EQ(said(takt::declare_type(declared, takt::type_of<swapped>())), "ok");
    EXPECT_EQ(*takt::define_type(declared, {"swapped", {{"a", "i32"}, {"b", "i32"}}}), &takt::type_of<swapped>());
}

TEST(runtime_type, a_bad_definition_is_named_and_leaves_nothing) {
    const std::pair<takt::type_definition, const char*> cases[] = {
        {{""}, "\"\" is not a name"},
        {{"two words"}, "\"two words\" is not a name"},
        {{std::string(257, 'a')}, "at most 256 bytes"},
        {{"f32"}, "f32: this name is Takt's own"},
        {{"takt.name"}, "this name is Takt's own"},
        {{"a", {{"x.y", "f32"}}}, "a: \"x.y\" is not a name"},
        {{"a", {{"x", "f32"}, {"x", "i8"}}}, "a: \"x\" is given twice"},
        {{"a", {{"x", "float"}}}, "a.x: there is no type \"float\": use bool,"},
        {{"a", {{"x", "vector<>"}}}, "there is no type \"\""},
        {{"a", {{"x", "array<f32>"}}}, "an array has a type and a length"},
        {{"a", {{"x", "array<f32,0>"}}}, "an array has a type and a length"},
        {{"a", {{"x", "array<f32,99999999999>"}}}, "an array has a type and a length"},
        {{"a", {{"x", "array<array<f64,4000000000>,4000000000>"}}}, "is larger than 16777216 bytes"},
        {{"a", {{"x", "optional<a>"}}}, "'a' holds itself, which needs a vector"},
        {{"a", {{"x", "u8", "256"}}}, "the default of 'a.x': expected"},
        {{"a", {}, static_cast<takt::trait>(64)}, "no such trait"},
        {{"a", {}, {}, {{"big", 300}}, "u8"}, "the value of \"big\" does not fit in u8"},
        {{"a", {}, {}, {{"on", 1}}, "f32"}, "underlying type is an integer"},
        {{"a", {{"x", "i8"}}, {}, {{"on", 1}}}, "fields or enumerators, not both"},
        {{"a", std::vector<takt::field_definition>(1025)}, "at most 1,024 fields"}};
    takt::world world;
    const std::size_t known = takt::list_types(world).size();
    for (const auto& [definition, words] : cases) {
        const std::string message = said(takt::define_type(world, definition));
        EXPECT_NE(message.find(words), std::string::npos) << message;
    }
    EXPECT_EQ(redefine(world, {{"a"}, {"a"}}), "a: it is defined twice");
    EXPECT_EQ(takt::list_types(world).size(), known);
}

TEST(runtime_type, defaults_reach_nested_types_and_new_elements) {
    takt::world world;
    ASSERT_EQ(redefine(world, {{"bag", {{"first", "item", "{count: 3}"}, {"rest", "vector<item>", "[{}]"}}},
                               {"item", {{"count", "u16", "1"}, {"name", "string", "rock"}}}}),
              "ok");
    const takt::entity e = *takt::spawn_entity(world, {{"bag"}});
    EXPECT_EQ(field(world, e, "bag"), R"({first: {count: 3, name: "rock"}, rest: [{count: 1, name: "rock"}]})");
}

TEST(runtime_type, a_default_value_cannot_multiply_past_the_limit) {
    const auto refused = [](const std::vector<takt::type_definition>& definitions, const char* words) {
        takt::world world;
        const std::string message = said(takt::redefine_types(world, definitions));
        EXPECT_NE(message.find(words), std::string::npos) << message;
    };
    const takt::type_definition page{"page", {{"text", "string", std::string(1 << 20, 'x')}}};
    const std::string twenty = "[{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{}]";
    refused({page, {"book", {{"pages", "array<page,15>"}}}}, "ok");
    refused({page, {"book", {{"pages", "array<page,16>"}}}}, "takes more than 16777216 bytes");
    refused({page, {"book", {{"pages", "array<page,99999>"}, {"count", "u8", "1"}}}}, "'book' takes more than");
    refused({page, {"book", {{"pages", "vector<page>", twenty}}}}, "'book.pages': its elements take more memory");
    refused({page, {"book", {{"pages", "vector<vector<page>>", '[' + twenty + ']'}}}}, "its elements take more memory");

    // The shelf's elements get their weight only once the shelf has its own.
    refused(
        {page, {"shelf", {{"first", "page"}, {"rooms", "vector<room>", "[]"}}}, {"room", {{"all", "array<shelf,16>"}}}},
        "takes more than 16777216 bytes");

    std::vector<takt::type_definition> many;
    for (const char* name : {"a", "b", "c", "d", "e"})
        many.push_back({name, {{"x", "array<u8,16000000>"}, {"y", "u8", "1"}}});
    refused(many, "with that of 'e', the default values take more than 64 MiB");
}

struct queue {
    std::deque<std::int32_t> waiting{1, 2};
};
TAKT_DESCRIBE(queue, waiting);

TEST(runtime_type, may_hold_any_described_cpp_type) {
    takt::world world;
    ASSERT_EQ(said(takt::declare_type(world, takt::type_of<queue>())), "ok");
    ASSERT_EQ(said(takt::define_type(world, {"shop", {{"tills", "vector<queue>"}, {"door", "queue"}}})), "ok");
    const takt::entity e = *takt::spawn_entity(world, {{"shop", "{tills: [{}, {waiting: []}, {}]}"}});
    EXPECT_EQ(field(world, world.clone(e), "shop"),
              "{tills: [{waiting: [1, 2]}, {waiting: []}, {waiting: [1, 2]}], door: {waiting: [1, 2]}}");
}

TEST(runtime_type, has_the_offsets_of_the_cpp_type) {
    takt::world world;
    ASSERT_EQ(redefine(world, definitions()), "ok");
    const takt::type_info& made = *takt::find_type(world, "unit");
    const takt::type_info& compiled = takt::type_of<unit>();
    const unit sample;
    EXPECT_EQ(made.size, sizeof(unit));
    EXPECT_EQ(made.fields[6].of(&sample), &sample.path);
    for (std::size_t i = 0; i != made.fields.size(); ++i)
        EXPECT_EQ(made.offset_of(made.fields[i]), compiled.offset_of(compiled.fields[i]));
}

TEST(runtime_type, the_members_of_a_cpp_type_are_still_function_pointers) {
    const takt::field_info& x = takt::type_of<spot>().fields[0];
    const takt::type_info& (*type)() noexcept = x.type;
    EXPECT_TRUE(type == &takt::type_of<float> && x.type == type && type == x.type && x.type == x.type && x.type);
    const takt::field_info own{"z", &takt::type_of<float>, [](void* object) noexcept { return object; }};
    const auto [name, get_type, address_in] = own;
    EXPECT_EQ(address_in(&type), static_cast<void*>(&type));

    takt::world world;
    const takt::type_info& made = **takt::define_type(world, {"a", {{"x", "f32"}}});
    EXPECT_TRUE(support::violates("keep them as `auto`", [&] { type = made.fields[0].type; }));
}

TEST(runtime_type, lives_as_long_as_a_snapshot_or_prefab) {
    takt::snapshot kept;
    takt::prefab pattern;
    takt::entity e;
    {
        takt::world first;
        ASSERT_EQ(redefine(first, definitions()), "ok");
        e = *takt::spawn_entity(first, {{"unit", veteran_text}});
        kept = first.snapshot();
        takt::world second;
        ASSERT_EQ(said(takt::define_type(second, {"note", {{"lines", "vector<string>", R"(["a"])"}}})), "ok");
        const takt::entity original = *takt::spawn_entity(second, {{"note"}});
        pattern = takt::prefab(second, original);
    }
    takt::world later;
    later.restore(std::exchange(kept, {}));
    const takt::entity copy = later.spawn(std::exchange(pattern, {}));
    EXPECT_EQ(field(later, e, "unit.tasks[0].steps[0].what"), "dig");
    EXPECT_EQ(field(later, copy, "note"), R"({lines: ["a"]})");
    EXPECT_NE(takt::find_type(later, "mood"), nullptr);
}

TEST(by_name, finds_and_lists_what_a_world_has_met) {
    takt::world world;
    EXPECT_EQ(takt::find_type(world, "unit"), nullptr);
    world.spawn(unit{});
    const auto names = [&] {
        std::string all;
        for (const takt::type_info* type : takt::list_types(world)) all += type->stable_name() + ' ';
        return all;
    };
    EXPECT_EQ(names(), "mood spot takt.child_of takt.name task unit ");
    EXPECT_EQ(takt::find_type(world, "mood"), &takt::type_of<mood>());
    ASSERT_EQ(said(takt::define_type(world, {"a"})), "ok");
    world.set_resource(cargo{});
    EXPECT_EQ(names(), "a cargo mood spot takt.child_of takt.name task unit ");
}

TEST(by_name, does_what_the_members_of_the_world_do) {
    takt::world world;
    std::string heard;
    world.on_add<spot>([&] { heard += "add "; });
    world.on_replace<spot>([&] { heard += "replace "; });
    world.on_remove<spot>([&] { heard += "remove "; });
    const takt::entity e = *takt::spawn_entity(world, {{"spot"}, {"takt.name", R"({text: "rex"})"}});
    EXPECT_EQ(world.find("rex"), e);
    const spot far{9, 9};
    EXPECT_EQ(said(takt::add_component(world, e, takt::value_view{&takt::type_of<spot>(), &far})), "ok");
    const std::uint64_t before = takt::hash(world);
    static_cast<spot*>(takt::edit_component(world, e, "spot"))->x = 1;
    EXPECT_NE(takt::hash(world), before);
    EXPECT_EQ(takt::edit_component(world, e, "takt.name"), nullptr);
    EXPECT_TRUE(*takt::remove_component(world, e, "spot"));
    EXPECT_FALSE(*takt::remove_component(world, e, "spot"));
    EXPECT_EQ(takt::get_component(world, e, "spot"), nullptr);
    EXPECT_EQ(heard, "add replace remove ");

    EXPECT_EQ(takt::get_resource(world, "spot"), nullptr);
    EXPECT_EQ(said(takt::set_resource(world, {"spot", "{y: 4}"})), "ok");
    EXPECT_EQ(takt::edit_resource(world, "spot"), world.resource<spot>());
    EXPECT_TRUE(*takt::remove_resource(world, "spot"));
}

TEST(by_name, a_mistake_changes_nothing) {
    takt::world world;
    const takt::entity e = world.spawn(spot{});
    world.link<takt::child_of>(e, world.spawn());
    const std::uint64_t before = takt::hash(world);
    EXPECT_EQ(said(takt::spawn_entity(world, {{"spot"}, {"spto"}})),
              "there is no type \"spto\": use define_type or declare_type");
    EXPECT_EQ(said(takt::spawn_entity(world, {{"spot"}, {"spot"}})), "spot: it is given twice");
    EXPECT_NE(said(takt::add_component(world, e, {"spot", "{x: 1, y: up}"})).find("spot: expected"), std::string::npos);
    EXPECT_EQ(said(takt::add_component(world, {}, {"spot"})), "the entity is not alive");
    EXPECT_EQ(said(takt::remove_component(world, e, "takt.linked<takt.child_of>")),
              "takt.linked<takt.child_of>: a relation is changed with link and unlink");
    EXPECT_NE(said(takt::link_entities(world, "spot", e, e)).find("'spot' is no relation"), std::string::npos);
    EXPECT_EQ(takt::hash(world), before);
}

struct follows {};
TAKT_DESCRIBE(follows);
TAKT_TRAITS(follows, takt::trait::dies_with_target);
struct owes {
    std::string what = "gold";
};
TAKT_DESCRIBE(owes, what);
TAKT_TRAITS(owes, takt::trait::many_targets);

TEST(by_name, links_are_those_of_the_cpp_relation) {
    takt::world typed, named;
    ASSERT_EQ(redefine(named, {{"follows", {}, takt::trait::dies_with_target},
                               {"owes", {{"what", "string", "gold"}}, takt::trait::many_targets}}),
              "ok");
    takt::entity e[3];
    typed.spawn_many(e);
    named.spawn_many(e);
    const owes favour{"a favour"};
    typed.link<follows>(e[1], e[0]);
    typed.link<owes>(e[2], e[0]);
    typed.link(e[2], e[1], favour);
    EXPECT_TRUE(*takt::link_entities(named, "follows", e[1], e[0]));
    EXPECT_TRUE(*takt::link_entities(named, "owes", e[2], e[0]));
    EXPECT_TRUE(*takt::link_entities(named, "owes", e[2], e[1], &favour));
    EXPECT_EQ(*takt::save_bytes(named), *takt::save_bytes(typed));
    EXPECT_EQ(named.target<follows>(e[1]), e[0]);
    EXPECT_EQ(takt::targets(named, *takt::find_type(named, "owes"), e[2]), 2U);

    EXPECT_FALSE(*takt::unlink_entities(named, "follows", e[1], e[2]));
    EXPECT_TRUE(*takt::unlink_entities(named, "owes", e[2], e[0]));
    EXPECT_TRUE(named.unlink<owes>(e[2], e[1]));
    named.destroy(e[0]);
    EXPECT_FALSE(named.alive(e[1]));
    EXPECT_EQ(redefine(named, {{"follows"}}),
              "takt.linked<follows>: a relation cannot be changed once it has had a link");
}

} // namespace
} // namespace twins
