// Shorthands with which the tests of scenes write a file and load it.
#pragma once

#include "harbour.hpp"

#include <ecs/validate.hpp>
#include <takt/ecs/reflect.hpp>
#include <takt/state/hash.hpp>

#include <gtest/gtest.h>

namespace scene_tests {

using namespace harbour;

inline std::string file_of(const std::string& entities, const std::string& more = {}) {
    return R"({"format": "takt-scene", "version": 1, )" + more + (more.empty() ? "" : ", ") + R"("entities": [)" +
           entities + "]}";
}

inline std::string one_entity(const std::string& components) {
    return file_of(R"({"name": "e", "components": {)" + components + "}}");
}

template <class T>
std::string failure(const takt::result<T>& outcome) {
    return outcome ? "" : outcome.error().message();
}

inline takt::world world_of(const takt::result<takt::scene>& scene) {
    takt::world world;
    EXPECT_EQ(scene ? failure(scene->add_to(world)) : failure(scene), "");
    takt::detail::validate(world);
    return world;
}

inline takt::world world_of(const std::string& text, const takt::scene_schema& types = schema()) {
    return world_of(takt::parse_scene(text, types));
}

inline std::string field(const takt::world& world, takt::entity e, std::string_view path) {
    const takt::result<std::string> text = takt::read_field(world, e, path);
    return text ? *text : "none";
}

/// Such as "ship(mast(flag) gun)". An entity without a name is "_".
inline std::string family(const takt::world& world, takt::entity root) {
    std::string inside;
    for (const takt::entity child : world.sources<takt::child_of>(root))
        inside += (inside.empty() ? "(" : " ") + family(world, child);
    const takt::name* called = world.get<takt::name>(root);
    return (called != nullptr ? called->text : "_") + inside + (inside.empty() ? "" : ")");
}

using folder = std::map<std::string, std::string, std::less<>>;

inline takt::result<takt::scene> read_from(const folder& files, std::string_view path) {
    return takt::read_scene(path, schema(), [&](std::string_view wanted) -> takt::result<std::string> {
        const auto found = files.find(wanted);
        if (found == files.end()) return takt::error{std::string{wanted}, {}, "no such file"};
        return found->second;
    });
}

inline const std::string ship_prefab = R"("prefabs": {"ship": {"name": "ship",
    "components": {"health": {"points": 50, "armour": 3}, "aim": {"target": "gun"}, "anchored": {}},
    "children": [
        {"name": "mast", "children": [{"name": "flag", "components": {"position": {"x": 1, "y": 9}}}]},
        {"name": "gun", "components": {"aim": {"target": "ship"}}, "relations": {"owned_by": "mast"}}]}})";

} // namespace scene_tests
