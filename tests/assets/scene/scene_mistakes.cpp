#include "scene_text.hpp"

namespace scene_tests::mistakes {

std::string cause_in(const std::string& text) {
    const takt::result<takt::scene> scene = takt::parse_scene(text, schema());
    return scene ? "no error" : scene.error().cause;
}

struct example {
    std::string text;
    std::string cause; ///< Its start.
};

template <class Wrap>
void expect_causes(Wrap wrap, std::initializer_list<example> examples) {
    for (const auto& [text, cause] : examples) EXPECT_EQ(cause_in(wrap(text)).substr(0, cause.size()), cause) << text;
}

TEST(scene_mistake, gives_file_line_path_and_the_nearest_name) {
    const folder files{{"levels/a.json", file_of(R"({"prefab": "p"})", R"("prefabs": {"p": "props/b.json"})")},
                       {"levels/props/b.json", file_of("{},\n{\"components\":\n{\"health\": {\"pionts\": 1}}}")}};
    EXPECT_EQ(
        failure(read_from(files, "levels/a.json")),
        R"(levels/props/b.json: line 3, entities[1].components.health.pionts: there is no field "pionts" in health; the nearest is "points")");
}

TEST(scene_mistake, in_a_value_says_what_is_expected) {
    expect_causes(one_entity,
                  {
                      {R"("Helth": {})", R"(there is no component "Helth" in the schema; the nearest is "health")"},
                      {R"("weather": {})", R"("weather" is no component: it belongs under "resources")"},
                      {R"("takt.name": {})", R"(a name is the entity's own key "name")"},
                      {R"("anchored": true)", "expected {}, found true"},
                      {R"("anchored": null)", "null takes a component of a prefab away"},
                      {R"("position": [1, 2])", R"(expected the fields of position, as in {"x": ...}, found an array)"},
                      {R"("position": {"x": "1,5"})", R"(expected a number that fits a float, found the string "1,5")"},
                      {R"("position": {"x": 1e39})", "expected a number that fits a float"},
                      {R"("position": {"x": null})", "expected a number that fits a float, found null"},
                      {R"x("position": {"x": "nan(0x1)"})x", "expected a number that fits a float"},
                      {R"("position": {"x": 1, "x": 2})", "the key repeats, with another value than on line 1"},
                      {R"("health": {"armour": 256})", "expected a whole number from 0 to 255, found 256"},
                      {R"("health": {"armour": -1})", "expected a whole number from 0 to 255"},
                      {R"("health": {"armour": 1.0000000000000000001})", "expected a whole number from 0 to 255"},
                      {R"("health": {"armour": true})", "expected a whole number from 0 to 255"},
                      {R"("aim": {"temper": "agnry"})", R"(there is no value "agnry" in mood; the nearest is "angry")"},
                      {R"("aim": {"target": 3})", "expected the name of an entity, or null, found 3"},
                      {R"("cargo": {"label": 3})", "expected a string, found 3"},
                      {R"("cargo": {"berth": [1]})", "needs 2 items, not 1"},
                      {R"("cargo": {"log": [[1, 2, 3]]})", "needs 2 items, not 3"},
                      {R"("cargo": {"flags": [1, 0, 1]})", "expected true or false, found 1"},
                      {R"("cargo": {"cleared": true})", "expected null, or the inner optional in an array of one"},
                      {R"("cargo": {"chart": {}})", "expected an array of [key, value]"},
                      {R"("cargo": {"goods": {"a": 1, "a": 2}})", "the map already has this key"},
                      {R"("cargo": {"escorts": ["e", "."]})", "the set already has this"},
                      {R"("cargo": {"job": {"toe": {}}})", R"(there is no alternative "toe"; the nearest is "tow")"},
                      {R"("cargo": {"job": {"tow": {}, "rest": {}}})", "only one alternative can be given"},
                      {R"("cargo": {"job": 3})", "expected an alternative by its name"},
                  });
}

TEST(scene_mistake, in_an_entity_names_the_key_or_the_reference) {
    expect_causes(
        [](const std::string& entities) { return file_of(entities, ship_prefab); },
        {
            {"3", "expected an entity, which is an object, found 3"},
            {R"({"componnets": {}})", R"(there is no key "componnets" in an entity; the nearest is "components")"},
            {R"({"nameplate": 1})",
             R"(there is no key "nameplate" in an entity; the nearest is "name". A note's key starts with $)"},
            {R"({"name": "a b", "relations": {"owned_by": "a\u00A0b"}})",
             "there is no entity \"a\u00A0b\" in this file; the nearest is \"a b\". One of the two has a no-break "
             "space"},
            {R"({"health": {}})", R"("health" is no key: it belongs under "components")"},
            {R"({"prefab": "shop"})",
             R"(there is no prefab "shop" under this file's "prefabs"; the nearest is "ship")"},
            {R"({"relations": {"owned": "a"}})",
             R"(there is no relation "owned" in the schema; the nearest is "owned_by")"},
            {R"({"relations": {"child_of": "a"}})", R"(a child is written among the "children" of its parent)"},
            {R"({"relations": {"owned_by": {"order": 1}}})",
             "expected the name of an entity, or null, found an object"},
            {R"({"name": "king", "relations": {"owned_by": "kign"}})",
             R"(there is no entity "kign" in this file; the nearest is "king")"},
            {R"({"id": "ab", "relations": {"owned_by": "#ac"}})",
             R"(there is no id "ac" in this file; the nearest is "ab")"},
            {R"({"relations": {"allied": "."}})", "expected an array of targets"},
            {R"({"relations": {"allied": [null]}})", "expected the name of an entity, found null"},
            {R"({"name": "a", "relations": {"allied": ["a", "."]}})", "the entity is already linked to this target"},
            {R"({"relations": {"trade": {".": {"ton": 1}}}})",
             R"(there is no field "ton" in trade; the nearest is "tons")"},
            {R"({"id": "a"}, {"id": "a"})", R"(another entity already has the id "a")"},
            {R"({"name": "a"}, {"name": "a", "relations": {"owned_by": "a"}})",
             R"(several entities are named "a", as on lines 5 and 5)"},
            {R"({"prefab": "ship", "relations": {"owned_by": "gun"}})", R"(there is no entity "gun" in this file)"},
            {R"({"relations": {"owned_by": ".."}})", "the path leads to the file, and not to an entity"},
            {R"({"relations": {"owned_by": "../.."}})", "the path leads out of its file or prefab"},
            {R"({"prefab": "ship", "overrides": {"mast/flak": {}}})",
             R"(there is no child "flak" in "mast"; the nearest is "flag")"},
            {R"({"prefab": "ship", "overrides": {"mast/flag": {}, "mast": null}})",
             "another override has taken this child away"},
            {R"({"prefab": "ship", "overrides": {".": null}})", "this is the entity itself"},
            {R"({"prefab": "ship", "overrides": {"..": null}})", "the path leads out of its file or prefab"},
            {R"({"prefab": "ship", "overrides": {"gun": {"name": "x"}}})", "an override cannot change the name"},
            {R"({"overrides": {"gun": {}}})", "overrides change the children of a prefab"},
        });
}

TEST(scene_mistake, in_a_prefab_is_found_even_if_nothing_uses_it) {
    expect_causes(
        [](const std::string& prefabs) { return file_of(R"({"name": "out"})", R"("prefabs": {)" + prefabs + "}"); },
        {
            {R"("p": {"components": {"helth": {}}})", "there is no component"},
            {R"("p": {"components": {"aim": {"target": "out"}}})", R"(there is no entity "out" in this prefab)"},
            {R"("p": {"components": {"aim": {"target": ".."}}})", "the path leads out of its file or prefab"},
            {R"("p": {"prefab": "p"})", R"(a prefab cannot hold itself: "p" uses "p")"},
            {R"("a": {"children": [{"prefab": "b"}]}, "b": {"prefab": "a"})",
             R"(a prefab cannot hold itself: "a" uses "b" uses "a")"},
            {R"("p": "p.json")", R"(cannot read "p.json": parse_scene opens no files)"},
            {R"("p": "C:\\art\\p.json")", "expected an entity, or the path of a file relative to this one"},
        });
}

TEST(scene_mistake, in_the_file_as_a_whole_is_named) {
    expect_causes(
        [](const std::string& text) { return text; },
        {
            {"", "is empty"},
            {"[]", "not a scene"},
            {R"({"format": "takt-track", "version": 1})", "not a scene"},
            {R"({"format": "takt-scene"})", R"(the scene needs "version": 1)"},
            {R"({"format": "takt-scene", "version": 2, "entities": 7})",
             "expected version 1, which is the one that this program reads, found 2"},
            {file_of("", R"("resource": {})"), R"(there is no key "resource" in a scene; the nearest is "resources")"},
            {R"({"format": "takt-scene", "version": 1, "objects": [{}]})", R"(there is no key "objects" in a scene)"},
            {file_of("", R"("components": {})"), R"("components" belongs to an entity)"},
            {file_of("", R"("resources": {"wether": {}})"),
             R"(there is no resource "wether" in the schema; the nearest is "weather")"},
            {file_of("{} {}"), "not valid JSON"},
        });
}

TEST(scene_mistake, across_files_is_placed_where_the_file_is_named) {
    const auto using_file = [](const std::string& path) { return file_of("", R"("prefabs": {"p": ")" + path + "\"}"); };
    const folder files{{"a.json", using_file("x/b.json")},
                       {"x/b.json", using_file("../a.json")},
                       {"lost.json", using_file("nowhere.json")},
                       {"rainy.json", using_file("rain.json")},
                       {"rain.json", file_of("", R"("resources": {"weather": {}})")}};
    EXPECT_EQ(
        failure(read_from(files, "a.json")),
        R"(x/b.json: line 1, prefabs.p: a prefab cannot hold itself: "../a.json" is this file, or one that uses it)");
    EXPECT_EQ(failure(read_from(files, "lost.json")),
              R"(lost.json: line 1, prefabs.p: cannot read "nowhere.json": no such file)");
    EXPECT_TRUE(failure(read_from(files, "rainy.json"))
                    .starts_with("rain.json: line 1, resources: a prefab cannot have resources"));
}

struct secret {
    int code;
};
struct other_health {};
TAKT_DESCRIBE_AS(other_health, "health");

TEST(scene_mistake, in_the_schema_names_the_type) {
    EXPECT_NE(failure(takt::parse_scene(file_of(""), schema().components<secret>())).find("secret"), std::string::npos);
    EXPECT_TRUE(failure(takt::parse_scene(file_of(""), schema().components<other_health>()))
                    .starts_with("two types of the schema are named 'health'"));
}

} // namespace scene_tests::mistakes
