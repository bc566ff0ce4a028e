#include "on_threads.hpp"

#include "ecs/validate.hpp"
#include "support/limited_memory.hpp"
#include "support/violation.hpp"

#include <takt/app/app.hpp>
#include <takt/ecs/name.hpp>
#include <takt/jobs/thread_pool.hpp>
#include <takt/state/hash.hpp>

#include <gtest/gtest.h>

#include <deque>
#include <limits>

namespace on_threads {
namespace {

using takt::entity;

std::vector<entity> spawn_crowd(takt::world& world, std::size_t count) {
    std::vector<entity> made(count);
    world.spawn_many(made, number{0}, flag{});
    world.destroy(world.spawn(number{0}, small{0}));
    for (std::size_t i = 0; i < count; i += 64) world.add(made[i], small{0});
    return made;
}

struct filler {
    int value;
};

class commands_on_threads : public testing::Test {
protected:
    takt::thread_pool threads_{3};
    telling_executor pool_{threads_};
};

TEST_F(commands_on_threads, are_shared_in_a_game_with_names_links_observers_and_a_hundred_types) {
    std::deque<takt::type_info> kinds(100, takt::type_of<filler>());
    takt::app app({.pool = &pool_});
    takt::world& world = app.world();
    const entity keeper = world.spawn(heard{0}, text{"kept"});
    for (filler value{}; takt::type_info & kind : kinds) {
        takt::detail::add_value(world.storage(), keeper, kind, &value);
    }
    app.on_tick("follow", [](takt::query<takt::changed<followed>>) {});
    const takt::connection listening = world.on_remove<heard>([] { ADD_FAILURE(); });
    const std::vector<entity> crowd = spawn_crowd(world, 9'000);
    for (std::size_t i = 0; i != crowd.size(); i += 100) {
        world.add(crowd[i], takt::name{std::to_string(i)});
        world.add(crowd[i], followed{});
        world.link<takt::child_of>(crowd[i + 1], crowd[i]);
    }

    // One call sorts the commands, and the next has applied the last of them.
    pool_.calls = 0;
    pool_.after_call = [&] { EXPECT_EQ(world.has<small>(crowd.back()), pool_.calls == 2); };
    world.defer([&](takt::commands commands) {
        for (std::size_t i = 0; i != crowd.size(); ++i) {
            if (i % 50 == 0) commands.destroy(crowd[i]), commands.spawn(number{1}, small{1});
            commands.add(crowd[i], small{2});
        }
    });
    pool_.after_call = nullptr;
    EXPECT_EQ(pool_.calls, 2);
    EXPECT_EQ(world.size(), 1U + 9'000 - 90);
    EXPECT_EQ(world.query<const small>().count(), 9'000U - 90);
    takt::detail::validate(world);
}

TEST_F(commands_on_threads, stay_on_the_caller_when_they_are_few) {
    takt::world world({.pool = &pool_});
    const std::vector<entity> crowd = spawn_crowd(world, 100);
    world.defer([&](takt::commands commands) {
        for (const entity e : crowd) commands.add(e, small{1});
    });
    EXPECT_EQ(pool_.calls, 0);
}

TEST_F(commands_on_threads, stop_at_the_same_command_when_the_ids_run_out) {
    const auto fill = [](takt::executor* pool) {
        takt::world world({.pool = pool, .id_limit = 8'192});
        const std::vector<entity> crowd = spawn_crowd(world, 6'000);
        EXPECT_TRUE(support::violates("run out of entity ids", [&] {
            world.defer([&](takt::commands commands) {
                for (const entity e : crowd) commands.add(e, small{1}), commands.spawn(number{1}, small{2});
            });
        }));
        takt::detail::validate(world);
        return takt::hash(world);
    };
    const auto alone = fill(nullptr);
    EXPECT_EQ(fill(&pool_), alone);
    EXPECT_GE(pool_.calls, 2);
}

TEST_F(commands_on_threads, leave_a_valid_world_whichever_allocation_fails) {
    for (int allowed = 0, failed = 1; failed != 0; ++allowed) {
        support::limited_memory memory;
        takt::world world({.pool = &pool_, .memory = &memory});
        const std::vector<entity> crowd = spawn_crowd(world, 3'000);
        world.remove<small>(world.query<>());
        for (std::size_t i = 0; i != 2'000; i += 50) world.add(crowd[i], small{0});
        try {
            world.defer([&](takt::commands commands) {
                for (const entity e : crowd) commands.add(e, small{1}), commands.spawn(number{1}, small{2});
                memory.fail_after = allowed;
            });
            EXPECT_EQ(world.query<const small>().count(), 6'000U);
        } catch (const std::bad_alloc&) {
            EXPECT_LT(world.query<const small>().count(), 6'000U);
        }
        failed = std::exchange(memory.fail_after, -1) == -1 ? 1 : 0;
        takt::detail::validate(world);
        ASSERT_EQ(world.query<const number>().count(), world.size());
    }
}

TEST_F(commands_on_threads, are_finished_by_the_caller_if_the_executor_fails_halfway) {
    const auto churn = [](takt::executor* pool) {
        takt::world world({.pool = pool});
        const std::vector<entity> crowd = spawn_crowd(world, 3'000);
        world.defer([&](takt::commands commands) {
            for (std::size_t i = 0; i != crowd.size(); ++i) {
                if (i % 3 == 0) commands.destroy(crowd[i]), commands.spawn(number{1}, small{1});
                commands.add(crowd[i], small{2});
            }
        });
        takt::detail::validate(world);
        return takt::hash(world);
    };
    for (std::function<void()>* hook : {&pool_.before_call, &pool_.after_call}) {
        int calls = 0;
        *hook = [&] {
            if (++calls == 2) throw std::bad_alloc();
        };
        EXPECT_EQ(churn(&pool_), churn(nullptr));
        EXPECT_GE(calls, 2);
        *hook = nullptr;
    }
}

TEST_F(commands_on_threads, do_nothing_to_an_entity_before_its_spawn) {
    takt::world world({.pool = &pool_});
    const std::vector<entity> crowd = spawn_crowd(world, 6'000);
    const takt::snapshot before = world.snapshot();
    const entity to_come = world.spawn(number{0}, small{0});
    world.restore(before);
    world.defer([&](takt::commands commands) {
        for (const entity e : crowd) commands.add(e, small{1});
        commands.add(to_come, small{1});
        commands.spawn(number{0}, small{2});
    });
    EXPECT_EQ(world.get<const small>(to_come)->value, 2);
}

TEST_F(commands_on_threads, reach_an_observer_that_an_earlier_one_connects) {
    takt::world world({.pool = &pool_});
    const std::vector<entity> crowd = spawn_crowd(world, 6'000);
    takt::connection second;
    std::size_t added = 0;
    const takt::connection first = world.on_add<heard>([&] { second = world.on_add<small>([&] { ++added; }); });
    world.defer([&](takt::commands commands) {
        commands.spawn(heard{0});
        for (const entity e : crowd) commands.add(e, small{1});
    });
    EXPECT_EQ(added, crowd.size() - (crowd.size() + 63) / 64);
}

TEST_F(commands_on_threads, allocate_nothing_once_warm_and_give_their_memory_back) {
    support::limited_memory memory;
    takt::world world({.pool = &pool_, .memory = &memory});
    const std::vector<entity> crowd = spawn_crowd(world, 6'000);
    const auto replace_all = [&](takt::commands commands) {
        for (const entity e : crowd) commands.add(e, small{1});
    };
    const std::size_t bytes = memory.bytes;
    world.defer(replace_all);
    const std::size_t allocations = memory.allocations;
    world.defer(replace_all);
    EXPECT_EQ(memory.allocations, allocations);
    world.shrink_to_fit();
    EXPECT_LE(memory.bytes, bytes);
}

TEST(changes_on_threads, are_those_of_described_fields_with_all_nans_equal) {
    takt::thread_pool threads(3);
    telling_executor pool(threads);
    takt::app app({.pool = &pool});
    std::vector<entity> seen;
    app.on_tick("see",
                [&](takt::query<takt::changed<followed>> all) { all.each([&](entity e) { seen.push_back(e); }); });
    std::vector<entity> crowd(10'000);
    app.world().spawn_many(crowd, followed{0, 0});
    const float nan = std::numeric_limits<float>::quiet_NaN();
    app.world().get<followed>(crowd[70])->value = nan;
    app.step();

    std::vector<entity> expected;
    app.world().query<followed>().each([&](entity e, followed& each) {
        reinterpret_cast<std::byte*>(&each)[sizeof each - 1] = std::byte{7};
        if (e == crowd[70]) each.value = -nan;
        if (e.index() % 3 != 0) return;
        e.index() % 2 == 0 ? void(each.value = -0.F) : void(++each.kind);
        expected.push_back(e);
    });
    seen.clear();
    pool.calls = 0;
    app.step();
    EXPECT_EQ(seen, expected);
    EXPECT_EQ(pool.calls, 1);
}

struct mixed {
    double wide;
    float narrow;
    int whole;
};
TAKT_DESCRIBE(mixed, wide, narrow, whole);
TAKT_TRAITS(mixed, takt::trait::tracked);

TEST(changes_by_bytes, count_all_nans_as_one_value_in_loops_and_in_lookups) {
    for (const bool looked_up : {false, true}) {
        takt::app app({.threads = 1});
        std::vector<entity> seen;
        app.on_tick("see",
                    [&](takt::query<takt::changed<mixed>> all) { all.each([&](entity e) { seen.push_back(e); }); });
        const double nan = std::numeric_limits<double>::quiet_NaN();
        std::vector<entity> crowd(128);
        app.world().spawn_many(std::span(crowd).first(64), mixed{nan, 1, -1});
        app.world().spawn_many(std::span(crowd).last(64), mixed{1, static_cast<float>(nan), -1});
        app.step();
        const auto change = [&](entity e, mixed& each) {
            e.index() < 64 ? void(each.wide = -each.wide) : void(each.narrow = -each.narrow);
            if (e == crowd[5] || e == crowd[100]) each.whole = -2;
        };
        if (looked_up)
            for (const entity e : crowd) change(e, *app.world().get<mixed>(e));
        else
            app.world().query<mixed>().each(change);
        seen.clear();
        app.step();
        EXPECT_EQ(seen, (std::vector{crowd[5], crowd[100]}));
    }
}

} // namespace
} // namespace on_threads
