#include "state/save_support.hpp"

#include <support/limited_memory.hpp>
#include <support/scratch_folder.hpp>
#include <support/violation.hpp>
#include <takt/base/detail/file.hpp>

#include <memory>

#ifdef __linux__
#include <csignal>
#include <sys/resource.h>
#endif

namespace save_test {
using namespace save_support;
using colony::chamber;
using colony::place;

TEST(save, lets_a_fresh_app_go_on_with_the_same_hashes) {
    const support::scratch_folder folder;
    colony::game original;
    original.populate();
    for (int round = 0; round != 5; ++round) { // at each phase of the reader that runs every fourth tick
        ASSERT_EQ(failure(takt::save(original, folder.path("slot ä"))), "");
        takt::app<> fresh({.threads = 1, .tick_rate = 30, .seed = 9});
        fresh.world().spawn(chamber{}, colony::queen{}); // types are met in another order
        colony::add_systems(fresh);
        ASSERT_EQ(failure(takt::load(fresh, folder.path("slot ä"), takt::save_schema().relations<colony::feeds>())),
                  "");
        EXPECT_EQ(fresh.clock().tick(), original.clock().tick());
        EXPECT_EQ(fresh.clock().rate(), 60U);
        EXPECT_FALSE(fresh.enabled("flood"));
        EXPECT_EQ(fresh.world().find("nest"), first);
        for (int tick = 0; tick != 5; ++tick, fresh.step(), original.step())
            ASSERT_EQ(takt::hash(fresh), takt::hash(original)) << lines(takt::diff(fresh, original));
        EXPECT_EQ(*takt::save_bytes(fresh), *takt::save_bytes(original));
    }
}

TEST(save, replaces_all_that_the_target_held_and_runs_no_observer) {
    takt::world world;
    world.spawn_many(5'000, place{}, colony::queen{});
    world.set_resource(colony::stores{});
    int calls = 0;
    world.on_add<place>([&] { ++calls; });
    world.on_remove<place>([&] { ++calls; });
    ASSERT_TRUE(takt::load_bytes(world, save_of(place{1, 2})));
    EXPECT_EQ(world.size(), 1U);
    EXPECT_EQ(world.get<place>(first)->y, 2);
    EXPECT_FALSE(world.has<colony::queen>(first));
    EXPECT_EQ(world.resource<colony::stores>(), nullptr);
    EXPECT_EQ(calls, 0);
    ASSERT_TRUE(takt::load_bytes(world, *takt::save_bytes(takt::world())));
    EXPECT_EQ(takt::hash(world), takt::hash(takt::world()));
}

TEST(save, loads_over_pages_that_it_keeps_drops_and_adds_and_earlier_snapshots_still_restore) {
    const auto fill = [](takt::world& world, std::uint32_t empty_page, float y) {
        world.spawn_many(256, place{});
        world.query<place>().each([&](takt::entity e, place& at) {
            at = {static_cast<float>(e.index()), y};
            if (e.index() / 64 == empty_page || e.index() % 100 == 7) world.remove<place>(e);
        });
    };
    takt::world source;
    takt::world world;
    fill(source, 1, 1);
    fill(world, 2, 2);
    const takt::snapshot earlier = world.snapshot();
    const std::uint64_t earlier_hash = takt::hash(world);
    ASSERT_TRUE(takt::load_bytes(world, *takt::save_bytes(source)));
    EXPECT_EQ(takt::hash(world), takt::hash(source));
    EXPECT_EQ(lines(takt::diff(world.snapshot(), source.snapshot())), "");
    world.destroy(world.query<>());
    EXPECT_EQ(takt::save_bytes(world)->find("place"), std::string::npos);
    world.restore(earlier);
    EXPECT_EQ(takt::hash(world), earlier_hash);
}

TEST(save, loads_with_the_memory_resource_of_its_target) {
    support::limited_memory memory;
    colony::game app({.threads = 1, .memory = &memory});
    const std::size_t before = memory.allocations;
    ASSERT_EQ(failure(takt::load_bytes(app, colony_bytes(), colony::schema())), "");
    EXPECT_GT(memory.allocations, before);
}

TEST(save, of_format_version_1_still_loads) {
    colony::game app;
    ASSERT_EQ(failure(takt::load(app, SAVE_SAMPLES "version_1.save", colony::schema())), "");
    EXPECT_EQ(app.clock().tick(), 7U);
    EXPECT_EQ(app.world().get<chamber>(app.world().find("nest"))->inner.at(0).door->y, -2);
    EXPECT_EQ(app.world().resource<colony::stores>()->age.count(), 100);
    // The same bytes from every compiler and platform that runs this test.
    EXPECT_EQ(lines(*takt::diff_saves(*takt::detail::read_file(SAVE_SAMPLES "version_1.save", 99'999), colony_bytes())),
              "");
    EXPECT_TRUE(*takt::detail::read_file(SAVE_SAMPLES "version_1.save", 99'999) == colony_bytes());
}

struct odd {
    explicit odd(int n) : number(n) {}
    int number;
    colony::queen nothing;
    char letters[3] = {'a', 'b', 'c'};
    float nan = 0;
};
TAKT_DESCRIBE(odd, letters, nothing, number, nan);

struct prefilled {
    std::vector<place> points{{1, 1}, {2, 2}};
    std::optional<std::string> note = "default";
    std::shared_ptr<int> own = std::make_shared<int>(4);
};
TAKT_DESCRIBE(prefilled, points, note);

TEST(save, keeps_odd_layouts_and_gives_undescribed_members_their_defaults) {
    takt::world world;
    world.spawn_many(66, odd(5), prefilled{{}, std::nullopt, nullptr}, std::string("bare"), 3.5);
    takt::world copy;
    const auto schema = takt::save_schema().types<odd, prefilled, std::string, double>();
    ASSERT_EQ(failure(takt::load_bytes(copy, *takt::save_bytes(world), schema)), "");
    EXPECT_EQ(takt::hash(copy), takt::hash(world));
    EXPECT_EQ(copy.get<odd>(first)->number, 5);
    EXPECT_EQ(copy.get<prefilled>(first)->own.use_count(), 1);
}

struct raw {
    void* pointer;
};
struct needy {
    explicit needy(std::string from) : text(std::move(from)) {}
    std::string text;
};
TAKT_DESCRIBE(needy, text);

TEST(save, refuses_what_could_not_be_loaded_again) {
    const auto attempt = [](auto value) {
        takt::world world;
        world.set_resource(std::move(value));
        const std::string message = failure(takt::save_bytes(world));
        return message.substr(0, message.find(", or "));
    };
    EXPECT_EQ(attempt(raw{}), "cannot be saved: type 'save_test::raw' has no TAKT_DESCRIBE");
    EXPECT_EQ(attempt(needy("")), "cannot be saved: type 'needy' has no default constructor");
    chamber deep;
    for (int level = 1; level != 100; ++level) deep = {"", {deep}, {}, {}};
    takt::world world;
    EXPECT_EQ(failure(takt::load_bytes(world, save_of(deep), colony::schema())), "");
    EXPECT_TRUE(
        attempt(chamber{"", {deep}, {}, {}}).starts_with("cannot be saved: a value of 'chamber' is nested more"));
}

TEST(save, and_load_are_refused_inside_a_tick) {
    takt::app<> app({.threads = 1});
    app.on_tick("autosave", [](takt::world& world) { static_cast<void>(takt::save_bytes(world)); });
    EXPECT_TRUE(support::violates("middle of a tick", [&] { app.step(); }));
}

TEST(save, names_the_file_in_errors) {
    const support::scratch_folder folder;
    takt::world world;
    EXPECT_EQ(failure(takt::load(world, folder.write("text", "hello"))), folder.path("text") + ": is not a Takt save");
    EXPECT_EQ(takt::load(world, folder.path("none")).error().file, folder.path("none"));
    EXPECT_EQ(takt::save(world, folder.path("no/folder")).error().file, folder.path("no/folder"));
}

#ifdef __linux__
TEST(save, leaves_the_old_file_after_a_full_disk_or_a_kill) {
    const support::scratch_folder folder;
    const std::string path = folder.path("slot");
    takt::world world;
    world.spawn(place{1, 2});
    ASSERT_TRUE(takt::save(world, path));
    const std::uint64_t saved = takt::hash(world);
    world.spawn_many(1'000, place{});

    // A limit on the size of files stops the write half way: with an error if the signal is ignored, or else for good.
    const auto save_past_the_limit = [&](auto on_signal) {
        const rlimit tight{4'000, 4'000};
        ::setrlimit(RLIMIT_FSIZE, &tight);
        static_cast<void>(std::signal(SIGXFSZ, on_signal));
        std::_Exit(takt::save(world, path) ? 0 : 3);
    };
    EXPECT_EXIT(save_past_the_limit(SIG_IGN), testing::ExitedWithCode(3), "");
    EXPECT_EQ(folder.entries(), 1);
    EXPECT_EXIT(save_past_the_limit(+[](int) { std::_Exit(4); }), testing::ExitedWithCode(4), "");
    ASSERT_TRUE(takt::load(world, path));
    EXPECT_EQ(takt::hash(world), saved);
    EXPECT_EQ(folder.entries(), 2);
    ASSERT_TRUE(takt::save(world, path));
    EXPECT_EQ(folder.entries(), 1);
}
#endif

TEST(json, shows_state_entity_by_entity_without_its_types) {
    takt::world world;
    const takt::entity e = world.spawn(place{0.1F, -std::numeric_limits<float>::infinity()}, colony::queen{});
    world.add(e, colony::worker{false, -7, colony::job::carry, e});
    world.add(e, chamber{"\"ä\\\n\t\xFF", {{"", {}, place{}, {}}}, {}, {1, 2}});
    world.spawn();
    world.set_resource(colony::stores{1e100, {}, {18'446'744'073'709'551'615U}});
    EXPECT_EQ(*takt::save_to_json(*takt::save_bytes(world, takt::save_schema(3))),
              R"({
  "format_version": 1,
  "simulation_version": 1,
  "schema_version": 3,
  "resources": {
    "stores": {"food": 1e+100, "age": 0, "history": [18446744073709551615]}
  },
  "app": {},
  "marks": {},
  "entities": {
    "0v1": {
      "chamber": {"label": "\"ä\\\n\u0009\u00ff", "inner": [{"label": "", "inner": [], "door": {"x": 0, "y": 0}, )"
              R"("depth": [0, 0]}], "door": null, "depth": [1, 2]},
      "place": {"x": 0.1, "y": "-inf"},
      "queen": {},
      "worker": {"awake": false, "energy": -7, "task": "carry", "mate": "0v1"}
    },
    "64v1": {}
  }
}
)");
    const std::string app = *takt::save_to_json(colony_bytes());
    EXPECT_NE(app.find(R"("hatch/local": 7,)"), std::string::npos) << app;
    EXPECT_NE(app.find(R"("count/changed worker": [")"), std::string::npos);
    EXPECT_EQ(failure(takt::save_to_json("{}")), "is not a Takt save");
}

} // namespace save_test
