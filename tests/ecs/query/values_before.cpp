#include "../components.hpp"

#include <takt/jobs/thread_pool.hpp>

#include <support/violation.hpp>

namespace ecs_values_before_test {
using namespace ecs_support;

TEST(values_before, lets_a_parallel_loop_read_the_type_that_it_writes) {
    takt::thread_pool pool(3);
    takt::world world({.pool = &pool});
    const auto made = spawn_numbers(world, 3000);
    const auto all = world.query<number>();
    const auto next = [&](const number& n) { return made[static_cast<std::size_t>(n.value + 1) % made.size()]; };
    EXPECT_TRUE(support::violates("query.before<T>()",
                                  [&] { all.par_each([&](number& n) { n = *all.get<const number>(next(n)); }); }));
    EXPECT_TRUE(support::violates("the loop writes",
                                  [&] { all.par_each([&](number&) { static_cast<void>(all.before<number>()); }); }));
    const auto old = all.before<number>();
    all.par_each([&](number& n) { n = *old.get(next(n)); });
    const std::vector<int> now = numbers_in(world);
    for (std::size_t i = 0; i != now.size(); ++i) ASSERT_EQ(now[i], static_cast<int>((i + 1) % now.size()));
}

TEST(values_before, has_the_matches_of_its_moment_whatever_happens_later) {
    takt::world world;
    const takt::entity kept = world.spawn(large{long_text(1)});
    const takt::entity flagged = world.spawn(large{long_text(2)});
    const takt::entity without = world.spawn();
    world.add(flagged, flag{});
    const auto all = world.query<takt::optional<large>, takt::without<flag>>();
    const auto old = all.before<large>();
    world.destroy(kept);
    const takt::entity successor = world.spawn(large{long_text(3)});
    world.shrink_to_fit();
    const auto newer = all.before<const large>();
    EXPECT_EQ(old.get(kept)->value, long_text(1));
    EXPECT_EQ(newer.get(successor)->value, long_text(3));
    for (const takt::entity e : {flagged, without, successor, takt::entity{}, takt::entity::from_bits(~0ULL << 32U)})
        EXPECT_EQ(old.get(e), nullptr);
}

TEST(values_before, ends_its_copies_also_when_one_throws) {
    takt::world world;
    const auto all = world.query<const fragile>();
    EXPECT_EQ(all.before<fragile>().get({}), nullptr);
    world.spawn_many(100, fragile(1));
    EXPECT_EQ((static_cast<void>(all.before<fragile>()), fragile::living), 200);
    fragile::throw_after = 70;
    EXPECT_THROW(static_cast<void>(all.before<fragile>()), std::runtime_error);
    EXPECT_EQ(fragile::living, 100);
}

} // namespace ecs_values_before_test
