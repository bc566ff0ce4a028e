#include "ecs/validate.hpp"
#include "scene_text.hpp"

#include <takt/app/app.hpp>
#include <takt/app/level_reset.hpp>
#include <takt/state/hash.hpp>

namespace scene_tests::levels {

enum class port : std::uint8_t { north, south };
TAKT_DESCRIBE_ENUM(port, north, south);

TEST(scene, is_a_level_that_a_reset_brings_in_with_its_links) {
    const takt::scene_schema types = schema().resources<port>();
    const auto level = [&](const std::string& tons) {
        const takt::scene read = *takt::parse_scene(
            file_of(R"({"name": "a", "relations": {"trade": {"b": {"tons": )" + tons + R"(}}}}, {"name": "b"})"),
            types);
        return [read](takt::world& world) { EXPECT_TRUE(read.add_to(world)); };
    };
    const auto tons_in = [](const takt::world& world) {
        takt::detail::validate(world);
        EXPECT_EQ(world.size(), 2U);
        return world.link_data<trade>(world.find("a"), world.find("b"))->tons;
    };
    takt::app app({.threads = 1});
    app.on_enter(port::north, "north", level("3"));
    app.on_enter(port::south, "south", level("8"));
    app.on_tick("sail", [](takt::resource<port> next, takt::level_reset reset) {
        *next = port::south;
        reset.request();
    });
    app.step(0);
    const takt::snapshot north = app.snapshot();
    app.step();
    const std::uint64_t south = takt::hash(app);
    EXPECT_EQ(tons_in(app.world()), 8);

    takt::world copy;
    ASSERT_TRUE(takt::parse_scene(*takt::format_scene(app.world(), types), types)->add_to(copy));
    EXPECT_EQ(tons_in(copy), 8);

    app.restore(north);
    EXPECT_EQ(tons_in(app.world()), 3);
    app.step();
    EXPECT_EQ(takt::hash(app), south);
}

} // namespace scene_tests::levels
