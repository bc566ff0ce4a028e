// A level with a prefab and overrides is added to a world, and a part of the world is written out as a prefab's file.
#include <takt/assets/scene.hpp>

#include <cstdio>

struct armour {
    int plates = 4;
    bool rusty = false;
};
TAKT_DESCRIBE(armour, plates, rusty);
struct gunner {
    takt::entity gun;
};
TAKT_DESCRIBE(gunner, gun);

constexpr const char* level_file = R"({
  "format": "takt-scene",
  "version": 1,
  "prefabs": {
    "tank": {"components": {"armour": {"rusty": true}, "gunner": {"gun": "gun"}}, "children": [{"name": "gun"}]}
  },
  "entities": [
    {"name": "scout", "prefab": "tank"},
    {"name": "boss", "prefab": "tank", "components": {"armour": {"plates": 9}}}, // still rusty
  ]
})";

int main() {
    takt::scene_schema schema;
    schema.components<armour, gunner>();

    const takt::result<takt::scene> level = takt::parse_scene(level_file, schema, "level.json");
    if (!level) return std::puts(level.error().message().c_str()), 1;
    takt::world world;
    if (!level->add_to(world)) return 1;

    const takt::result<std::string> boss_file = takt::format_scene(world, schema, {world.find("boss")});
    std::fputs(boss_file->c_str(), stdout);

    const takt::prefab boss = *takt::parse_scene(*boss_file, schema)->to_prefab();
    world.spawn(boss, takt::name{"twin"});
    for (const auto [e, called, shell] : world.query<const takt::name, const armour>())
        std::printf("%s has %d plates\n", called.text.c_str(), shell.plates);
}
