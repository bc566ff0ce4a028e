#include "fuzz.hpp"

#include <assets/scene/harbour.hpp>
#include <ecs/validate.hpp>

#include <algorithm>

namespace fuzz_scene {

/// A form feed, which JSON never holds, ends one file and starts the next. The last one repeats.
void read(std::string_view bytes) {
    const auto next_file = [&](std::string_view) -> takt::result<std::string> {
        const std::string_view file = bytes.substr(0, bytes.find('\f'));
        if (file.size() < bytes.size()) bytes.remove_prefix(file.size() + 1);
        return std::string(file);
    };
    const takt::scene_schema types = harbour::schema().limit_memory(1 << 17);
    const takt::result<takt::scene> scene = takt::read_scene("levels/a.json", types, next_file);
    if (!scene) return fuzz::expect_clear(scene.error());

    takt::world world;
    fuzz::expect(static_cast<bool>(scene->add_to(world)), "a scene that was read can be added");
    takt::detail::validate(world);
    if (const takt::result<takt::prefab> prefab = scene->to_prefab(); !prefab) fuzz::expect_clear(prefab.error());

    const takt::result<std::string> text = takt::format_scene(world, harbour::schema());
    fuzz::expect(static_cast<bool>(text), text ? "" : text.error().message());
    takt::world again;
    const std::vector<takt::entity> roots = *takt::parse_scene(*text, harbour::schema())->add_to(again);
    fuzz::expect(again.size() == world.size(), "what is written has every entity");
    // Sets and maps of entities follow the ids, which a first round trip may change and a second does not.
    const std::string second = *takt::format_scene(again, harbour::schema(), roots);
    takt::world last;
    const std::vector<takt::entity> last_roots = *takt::parse_scene(second, harbour::schema())->add_to(last);
    fuzz::expect(*takt::format_scene(last, harbour::schema(), last_roots) == second, "it round-trips:\n" + second);
}

std::vector<std::string> seeds() {
    const std::string head = R"({"format":"takt-scene","version":1,)";
    return {
        head +
            R"("prefabs":{"p":"p.json","q":{"prefab":"p","children":[{"name":"k","prefab":"p"}]}},"entities":[)"
            R"({"name":"a","prefab":"q","overrides":{"k":{"id":"i","components":{"aim":{"target":"a"}}},"k/c":null}}]})"
            "\f" +
            head +
            R"("entities":[{"components":{"health":{}},"children":[{"name":"c","relations":{"owned_by":".."}}]}]})",
        head +
            R"x("resources":{"weather":{"beacon":"#i"}},"entities":[{"name":"a","relations":{"owned_by":{"target":"a","order":1},)x"
            R"x("allied":["."],"trade":{"#i":{"broker":"a"}}}},)x"
            R"x({"id":"i","components":{"position":{"x":"nan(0x7fc00001)","y":1.5e3},"cargo":{"label":[200],"route":[{}],)x"
            R"("berth":[1,2.0],"buyer":[null],"cleared":[false],"goods":{"a":1},"debts":{"a":2},"chart":[[[1,2],"wary"]],)"
            R"("escorts":["a","."],"log":[[1,2]],"flags":[true,false,true],"job":{"tow":{"load":"a"}},"spare":{}}}}]})"};
}

const fuzz::target scenes{"scene", read, seeds};

} // namespace fuzz_scene
