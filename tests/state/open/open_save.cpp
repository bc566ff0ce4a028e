#include <state/kinds/estate.hpp>
#include <state/pond.hpp>
#include <state/reseal.hpp>
#include <state/save_support.hpp>
#include <takt/ecs/by_name.hpp>
#include <takt/state/open_save.hpp>
#include <takt/state/replay.hpp>

namespace open_test {

using save_support::failure;

/// Opens a save, and expects it to be written again as it is.
takt::opened_save reopened(const std::string& bytes) {
    takt::result<takt::opened_save> opened = takt::open_save_bytes(bytes);
    EXPECT_EQ(failure(opened), "");
    const takt::result<std::string> again = takt::save_bytes(opened->state, takt::save_schema(opened->schema_version));
    EXPECT_EQ(failure(again), "");
    EXPECT_TRUE(*again == bytes);
    return *std::move(opened);
}

void expect_exact(const takt::world& original) {
    const takt::opened_save opened = reopened(*takt::save_bytes(original));
    EXPECT_EQ(takt::hash(opened.state), takt::hash(original));
    takt::world copy;
    copy.restore(opened.state.snapshot());
    EXPECT_EQ(takt::hash(copy), takt::hash(original));
}

TEST(open_save, keeps_an_app_with_its_locals_events_marks_and_external_state) {
    colony::game app;
    pond::water engine;
    pond::water hashed{true};
    pond::install(app, engine);
    app.add_external_state("hashed", hashed);
    app.populate();
    engine.add(3);
    hashed.add(4);
    expect_exact(app.world());
}

TEST(open_save, lists_the_parts_and_lets_the_state_be_used_by_name) {
    takt::opened_save opened = reopened(save_support::colony_bytes());
    const auto part = [&](std::string_view name) {
        return *std::ranges::find(opened.parts, name, &takt::save_part::name);
    };
    EXPECT_EQ(part("queen").count, 1U);
    EXPECT_EQ(part("place").bytes, 8 * part("place").count);
    EXPECT_EQ(part("greet/added worker").of_kind, takt::save_part::kind::marks);
    EXPECT_EQ(takt::to_text(part("hatch/local").view), "7");

    takt::world& world = opened.state;
    const takt::entity nest = world.find("nest");
    EXPECT_EQ(*takt::read_field(world, nest, "chamber.inner[0].door"), "[{x: 1, y: -2}]");
    const takt::entity mother = *world.sources<takt::child_of>(nest).begin();
    EXPECT_EQ(world.get<const colony::place>(mother)->y, 3);
    EXPECT_EQ(failure(takt::write_field(world, "stores.food", "99")), "");
    world.destroy(mother);

    colony::game app;
    ASSERT_EQ(failure(takt::load_bytes(app, *takt::save_bytes(world), colony::schema())), "");
    EXPECT_EQ(app.world().resource<colony::stores>()->food, 99);
    EXPECT_EQ(app.world().query<takt::with<takt::linked<colony::feeds>>>().count(), 0U);
}

struct unpaged {
    estates::holdings held;
    std::unique_ptr<estates::node> chain;
    std::unique_ptr<estates::order> plan;
    std::map<std::string, std::unique_ptr<estates::node>> named;
};
TAKT_DESCRIBE(unpaged, held, chain, plan, named);

TEST(open_save, keeps_every_kind_of_value) {
    takt::rng random(3);
    takt::world world;
    for (int changes = 0; changes < 200; changes += 40) {
        estates::estate made;
        for (int i = 0; i != changes; ++i) change(made, random, world.spawn());
        world.spawn(unpaged{made.held, std::move(made.chain), std::move(made.plan), std::move(made.named)});
        expect_exact(world);
    }
}

enum class tide : std::int16_t { ebb = 4, low = 4, flood = -1 };
TAKT_DESCRIBE_ENUM(tide, flood, low, ebb);
struct gauge {
    std::array<double, 0> none;
    std::chrono::duration<float, std::ratio<1, 3>> wait;
    std::variant<tide, std::deque<tide>, std::int16_t> reading;
    takt::name called;
};
TAKT_DESCRIBE(gauge, none, wait, reading, called);
struct stock {
    std::string ware;
};
TAKT_DESCRIBE(stock, ware);
TAKT_TRAITS(stock, takt::trait::many_targets);

TEST(open_save, keeps_types_that_the_table_does_not_name) {
    takt::world world;
    const takt::entity a = world.spawn(tide::ebb, 7, std::string("text"), std::map<int, int>{{1, 2}}, takt::name{"a"},
                                       std::deque<float>{1}, std::vector<bool>{true}, gauge{});
    world.add(a, estates::seal{3, {}});
    const takt::entity b = world.spawn(std::set<int>{1}, colony::queen{});
    world.remove<std::set<int>, colony::queen>(b);
    world.set_resource(tide::flood);
    world.set_resource(gauge{{}, {}, std::deque{tide::low}, {}});
    world.link(a, b, stock{"a ware with a name that is too long for its string"});
    world.link<stock>(a, a);
    expect_exact(world);

    takt::opened_save opened = reopened(*takt::save_bytes(world));
    EXPECT_EQ(*takt::read_field(opened.state, "gauge.reading"), "{std::deque<tide>: [low]}");
    EXPECT_EQ(*takt::read_field(opened.state, a, "std::map<i32,i32>[1]"), "2");
    world.destroy(b);
    opened.state.destroy(b);
    EXPECT_EQ(takt::hash(opened.state), takt::hash(world));
}

struct secretive {
    int hidden = 0;
};
TAKT_DESCRIBE(secretive);

TEST(open_save, a_file_does_not_say_all_that_a_hash_depends_on) {
    takt::world paged, hidden, converted;
    converted.spawn(estates::seal{});
    paged.spawn(estates::estate{});
    hidden.spawn(secretive{});
    for (const takt::world* world : {&paged, &hidden, &converted}) {
        const takt::opened_save opened = reopened(*takt::save_bytes(*world));
        EXPECT_NE(takt::hash(opened.state), takt::hash(*world));
        EXPECT_TRUE(takt::diff(opened.state, *world).empty());
    }
}

TEST(open_save, opens_what_release_1_wrote) {
    for (const char* file : {"app", "swarm", "world"}) {
        const takt::result<takt::opened_save> opened = takt::open_save(RELEASED_FILES + std::string(file) + ".save");
        ASSERT_EQ(failure(opened), "");
        reopened(*takt::save_bytes(opened->state, takt::save_schema(opened->schema_version)));
    }
    for (const char* file : {"app", "swarm"}) {
        const auto replay = takt::replay_player::open(RELEASED_FILES + std::string(file) + ".replay");
        const takt::replay_outline outline = replay->outline();
        ASSERT_FALSE(outline.states.empty() || outline.inputs.empty());
        for (const takt::replay_outline::state& state : outline.states)
            EXPECT_EQ(takt::hash(reopened(std::string(state.save)).state), state.hash);
    }
}

TEST(open_save, names_what_is_wrong) {
    EXPECT_EQ(failure(takt::open_save("absent.save")).substr(0, 29), "absent.save: cannot be opened");
    EXPECT_EQ(failure(takt::open_save_bytes("a text")), "is not a Takt save");
    std::string bytes = save_support::colony_bytes();
    EXPECT_NE(failure(takt::open_save_bytes(bytes, bytes.size())).find("limit"), std::string::npos);
    bytes.replace(bytes.find("hatch/local"), 11, "hatch/lokal");
    EXPECT_EQ(failure(takt::open_save_bytes(save_support::resealed(bytes))),
              "holds 'hatch/lokal' in a form that Takt does not write");
}

} // namespace open_test
