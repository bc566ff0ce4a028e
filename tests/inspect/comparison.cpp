#include "inspect/time/comparison.hpp"
#include "inspect/subject.hpp"

#include <takt/app/app.hpp>

#include <gtest/gtest.h>

namespace inspect_tests::comparisons {

using takt::entity;
using takt::detail::inspector::comparison;
using takt::detail::inspector::subject;

struct plain {
    int value = 0;
};
struct words {
    std::string value;
};
struct rare {
    int value = 0;
};
struct mark {
    static constexpr int value = 0;
};
TAKT_DESCRIBE(plain, value);
TAKT_DESCRIBE(words, value);
TAKT_DESCRIBE(rare, value);
TAKT_DESCRIBE(mark);
TAKT_TRAITS(rare, takt::trait::boxed);

using groups = std::map<std::string, std::vector<entity>>;

template <class T>
void add_differences(groups& to, const takt::world& before, const takt::world& after) {
    after.query<>().each([&](entity e) {
        const T* const old = before.get<T>(e);
        const T* const now = after.get<T>(e);
        if (before.alive(e) && (old == nullptr || now == nullptr ? old != now : old->value != now->value))
            to[takt::type_of<T>().display_name()].push_back(e);
    });
}

groups by_restoring(const takt::snapshot& from, const takt::snapshot& to) {
    takt::world before;
    takt::world after;
    before.restore(from);
    after.restore(to);
    groups all;
    after.query<>().each([&](entity e) { before.alive(e) ? void() : all["Spawned"].push_back(e); });
    before.query<>().each([&](entity e) { after.alive(e) ? void() : all["Destroyed"].push_back(e); });
    add_differences<plain>(all, before, after);
    add_differences<words>(all, before, after);
    add_differences<rare>(all, before, after);
    add_differences<mark>(all, before, after);
    return all;
}

TEST(comparison, finds_what_restoring_both_sides_would) {
    takt::rng random(5);
    takt::world world;
    std::vector<entity> known(4200);
    world.spawn_many(known, plain{});
    std::vector<takt::snapshot> kept{world.snapshot()};
    const auto any = [&](const auto& of) { return of[random.below(static_cast<std::uint32_t>(of.size()))]; };
    for (int round = 0; round != 12; ++round) {
        if (round % 5 == 4) world.restore(any(kept));
        for (int i = 0; i != 60; ++i) {
            const entity e = i % 2 == 0 ? any(known) : known[random.below(70)];
            const int value = random.between(0, 1);
            switch (random.below(8)) {
            case 0: world.destroy(e); break;
            case 1: known.push_back(world.spawn(plain{value})); break;
            case 2: world.add(e, plain{value}); break;
            case 3: world.add(e, words{std::to_string(value)}); break;
            case 4: world.add(e, mark{}); break;
            case 5: world.remove<rare>(e), world.remove<mark>(e); break;
            default: world.add(e, rare{value});
            }
        }
        const takt::snapshot from = any(kept);
        kept.push_back(world.snapshot());
        const comparison changes(world, from, kept.back());
        groups found;
        for (const comparison::group& group : changes.groups)
            for (std::size_t i = 0; i != group.size(); ++i) {
                const entity e = found[group.title].emplace_back(changes.entity_at(group, i));
                ASSERT_EQ(changes.position_of(group, e), i);
                ASSERT_TRUE(group.values == nullptr || changes.fields_of(group, e).size() == 1);
            }
        ASSERT_EQ(found, by_restoring(from, kept.back())) << "in round " << round;
    }
}

TEST(history, keeps_as_many_ticks_as_their_changes_fit_into_its_memory) {
    takt::app app{takt::options{}};
    app.world().spawn_many(4096, plain{});
    app.on_tick("count", [](takt::query<plain> all) { all.each([](plain& p) { ++p.value; }); });
    subject& watched = subject::of(app);
    watched.watch(&app, {.ticks = 30, .memory = 200'000, .snapshots = true});
    app.step(40);
    EXPECT_GT(watched.past.first(), 25U);
    EXPECT_LT(watched.past.first(), 38U);
    app.set_enabled("count", false);
    app.step(40);
    EXPECT_EQ(watched.past.first(), 50U);
}

TEST(history, is_shared_by_its_viewers_and_ends_with_the_last) {
    takt::app app{takt::options{}};
    subject& watched = subject::of(app);
    const char viewers[2] = {};
    watched.watch(&viewers[0], {.ticks = 3, .memory = SIZE_MAX, .snapshots = true});
    watched.watch(&viewers[1], {.ticks = 5, .memory = SIZE_MAX, .snapshots = true});
    app.step(9);
    EXPECT_EQ(watched.past.first(), 4U);
    watched.unwatch(&viewers[1]);
    app.step();
    EXPECT_EQ(watched.past.first(), 7U);
    EXPECT_TRUE(takt::detail::app_view(app).timed());
    watched.unwatch(&viewers[0]);
    app.step();
    EXPECT_TRUE(watched.past.empty());
    EXPECT_FALSE(takt::detail::app_view(app).timed());
}

} // namespace inspect_tests::comparisons
