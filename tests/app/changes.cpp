#include "features.hpp"

#include <takt/ecs/reflect.hpp>
#include <takt/state/save.hpp>

#include <limits>
#include <stdexcept>

namespace changes_test {

using namespace features;
using collect_changed = collect<takt::changed<health>>;

struct changes : testing::Test {
    changes() {
        app.on_tick("added", collect<takt::added<health>>{&added});
        app.on_tick("changed", collect_changed{&changed});
        app.on_tick("removed", collect_removed<health>{&removed});
    }

    entity_list spawn_and_settle(std::size_t count) {
        entity_list all(count);
        world.spawn_many(std::span(all), health{10, {}});
        app.step();
        EXPECT_EQ(take(added), all);
        EXPECT_EQ(take(changed), all);
        return all;
    }

    takt::app<> app{{.threads = 3}};
    takt::world& world = app.world();
    entity_list added, changed, removed;
};

TEST_F(changes, of_10000_visited_for_writing_only_the_3_altered_are_reported) {
    const entity_list all = spawn_and_settle(10'000);
    const entity_list three{all[5], all[4095], all[9999]};
    app.on_tick("write",
                [&](takt::query<health> bodies) {
                    bodies.par_each([&](entity e, health& h) {
                        h.points = e == three[0] || e == three[1] || e == three[2] ? 9 : 10;
                    });
                })
        .before("changed");
    app.step(3);
    EXPECT_EQ(changed, three);
    EXPECT_TRUE(added.empty());
}

TEST_F(changes, every_slot_of_a_page_is_told_from_its_neighbours) {
    const entity_list all = spawn_and_settle(64);
    for (const entity e : all) {
        world.query<health>().each([&](entity each, health& h) { h.last_spawn = each <= e ? each : entity{}; });
        app.step();
    }
    EXPECT_EQ(changed, all);
}

TEST_F(changes, any_number_of_lookups_reach_readers_snapshots_and_hashes) {
    const entity_list all = spawn_and_settle(3000);
    const takt::snapshot before = app.snapshot();
    const std::uint64_t unchanged = takt::hash(app);
    for (const std::size_t count : {std::size_t{3}, all.size()}) {
        entity_list altered;
        for (std::size_t i = 0; i != count; ++i) {
            health& h = *world.get<health>(all[i]);
            if (i % 2 == 0) h.points = 1, altered.push_back(all[i]);
        }
        takt::world copy;
        copy.restore(app.snapshot());
        EXPECT_EQ(copy.get<const health>(altered.back())->points, 1);
        EXPECT_EQ(takt::hash(copy), takt::hash(app));
        app.step();
        EXPECT_EQ(take(changed), altered);
        world.get<health>(all.back())->points = 2;
        app.restore(before);
        EXPECT_EQ(world.get<const health>(all.back())->points, 10);
        EXPECT_EQ(takt::hash(app), unchanged);
    }
}

TEST_F(changes, each_system_hears_of_what_happened_since_it_last_ran) {
    const entity_list all = spawn_and_settle(3);
    entity_list seldom;
    app.on_tick("seldom", collect_changed{&seldom}).every(4, 1);
    app.step();
    EXPECT_EQ(take(seldom), all);
    world.get<health>(all[2])->points = 1;
    app.step();
    world.add(all[0], health{1, {}});
    world.add(all[1], health{10, {}});
    app.step(3);
    EXPECT_EQ(changed, (entity_list{all[2], all[0]}));
    EXPECT_EQ(seldom, (entity_list{all[0], all[2]}));
}

TEST_F(changes, a_system_does_not_hear_of_its_own_writes) {
    const entity e = world.spawn(health{0, {}});
    app.on_tick("raise", [](takt::query<health, takt::changed<health>> q) { q.each([](health& h) { ++h.points; }); });
    app.step(3);
    EXPECT_EQ(world.get<const health>(e)->points, 1);
    EXPECT_EQ(changed, (entity_list{e, e}));
}

TEST_F(changes, removals_and_destroys_are_reported_in_order_and_a_return_is_an_addition) {
    const entity_list all = spawn_and_settle(3);
    world.get<health>(all[2])->points = 1;
    world.destroy(all[2]);
    world.remove<health>(all[0]);
    world.add(all[0], health{10, {}});
    const entity in_the_same_slot = world.spawn(health{10, {}});
    app.step(2);
    EXPECT_EQ(removed, (entity_list{all[2], all[0]}));
    EXPECT_EQ(added, (entity_list{all[0], in_the_same_slot}));
    EXPECT_EQ(changed, added);
}

TEST_F(changes, a_system_may_remove_more_while_it_reads_removals) {
    const entity_list all = spawn_and_settle(100);
    entity_list seen;
    app.on_tick("chain", [&](takt::removed<health> gone, takt::world& in) {
        for (const entity e : gone) {
            in.remove<health>(in.query<>());
            seen.push_back(e);
        }
    });
    world.destroy(all[0]);
    world.destroy(all[1]);
    app.step();
    EXPECT_EQ(seen, (entity_list{all[0], all[1]}));
    app.step();
    EXPECT_EQ(seen.size(), all.size());
}

TEST_F(changes, what_a_system_threw_over_is_reported_again) {
    const entity e = spawn_and_settle(1)[0];
    int seen = 0;
    app.on_tick("fragile", [&](takt::removed<health> gone) {
        if (!gone.empty() && ++seen == 1) throw std::runtime_error("once");
    });
    world.destroy(e);
    EXPECT_THROW(app.step(), std::runtime_error);
    app.step(2);
    EXPECT_EQ(seen, 2);
}

struct note {
    std::string text;
    float weight;
    int cache;
};
TAKT_DESCRIBE(note, text, weight);
TAKT_TRAITS(note, takt::trait::tracked | takt::trait::boxed);

TEST_F(changes, values_are_compared_by_their_described_fields) {
    constexpr float nan = std::numeric_limits<float>::quiet_NaN();
    const entity e = world.spawn(note{"a", nan, 0});
    entity_list notes;
    app.on_tick("notes", collect<takt::changed<note>>{&notes});
    app.step();
    world.add(e, note{"a", -nan, 1});
    app.step();
    EXPECT_EQ(take(notes), entity_list{e});
    EXPECT_TRUE(takt::write_field(world, e, "note.text", "b"));
    app.step();
    EXPECT_EQ(notes, entity_list{e});
}

TEST_F(changes, a_link_changes_with_its_target_and_not_with_its_siblings) {
    const entity_list all = spawn_and_settle(4);
    entity_list moved, orphaned;
    app.on_tick("moved", collect<takt::changed<takt::linked<child_of>>>{&moved});
    app.on_tick("orphaned", collect_removed<takt::linked<child_of>>{&orphaned});
    world.link<child_of>(all[1], all[0]);
    app.step();
    world.link<child_of>(all[2], all[0]);
    app.step();
    world.link<child_of>(all[1], all[3]);
    world.unlink<child_of>(all[2]);
    app.step();
    EXPECT_EQ(moved, (entity_list{all[1], all[2], all[1]}));
    EXPECT_EQ(orphaned, entity_list{all[2]});
}

TEST_F(changes, unseen_changes_are_state) {
    const entity e = spawn_and_settle(1)[0];
    const std::uint64_t seen = takt::hash(app);
    world.get<health>(e)->points = 1;
    const takt::snapshot unseen = app.snapshot();
    world.get<health>(e)->points = 10;
    EXPECT_EQ(takt::hash(app), seen) << "the value is back, and the snapshot only looked";
    for (int run = 0; run != 2; ++run) {
        app.restore(unseen);
        app.step(2);
        EXPECT_EQ(take(changed), entity_list{e});
    }
}

TEST_F(changes, a_frame_system_sees_what_a_restore_did_and_is_not_state) {
    const entity_list all = spawn_and_settle(3);
    const takt::snapshot before = app.snapshot();
    const std::uint64_t hash = takt::hash(app);
    entity_list drawn, erased;
    app.on_frame("draw", collect_changed{&drawn});
    app.on_frame("erase", collect_removed<health>{&erased});
    EXPECT_EQ(takt::hash(app), hash);
    world.get<health>(all[1])->points = 1;
    const entity later = world.spawn(health{});
    app.frame({});
    drawn.clear();
    app.restore(before);
    app.frame({});
    EXPECT_EQ(drawn, entity_list{all[1]});
    EXPECT_EQ(erased, entity_list{later});
    EXPECT_EQ(takt::hash(app), hash);
}

TEST_F(changes, marks_restored_before_their_system_is_added_never_name_the_dead) {
    const entity first = world.spawn(health{});
    const entity second = world.spawn(health{});
    takt::app other{{.threads = 1}};
    other.restore(app.snapshot());
    other.world().destroy(first);
    other.on_tick("changed", collect_changed{&changed});
    other.step();
    EXPECT_EQ(changed, entity_list{second});
}

TEST_F(changes, marks_that_come_back_from_an_edited_clone_name_only_what_has_the_component) {
    entity_list all(67); // the second page loses all of its marks
    world.spawn_many(std::span(all), health{10, {}});
    takt::world clone;
    clone.restore(app.snapshot());
    clone.remove<health>(all[0]);
    for (std::size_t i = 2; i != all.size(); ++i) clone.destroy(all[i]);

    app.restore(clone.snapshot());
    app.step();
    EXPECT_EQ(take(changed), entity_list{all[1]});

    const takt::result<> loaded = takt::load_bytes(world, *takt::save_bytes(clone));
    ASSERT_TRUE(loaded) << loaded.error().message();
    app.step();
    EXPECT_EQ(take(changed), entity_list{all[1]});
}

} // namespace changes_test
