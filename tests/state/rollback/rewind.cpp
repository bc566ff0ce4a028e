#include "state/duel.hpp"

#include <support/violation.hpp>

#include <gtest/gtest.h>

namespace restoring_test {

using duel::score;
using duel::ship;
using duel::shot;
using support::violates;

struct letter {
    std::string text;
    std::vector<int> numbers;
};
TAKT_DESCRIBE(letter, text, numbers);
TAKT_TRAITS(letter, takt::trait::tracked);

struct restoring : testing::Test {
    // Whatever `change` does must alter the hash, be undone by a restore, and come back with another.
    void expect_undone(const std::function<void()>& change) {
        const takt::snapshot before = app.snapshot();
        const std::uint64_t hash_before = takt::hash(app);
        change();
        const takt::snapshot after = app.snapshot();
        const std::uint64_t hash_after = takt::hash(app);
        EXPECT_NE(hash_after, hash_before);
        for (const takt::snapshot* to : {&before, &after, &before}) {
            app.restore(*to);
            EXPECT_EQ(takt::hash(app), to == &before ? hash_before : hash_after);
        }
    }

    duel::game app;
    takt::world& world = app.world();
    const letter first{std::string(40, 'a'), {1, 2, 3}};
    takt::entity e = world.spawn(first);
};

TEST_F(restoring, covers_strings_vectors_and_resources) {
    expect_undone([&] { *world.get<letter>(e) = {"b", std::vector<int>(100, 4)}; });
    EXPECT_EQ(world.get<const letter>(e)->text, first.text);
    EXPECT_EQ(world.get<const letter>(e)->numbers, first.numbers);
    expect_undone([&] { world.resource<score>()->history = 5; });
    EXPECT_EQ(world.resource<const score>()->history, 0U);
}

TEST_F(restoring, covers_relations_with_the_order_of_siblings_and_names) {
    const std::vector<takt::entity> children{world.spawn(takt::name{"elder"}), world.spawn(shot{})};
    for (const takt::entity child : children) world.link<takt::child_of>(child, e);
    expect_undone([&] { world.link<takt::child_of>(children[1], e, children[0]); });
    expect_undone([&] { world.destroy(e); });
    std::vector<takt::entity> found;
    for (const takt::entity child : world.sources<takt::child_of>(e)) found.push_back(child);
    EXPECT_EQ(found, children);
    EXPECT_EQ(world.find("elder"), children[0]);
}

TEST_F(restoring, covers_the_tick_enabled_flags_and_what_has_started) {
    int starts = 0;
    app.on_start("begin", [&starts] { ++starts; });
    expect_undone([&] { app.set_enabled("fly", false); });
    EXPECT_TRUE(app.enabled("fly"));
    expect_undone([&] { app.step(5); });
    EXPECT_EQ(app.clock().tick(), 0U);
    app.step(2);
    EXPECT_EQ(starts, 2);
    expect_undone([&] { app.step(); });
    EXPECT_EQ(app.clock().tick(), 2U);
    EXPECT_EQ(starts, 2);
}

TEST_F(restoring, covers_locals_unread_events_change_marks_and_removals) {
    std::string seen;
    const auto reader = [&seen](takt::event_reader<score> events, takt::query<takt::changed<letter>> changed,
                                takt::removed<letter> gone) {
        for (const score& event : events) seen += std::to_string(event.history);
        seen += " changed " + std::to_string(changed.count()) + " gone " + std::to_string(gone.size()) + ";";
    };
    app.on_tick("count", [](takt::local<score> own, takt::event_writer<score> out) { out.send({++own->history}); });
    app.on_tick("slow", reader).every(4);
    app.on_tick("quick", reader).every(2);
    const takt::entity doomed = world.spawn(first);
    app.step(2);
    world.destroy(doomed);
    app.step();
    world.get<letter>(e)->text = "changed";

    const takt::snapshot unread = app.snapshot();
    for (int run = 0; run != 2; ++run) {
        seen.clear();
        app.step(4);
        EXPECT_EQ(seen, "2345 changed 1 gone 1;45 changed 1 gone 0;67 changed 0 gone 0;") << "run " << run;
        app.restore(unread);
    }
}

TEST_F(restoring, handles_resolve_again_and_spawns_get_the_ids_they_got_before) {
    std::vector<takt::entity> made(200);
    world.spawn_many(made, shot{});
    for (std::size_t i = 0; i < made.size(); i += 3) world.destroy(made[i]);
    const auto churn = [&] {
        std::vector<takt::entity> ids(300);
        world.destroy(e);
        for (std::size_t i = 0; i != ids.size(); ++i) ids[i] = i % 2 != 0 ? world.spawn(shot{}) : world.spawn(first);
        return ids;
    };
    const takt::snapshot before = app.snapshot();
    const std::vector<takt::entity> ids = churn();
    app.restore(before);
    EXPECT_TRUE(world.alive(e) && world.alive(made[1]) && !world.alive(made[0]));
    for (const takt::entity later : ids) EXPECT_FALSE(world.alive(later));
    EXPECT_EQ(churn(), ids);
}

TEST_F(restoring, types_and_systems_first_used_after_the_snapshot_start_afresh) {
    expect_undone([&] {
        world.add(e, duel::bang{3});
        world.set_resource(duel::bang{4});
        world.link<takt::child_of>(e, world.spawn(takt::name{"new"}));
    });
    EXPECT_FALSE(world.has<duel::bang>(e) || world.target<takt::child_of>(e) || world.find("new"));
    EXPECT_EQ(world.resource<const duel::bang>(), nullptr);

    const takt::snapshot before = app.snapshot();
    std::uint64_t count = 0;
    app.on_tick("late", [&count](takt::local<score> own) { count = ++own->history; });
    app.step(3);
    app.restore(before);
    app.step();
    EXPECT_EQ(count, 1U);
}

TEST_F(restoring, a_snapshot_continues_alike_in_another_app) {
    duel::play(app, 20);
    duel::game other(3, 99);
    other.restore(app.snapshot());
    duel::play(app, 20);
    duel::play(other, 20);
    EXPECT_EQ(takt::hash(other), takt::hash(app));
}

TEST_F(restoring, an_abandoned_timeline_leaves_observers_and_its_handles_may_name_others) {
    int heard = 0;
    const takt::snapshot fork = app.snapshot();
    world.on_add<shot>([&] { ++heard; });
    world.on_remove<shot>([&] { ++heard; });
    const takt::entity ghost = world.spawn(shot{1, 1});
    const takt::snapshot abandoned = app.snapshot();
    app.restore(fork);
    EXPECT_EQ(heard, 1);
    EXPECT_EQ(world.get<shot>(ghost), nullptr);
    world.spawn(shot{2, 2});
    EXPECT_EQ(heard, 2);
    EXPECT_EQ(world.get<shot>(ghost)->life, 2);
    app.restore(abandoned);
    EXPECT_EQ(world.get<shot>(ghost)->life, 1);
}

TEST_F(restoring, resets_scratch_and_is_refused_inside_a_tick) {
    std::uint64_t uses = 0;
    app.on_tick("grid", [&uses](takt::scratch<score> grid) { uses = ++grid->history; });
    app.step(3);
    app.restore(app.snapshot());
    app.step();
    EXPECT_EQ(uses, 1U);
    app.on_tick("cheat", [](takt::world& whole) { (void)whole.snapshot(); });
    EXPECT_TRUE(violates("middle of a tick", [&] { app.step(); }));
}

#if TAKT_CHECKED
TEST_F(restoring, a_checked_build_catches_a_write_through_a_kept_pointer) {
    const takt::entity craft = world.spawn(ship{});
    ship* plain = world.get<ship>(craft);
    letter* owning = world.get<letter>(e);
    score* resource = world.resource<score>();
    const takt::snapshot kept = app.snapshot();
    (void)takt::hash(app);
    const auto caught = [&](const std::string& type) {
        const std::string rule = "'" + type + "' was written through a pointer kept";
        return violates(rule, [&] { (void)app.snapshot(); }) && violates(rule, [&] { app.restore(kept); });
    };
    plain->x = 1;
    EXPECT_TRUE(caught("ship"));
    EXPECT_TRUE(violates("'ship' was written through", [&] { (void)takt::hash(app); }));
    plain->x = 0;
    owning->numbers.push_back(4);
    EXPECT_TRUE(caught("letter"));
    owning->numbers.pop_back();
    resource->history = 1;
    EXPECT_TRUE(caught("score"));
    resource->history = 0;
    app.restore(kept);
}
#endif

} // namespace restoring_test
