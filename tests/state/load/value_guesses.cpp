#include "state/save_support.hpp"

// Changes of a type for which a load has no right value of its own.
namespace value_guesses_test {
using namespace save_support;
using takt::save_schema;
using takt::saved_value;

struct tuning {
    float gain = 2;
};
TAKT_DESCRIBE(tuning, gain);

struct old_gun {
    int shells = 0;
    std::array<int, 2> sights{};
};
TAKT_DESCRIBE_AS(old_gun, "gun", shells, sights);

/// Each is a later version of the gun, without a default constructor.
template <class Extra>
struct gun {
    explicit gun(int count) : shells(count) {}
    int shells;
    std::array<int, 2> sights{};
    Extra extra{};
};
template <class Extra>
TAKT_DESCRIBE_AS(gun<Extra>, "gun", shells, sights, extra);

struct long_gun {
    explicit long_gun(int last) : sights{0, 0, last} {}
    std::array<int, 3> sights;
};
TAKT_DESCRIBE_AS(long_gun, "gun", sights);

template <class T>
std::string attempt(takt::world& world, const std::string& bytes, save_schema schema = save_schema()) {
    return failure(takt::load_bytes(world, bytes, schema.types<T>()));
}

TEST(new_field, of_a_type_without_a_default_constructor_needs_a_migration_or_a_default_of_its_own) {
    const std::string bytes = save_of(old_gun{6, {1, 2}});
    const std::string advice =
        " is not in the save, and gun has no default constructor to give it a value: set it with "
        "save_schema::migrate";
    takt::world world;
    EXPECT_EQ(attempt<gun<int>>(world, bytes), "gun: the field 'extra'" + advice);
    EXPECT_EQ(attempt<long_gun>(world, bytes), "gun: the end of the field 'sights'" + advice);
    const auto mend = [](const saved_value&, gun<int>& now) { now.extra = now.shells + 1; };
    ASSERT_EQ(attempt<gun<int>>(world, bytes, save_schema(1).migrate<gun<int>>(1, mend)), "");
    EXPECT_EQ(world.get<gun<int>>(first)->extra, 7);

    takt::world other;
    ASSERT_EQ(attempt<gun<tuning>>(other, bytes), "");
    EXPECT_EQ(other.get<gun<tuning>>(first)->extra.gain, 2);
    EXPECT_EQ(other.get<gun<tuning>>(first)->sights[1], 2);
}

template <class T>
struct slot {
    T value{};
};
template <class T>
TAKT_DESCRIBE_AS(slot<T>, "slot", value);

TEST(field, whose_struct_was_exchanged_for_an_unrelated_one_needs_a_migration) {
    const std::string bytes = save_of(slot<colony::place>{{3, 4}});
    takt::world world;
    EXPECT_EQ(attempt<slot<tuning>>(world, bytes),
              "entity 0v1: slot.value: was saved as place and is now tuning: convert it with save_schema::migrate");
    const auto mend = [](const saved_value& old, tuning& now) { now.gain = old["y"].as<float>(); };
    ASSERT_EQ(attempt<slot<tuning>>(world, bytes, save_schema(1).migrate<tuning>(1, mend)), "");
    EXPECT_EQ(world.get<slot<tuning>>(first)->value.gain, 4);
}

enum class old_task : std::uint8_t { rest, dig, fish, carry, count };
enum class task : std::uint8_t { sleep, dig, carry, build, hunt, count };
TAKT_DESCRIBE_ENUM(old_task, rest, dig, fish, carry, count);
TAKT_DESCRIBE_ENUM(task, sleep, dig, carry, build, hunt, count);

TEST(enumerator, whose_number_means_something_else_now_needs_a_migration) {
    takt::world world;
    const auto loads_as = [&](old_task saved, const save_schema& schema = save_schema()) {
        const std::string message = attempt<slot<task>>(world, save_of(slot<old_task>{saved}), schema);
        return message.empty() ? std::to_string(static_cast<int>(world.get<slot<task>>(first)->value)) : message;
    };
    EXPECT_EQ(loads_as(old_task::rest), "0");
    EXPECT_EQ(loads_as(old_task::dig), "1");
    EXPECT_EQ(loads_as(old_task::carry),
              "entity 0v1: slot.value: was saved as 'carry', and its number 3 no longer means "
              "that in task: convert it with save_schema::migrate");
    EXPECT_NE(loads_as(old_task::fish).find("was saved as 'fish'"), std::string::npos);
    const auto of_the_enum = [](const saved_value& old, task& now) { now = static_cast<task>(old.as<int>() - 1); };
    EXPECT_EQ(loads_as(old_task::carry, save_schema(1).migrate<task>(1, of_the_enum)), "2");
    const auto around_it = [](const saved_value&, slot<task>& now) {
        if (now.value == task::build) now.value = task::carry;
    };
    EXPECT_EQ(loads_as(old_task::carry, save_schema(1).migrate<slot<task>>(1, around_it)), "2");
    EXPECT_EQ(loads_as(old_task::carry, save_schema(1).migrate(1, [](takt::world&) {})), "3");
}

} // namespace value_guesses_test
