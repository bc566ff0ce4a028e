#include "scene_text.hpp"

namespace scene_tests::limits {

bool refuses(const takt::result<takt::scene>& scene, std::string_view words) {
    return !scene && scene.error().cause.find(words) != std::string::npos;
}

std::string repeated(std::size_t count, const std::string& text) {
    std::string all;
    while (count-- != 0) all += text;
    return all;
}

/// The prefab "0" is `first`, and each later one has `copies` of the one before as its children.
std::string prefab_chain(int length, std::size_t copies, const std::string& first = "{}") {
    std::string prefabs = R"("prefabs": {"0": )" + first;
    for (int i = 1; i <= length; ++i)
        prefabs += ", \"" + std::to_string(i) + R"(": {"children": [)" +
                   repeated(copies, R"({"prefab": ")" + std::to_string(i - 1) + "\"},") + "]}";
    return file_of(R"({"prefab": ")" + std::to_string(length) + "\"}", prefabs + "}");
}

TEST(scene_limits, refuse_prefabs_that_multiply_before_any_copy_is_made) {
    EXPECT_EQ(world_of(prefab_chain(3, 4)).size(), 85U);
    EXPECT_TRUE(refuses(takt::parse_scene(prefab_chain(40, 10), schema()), "limit of 1000000 entities"));
    const std::string wordy = R"({"components": {"cargo": {"label": ")" + std::string(20'000, 'x') + "\"}}}";
    EXPECT_TRUE(refuses(takt::parse_scene(prefab_chain(5, 10, wordy), schema()), "in memory"));
}

struct slab {
    std::array<char, 1 << 16> bytes;
};
TAKT_DESCRIBE(slab, bytes);
struct quarry {
    std::vector<slab> slabs;
};
TAKT_DESCRIBE(quarry, slabs);

TEST(scene_limits, count_the_memory_that_short_text_stands_for) {
    takt::scene_schema types;
    types.components<quarry>();
    const auto with_slabs = [](std::size_t count) {
        return one_entity(R"("quarry": {"slabs": [)" + repeated(count, "{},") + "]}");
    };
    EXPECT_TRUE(refuses(takt::parse_scene(with_slabs(17'000), types), "limit_memory"));
    EXPECT_TRUE(takt::parse_scene(with_slabs(17), types));
    EXPECT_TRUE(
        refuses(takt::parse_scene(with_slabs(17), types.limit_memory(1 << 20)), "larger than the limit of 1 MiB"));
}

TEST(scene_limits, allow_100_levels_of_children_and_prefabs) {
    const auto nested = [](std::size_t levels) {
        return file_of(repeated(levels, R"({"children": [)") + repeated(levels, "]}"));
    };
    takt::world deepest = world_of(nested(100));
    EXPECT_EQ(world_of(*takt::format_scene(deepest, schema())).size(), 100U);
    EXPECT_TRUE(refuses(takt::parse_scene(nested(101), schema()), "limit of 100 levels"));
    EXPECT_TRUE(refuses(takt::parse_scene(nested(10'000), schema()), "limit of 256 levels"));
    EXPECT_EQ(world_of(prefab_chain(49, 1)).size(), 50U);
    EXPECT_TRUE(refuses(takt::parse_scene(prefab_chain(2'000, 1), schema()), "limit of 100 levels"));

    deepest.link<takt::child_of>(deepest.spawn(takt::name{"last"}),
                                 takt::entity::from_bits(std::uint64_t{99} << 32U | 1U));
    EXPECT_EQ(failure(takt::format_scene(deepest, schema())),
              R"(entity "last": is nested deeper than the limit of 100 levels)");
}

TEST(scene_limits, end_files_that_name_ever_more_files) {
    const auto endless = [](std::string_view) -> takt::result<std::string> {
        return file_of("", R"("prefabs": {"p": "in/a.json"})");
    };
    EXPECT_TRUE(refuses(takt::read_scene("a.json", schema(), endless), "limit of 100 levels"));

    std::string many;
    for (int i = 0; i != 1'000; ++i) many += '"' + std::to_string(i) + "\": \"" + std::to_string(i) + ".json\",";
    const auto wide = [&](std::string_view path) -> takt::result<std::string> {
        return file_of("", path == "a.json" ? R"("prefabs": {)" + many + "}" : "");
    };
    EXPECT_TRUE(refuses(takt::read_scene("a.json", schema(), wide), "limit of 1000 files"));
    EXPECT_TRUE(
        refuses(takt::parse_scene(std::string((std::size_t{64} << 20U) + 1, ' '), schema()), "limit of 64 MiB"));
}

} // namespace scene_tests::limits
