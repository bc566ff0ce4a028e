#include "state/save_support.hpp"

#include <support/scratch_folder.hpp>
#include <takt/state/replay.hpp>

// The ways in which a program's systems and resources can differ from those of its save.
namespace program_changes_test {
using namespace save_support;
using colony::place;
using colony::worker;
using takt::save_schema;

struct program : takt::app<> {
    program() : app({.threads = 1}) {}

    /// The error, or nothing. A load that fails must change nothing.
    std::string load(const program& old, const save_schema& schema = save_schema()) {
        const std::uint64_t before = takt::hash(*this);
        const std::string message = failure(takt::load_bytes(*this, *takt::save_bytes(old), schema));
        EXPECT_TRUE(message.empty() || takt::hash(*this) == before);
        return message;
    }
};

void found_colony(takt::commands commands) { commands.spawn(place{}); }

TEST(changed_program, needs_a_rule_for_a_start_up_or_disabled_system_that_is_gone) {
    program old;
    old.on_start("setup", found_colony);
    old.on_tick("cheat", [] {});
    old.set_enabled("cheat", false);
    old.step(2);
    program now;
    now.on_start("set up", found_colony);
    now.on_tick("cheats", [] {});
    const save_schema plain = save_schema().types<place>();
    const std::string advice = ": add the systems before loading, or use save_schema::rename_system or drop";
    EXPECT_EQ(now.load(old, plain), "holds the state of the unknown systems 'cheat', 'setup'" + advice);
    EXPECT_EQ(now.load(old, save_schema(plain).drop("cheat").rename_system("setup", "typo")),
              "holds the state of the unknown system 'setup' (renamed to 'typo')" + advice);

    ASSERT_EQ(now.load(old, save_schema(plain).rename_system("setup", "set up").rename_system("cheat", "cheats")), "");
    now.step();
    EXPECT_EQ(now.world().size(), 1U);
    EXPECT_FALSE(now.enabled("cheats"));

    for (const save_schema& schema :
         {save_schema(plain).drop("setup").drop("cheat"), save_schema(plain).drop_unknown()}) {
        ASSERT_EQ(now.load(old, schema), "");
        EXPECT_EQ(takt::save_bytes(now)->find("setup"), std::string::npos);
        now.step();
        EXPECT_EQ(now.world().size(), 2U);
        EXPECT_TRUE(now.enabled("cheats"));
    }

    takt::world bare;
    ASSERT_EQ(failure(takt::load_bytes(bare, *takt::save_bytes(old), plain)), "");
    EXPECT_EQ(takt::hash(bare), takt::hash(old));
}

TEST(changed_program, runs_a_new_system_unless_a_rule_disables_it_in_older_saves) {
    program old;
    old.step();
    program now;
    now.on_start("gift", found_colony);
    now.on_tick("spawn", found_colony);
    ASSERT_EQ(now.load(old), "");
    now.step();
    EXPECT_EQ(now.world().size(), 2U);

    const save_schema schema = save_schema(1).disable_system("gift", 1).disable_system("spawn", 1);
    const std::string recent = *takt::save_bytes(now, schema);
    ASSERT_EQ(now.load(old, schema), "");
    now.step();
    EXPECT_EQ(now.world().size(), 0U);
    ASSERT_EQ(failure(takt::load_bytes(now, recent, schema)), "");
    EXPECT_TRUE(now.enabled("spawn"));
    EXPECT_EQ(now.load(old, save_schema(1).disable_system("gfit", 1)),
              "save_schema::disable_system names 'gfit': give it today's name of a start-up or tick system");
}

TEST(changed_program, forgets_a_flag_that_a_system_of_another_phase_cannot_have) {
    program old;
    old.on_start("a", [] {});
    old.on_tick("b", [] {});
    old.set_enabled("b", false);
    old.step();
    program now;
    now.on_tick("a", [] {});
    now.on_frame("b", [] {});
    now.step();
    const std::uint64_t own = takt::hash(now);
    ASSERT_EQ(now.load(old), "");
    EXPECT_EQ(takt::hash(now), own);
}

TEST(changed_program, is_told_of_all_that_it_lacks_at_once) {
    program now;
    EXPECT_EQ(
        failure(takt::load_bytes(now, colony_bytes())),
        "holds the unknown components 'chamber', 'place', 'queen', 'worker': use save_schema::types, rename or drop; "
        "holds the unknown relation 'feeds': use save_schema::relations, rename or drop; "
        "holds the unknown resource 'stores': use save_schema::types, rename or drop; "
        "holds the state of the unknown systems 'count', 'flood', 'found', 'hatch': "
        "add the systems before loading, or use save_schema::rename_system or drop");
}

TEST(changed_program, needs_a_rule_for_a_change_filter_that_is_gone) {
    program old;
    old.on_tick("watch", [](takt::query<takt::changed<worker>>) {});
    old.world().spawn(worker{});
    old.step();
    program now;
    std::size_t seen = 0;
    now.on_tick("watch", [&](takt::query<takt::added<worker>> fresh) { seen = fresh.count(); });
    EXPECT_EQ(now.load(old),
              "holds the change marks 'watch/changed worker', which no system keeps now: use save_schema::drop");
    ASSERT_EQ(now.load(old, save_schema().drop("watch/changed worker")), "");
    now.step();
    EXPECT_EQ(seen, 1U);
}

TEST(changed_program, needs_a_rule_for_a_system_that_it_removed_while_running) {
    program now;
    now.on_tick("count", [](takt::local<int>) {});
    now.on_tick("watch", [](takt::query<takt::changed<worker>>) {});
    const takt::snapshot earlier = now.snapshot();
    const std::string bytes = *takt::save_bytes(now);
    now.remove_system("count");
    now.remove_system("watch");
    EXPECT_TRUE(
        failure(takt::load_bytes(now, bytes)).starts_with("holds the state of the unknown systems 'count', 'watch'"));
    EXPECT_EQ(failure(takt::load_bytes(now, bytes, save_schema().drop("count").drop("watch"))), "");
    now.restore(earlier);
    EXPECT_EQ(now.load(now), "");
}

struct rules {
    explicit rules(int count) : lives(count) {}
    int lives;
};
TAKT_DESCRIBE(rules, lives);

void obey(takt::resource<const rules>) {}
void lay_down(takt::world& world) { world.set_resource(rules{3}); }

TEST(changed_program, needs_a_migration_for_a_new_resource_that_has_no_default) {
    program old;
    old.on_start("setup", [] {});
    old.step();
    program now;
    now.on_start("setup", lay_down);
    now.on_tick("obey", obey);
    now.on_tick("count", [](takt::resource<const colony::stores>) {});
    now.on_frame("draw", [](takt::resource<const place>) {});
    now.world().set_resource(colony::stores{5, {}, {}});
    now.world().set_resource(place{});
    EXPECT_EQ(now.load(old), "lacks the resources 'place' that system 'draw' takes, 'rules' that system 'obey' takes: "
                             "call set_resource in a save_schema::migrate of the world");
    const save_schema schema = save_schema(1).migrate(1, [](takt::world& loaded) {
        loaded.set_resource(rules{7});
        loaded.set_resource(place{});
    });
    ASSERT_EQ(now.load(old, schema), "");
    now.step();
    EXPECT_EQ(now.world().resource<rules>()->lives, 7);
    EXPECT_EQ(now.world().resource<colony::stores>()->food, 0);

    EXPECT_EQ(old.load(now),
              "holds the unknown resources 'place', 'rules', 'stores': use save_schema::types, rename or drop");
}

TEST(changed_program, loads_without_a_resource_that_will_be_set_in_time_or_not_be_asked_for) {
    const std::vector<void (*)(program&)> harmless{
        [](program& now) { now.on_tick("obey", obey), now.on_start("new", lay_down); },
        [](program& now) { now.on_tick("set", lay_down), now.on_tick("obey", obey); },
        [](program& now) { now.on_tick("obey", obey).after("set"), now.on_tick("set", lay_down); },
        [](program& now) { now.on_tick("obey", obey).when([] { return false; }); }};
    for (const auto add_systems : harmless) {
        program now;
        add_systems(now);
        ASSERT_EQ(now.load(program()), "");
        now.step();
    }
    program now;
    now.on_tick("obey", obey);
    now.on_tick("too late", lay_down);
    EXPECT_NE(now.load(program()), "");
    EXPECT_EQ(now.load(program(), save_schema(1).disable_system("obey", 1)), "");
}

TEST(changed_program, saves_loads_and_replays_without_the_resource_of_a_frame_that_never_runs) {
    const support::scratch_folder folder;
    program server;
    program fresh;
    for (program* each : {&server, &fresh}) {
        each->on_start("setup", [](takt::world&) {});
        each->on_frame("draw", [](takt::resource<const place>, takt::resource<const rules>) {});
    }
    auto recorder = takt::replay_recorder::start(server, folder.path("replay"));
    server.step(2);
    ASSERT_TRUE(recorder->finish());
    ASSERT_EQ(failure(takt::save_bytes(server)), "");
    EXPECT_EQ(fresh.load(server), "");
    auto player = takt::replay_player::open(folder.path("replay"));
    ASSERT_EQ(failure(player->start(fresh)), "");
    EXPECT_EQ(failure(player->run()), "");
    EXPECT_EQ(takt::hash(fresh), takt::hash(server));
}

TEST(changed_program, needs_a_migration_for_a_resource_of_frames_that_a_skipped_setup_may_set) {
    program old;
    old.on_start("setup", [] {});
    old.step();
    program now;
    now.on_start("setup", lay_down);
    now.on_frame("draw", obey);
    EXPECT_TRUE(now.load(old, save_schema(1)).starts_with("lacks the resource 'rules' that system 'draw' takes"));
    ASSERT_EQ(now.load(old, save_schema(1).migrate(1, lay_down)), "");
    now.frame({});
}

TEST(changed_program, plays_a_replay_whose_resource_was_set_after_it_began_and_refuses_one_that_never_has_it) {
    const support::scratch_folder folder;
    program game;
    game.on_tick("obey", obey);
    EXPECT_EQ(failure(takt::save_bytes(game)), "cannot be saved, since it would not load again: lacks the resource "
                                               "'rules' that system 'obey' takes: call set_resource first");
    const auto record_and_play = [&](program& recorded, void (*prepare)(takt::world&)) {
        auto recorder = takt::replay_recorder::start(recorded, folder.path("replay"));
        prepare(recorded.world());
        recorded.step(2);
        EXPECT_TRUE(recorder->finish());
        auto player = takt::replay_player::open(folder.path("replay"));
        EXPECT_EQ(failure(player->start(game)), "");
        const takt::result<> played = player->run();
        return played ? "" : played.error().cause;
    };
    EXPECT_EQ(record_and_play(game, lay_down), "");
    program old;
    EXPECT_TRUE(record_and_play(old, [](takt::world&) {}).starts_with("the recorded state lacks the resource 'rules'"));
}

void edit_at_random(takt::world& world, takt::rng random) {
    for (int count = 0; count != 12; ++count) {
        std::vector<takt::entity> all{world.spawn(worker{})};
        world.query<>().each([&](takt::entity e) { all.push_back(e); });
        const takt::entity e = all[random.below(static_cast<std::uint32_t>(all.size()))];
        switch (random.below(6)) {
        case 0: world.destroy(e); break;
        case 1: world.remove<worker>(e); break;
        case 2: world.add(e, worker{}); break;
        case 3: world.remove<worker>(world.query<takt::without<place>>()); break;
        default:
            if (worker* found = world.get<worker>(e)) found->energy += random.between(-1, 1);
        }
    }
}

TEST(changed_program, sees_a_migration_of_the_world_as_it_would_the_same_edits_between_two_ticks) {
    for (std::uint64_t seed = 0; seed != 12; ++seed) {
        const auto edit = [seed](takt::world& world) { edit_at_random(world, takt::rng(seed)); };
        colony::game edited;
        edited.populate();
        edited.step(seed % 4);
        const std::string bytes = *takt::save_bytes(edited);
        edit(edited.world());
        colony::game migrated;
        save_schema schema = save_schema(1).types<colony::queen, colony::chamber>().relations<colony::feeds>();
        ASSERT_EQ(failure(takt::load_bytes(migrated, bytes, schema.migrate(1, edit))), "");
        for (int tick = 0; tick != 5; ++tick, edited.step(), migrated.step())
            ASSERT_EQ(lines(takt::diff(migrated, edited)), "") << "seed " << seed << ", tick " << tick;
    }
}

} // namespace program_changes_test
