#include "state/save_support.hpp"

#include <support/violation.hpp>
#include <takt/ecs/reflect.hpp>

#include <chrono>

// Each mistake stands beside the same type with the message's advice followed.
namespace advice_test {
using save_support::failure;

template <class T>
std::string refusal(T value = {}) {
    takt::world world;
    world.spawn(std::move(value));
    return failure(takt::save_bytes(world));
}

testing::AssertionResult says(const std::string& message, std::string_view words) {
    return message.find(words) != std::string::npos ? testing::AssertionSuccess()
                                                    : testing::AssertionFailure() << message;
}

struct path_cache {
    int* nodes = nullptr;
};
TAKT_TRAITS(path_cache, takt::trait::transient);
struct walker {
    int speed = 0;
    path_cache cache;
};
TAKT_DESCRIBE(walker, speed, cache);
struct shorter_walker : walker {};
TAKT_DESCRIBE(shorter_walker, speed);
struct passing_walker : walker {};
TAKT_DESCRIBE(passing_walker, speed, cache);
TAKT_TRAITS(advice_test::passing_walker, takt::trait::transient);
struct pointing {
    int* at = nullptr;
};
TAKT_DESCRIBE(pointing, at);

TEST(advice, for_a_field_names_the_type_that_holds_it) {
    const std::string_view ways =
        "or take 'cache' out of the description of 'walker', or leave the whole type out of the "
        "state with TAKT_TRAITS(advice_test::walker, takt::trait::transient)";
    EXPECT_TRUE(says(refusal<walker>(), ways));
    takt::world world;
    world.spawn(walker{});
    EXPECT_TRUE(support::violates(ways, [&] { (void)takt::hash(world); }));
    EXPECT_EQ(refusal<shorter_walker>(), "");
    EXPECT_EQ(refusal<passing_walker>(), "");
    EXPECT_TRUE(says(refusal<pointing>(), "(in pointing.at) cannot be described"));
}

TEST(advice, for_an_event_is_only_to_describe_it) {
    takt::app<> app({.threads = 1});
    app.on_tick("listen", [](takt::event_reader<path_cache>) {});
    app.step();
    const std::string message = failure(takt::save_bytes(app));
    EXPECT_TRUE(message.ends_with("write one beside the type, or convert it with takt::stored_as")) << message;
}

enum class plain_mood { calm };
enum class named_mood { calm };
TAKT_DESCRIBE_ENUM(named_mood, calm);
template <class Tag>
struct marked {};
template <class Tag>
TAKT_DESCRIBE(marked<Tag>);
struct waiting {
    std::chrono::seconds left;
};
TAKT_DESCRIBE(waiting, left);

TEST(advice, for_a_missing_name_fits_the_kind_of_type) {
    EXPECT_TRUE(says(refusal<std::vector<plain_mood>>(), "'advice_test::plain_mood' has no TAKT_DESCRIBE_ENUM"));
    EXPECT_EQ(refusal<std::vector<named_mood>>(), "");
    EXPECT_TRUE(says(refusal<marked<path_cache>>(), "'advice_test::path_cache' has no TAKT_DESCRIBE,"));
    EXPECT_EQ(refusal<marked<walker>>(), "");
    EXPECT_TRUE(says(refusal<std::chrono::seconds>(), "in a described struct"));
    EXPECT_EQ(refusal<waiting>(), "");
    EXPECT_TRUE(support::violates("has no TAKT_DESCRIBE_ENUM", [] { takt::save_schema().types<plain_mood>(); }));
}

// This is the `type_info` that the linker may keep when another file does have a description.
TEST(advice, allows_for_a_file_that_does_not_see_the_description) {
    struct gold {
        int coins;
    };
    const std::string_view words = "or a source file uses it without seeing its description";
    EXPECT_TRUE(says(refusal<gold>(), words));
    EXPECT_TRUE(says(refusal<plain_mood>(), words));
    EXPECT_TRUE(says(refusal<marked<gold>>(), words));
}

struct unit {
    int hp = 0;
};
TAKT_DESCRIBE(unit, hp);
template <class T>
struct load {
    T weight = 0;
};
template <class T>
TAKT_DESCRIBE(load<T>, weight);
struct badge {};
TAKT_DESCRIBE(badge);

struct lossy_archer : unit, badge {
    int arrows = 0;
};
TAKT_DESCRIBE(lossy_archer, arrows);
struct lossy_mule : unit, waiting {};
TAKT_DESCRIBE(lossy_mule);
struct half_mule : unit, load<float> {};
TAKT_DESCRIBE(half_mule, hp);
struct lossy_captain : lossy_archer {};
TAKT_DESCRIBE(lossy_captain, TAKT_BASE(lossy_archer));

struct archer : unit, badge {
    int arrows = 0;
};
TAKT_DESCRIBE(archer, TAKT_BASE(unit), arrows);
struct captain : archer, load<float> {
    int rank = 0;
};
TAKT_DESCRIBE(captain, rank, TAKT_BASE(archer), TAKT_BASE(load<float>));

TEST(bases, that_a_description_forgets_stop_a_save) {
    EXPECT_TRUE(
        says(refusal<lossy_archer>(), "type 'lossy_archer' leaves out its described base 'unit': add a TAKT_BASE"));
    EXPECT_TRUE(says(refusal<lossy_archer>(), "TAKT_OMIT"));
    EXPECT_TRUE(says(refusal<lossy_mule>(), "several described bases"));
    EXPECT_TRUE(says(refusal<half_mule>(), "base 'load<T>'"));
    EXPECT_TRUE(says(refusal<lossy_captain>(), "base 'unit'"));
    EXPECT_TRUE(says(refusal<std::vector<lossy_archer>>(), "(in vector<lossy_archer>[])"));
}

TEST(bases, that_a_description_names_give_it_their_fields) {
    takt::world world;
    const takt::entity e = world.spawn(captain{{{40}, {}, 12}, {1.5F}, 3});
    takt::world loaded;
    ASSERT_EQ(failure(takt::load_bytes(loaded, *takt::save_bytes(world), takt::save_schema().types<captain>())), "");
    EXPECT_EQ(*takt::read_field(loaded, e, "captain"), "{rank: 3, hp: 40, arrows: 12, weight: 1.5}");
    loaded.get<captain>(e)->hp = 39;
    EXPECT_NE(takt::hash(loaded), takt::hash(world));
}

} // namespace advice_test
