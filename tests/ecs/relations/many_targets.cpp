#include "ecs/validate.hpp"
#include "trade.hpp"

#include <takt/app/app.hpp>
#include <takt/math/random.hpp>

#include <support/allocation_counter.hpp>
#include <support/limited_memory.hpp>
#include <support/violation.hpp>

#include <ranges>
#include <set>

namespace many_targets_test {

using namespace trading;

static_assert(std::ranges::forward_range<takt::link_range>);

struct holds_up {};
TAKT_DESCRIBE(holds_up);
TAKT_TRAITS(holds_up, takt::trait::many_targets | takt::trait::dies_with_target);

struct alignas(64) fragile {
    fragile() = default;
    fragile(const fragile&) {
        if (copies_left-- == 0) throw std::runtime_error("no copy");
    }
    fragile(fragile&&) noexcept {}
    fragile& operator=(const fragile&) = default;
    fragile& operator=(fragile&&) = default;
    ~fragile() = default;

    int number = 0;
    static inline int copies_left = -1;
};
TAKT_DESCRIBE(fragile, number);
TAKT_TRAITS(fragile, takt::trait::many_targets);

static_assert(std::ranges::borrowed_range<takt::link_range>, "ranges::min_element of targets() must give an iterator");

TEST(many_targets, both_directions_are_in_index_order_and_links_end_with_either_entity) {
    takt::world world;
    const entity_list e = spawn_some(world, 4);
    for (const auto& [from, to] : {std::pair{2U, 3U}, {2U, 0U}, {1U, 0U}, {2U, 2U}, {2U, 0U}})
        EXPECT_TRUE(world.link<sees>(e[from], e[to]));
    EXPECT_EQ(listed(world.targets<sees>(e[2])), (entity_list{e[0], e[2], e[3]}));
    EXPECT_EQ(listed(world.sources<sees>(e[0])), (entity_list{e[1], e[2]}));
    EXPECT_FALSE(world.has_link<sees>(e[0], e[2]));
    EXPECT_EQ(world.query<takt::with<takt::linked<sees>>>().count(), 2U);

    world.destroy(e[0]);
    const entity heir = world.spawn();
    EXPECT_FALSE(world.has<takt::linked<sees>>(e[1]));
    EXPECT_FALSE(world.link<sees>(e[1], e[0]) || world.link<sees>(e[0], e[1]) || world.unlink<sees>(e[2], e[0]));
    EXPECT_TRUE(world.sources<sees>(heir).empty() && world.targets<sees>({}).empty());
    world.destroy(e[2]);
    EXPECT_TRUE(world.sources<sees>(e[3]).empty());
    takt::detail::validate(world);
}

TEST(many_targets, linking_again_replaces_the_data_only_if_it_gives_some) {
    takt::world world;
    const entity_list e = spawn_some(world, 3);
    world.link(e[0], e[1], stock{5, "dry"});
    world.link<stock>(e[0], e[1]);
    world.link<stock>(e[0], e[2]);
    EXPECT_EQ(*world.link_data<stock>(e[0], e[1]), (stock{5, "dry"}));
    EXPECT_EQ(*world.link_data<stock>(e[0], e[2]), stock{});
    world.link(e[0], e[2], *world.link_data<stock>(e[0], e[1]));
    EXPECT_EQ(world.link_data<stock>(e[0], e[2])->note, "dry");
    EXPECT_TRUE(world.unlink<stock>(e[0], e[1]));
    EXPECT_EQ(world.link_data<stock>(e[0], e[1]), nullptr);
    EXPECT_TRUE(world.unlink<stock>(e[0]));
    EXPECT_FALSE(world.unlink<stock>(e[0]));
    EXPECT_TRUE(world.sources<stock>(e[2]).empty());
}

TEST(many_targets, a_source_can_die_with_any_of_its_targets) {
    takt::world world;
    const entity_list e = spawn_some(world, 4);
    world.link<holds_up>(e[2], e[0]);
    world.link<holds_up>(e[2], e[1]);
    world.link<holds_up>(e[3], e[2]);
    world.link<holds_up>(e[1], e[3]);
    world.destroy(e[1]);
    EXPECT_EQ(world.size(), 1U);
    EXPECT_TRUE(world.sources<holds_up>(e[0]).empty());
}

TEST(many_targets, a_loop_visits_what_is_linked_when_it_gets_there) {
    takt::rng random(3);
    for (int round = 0; round != 30; ++round) {
        takt::world world;
        const entity hub = world.spawn();
        const entity_list e = spawn_some(world, 24);
        std::set<entity> linked;
        const auto flip = [&] {
            const entity other = e[random.below(24)];
            if (linked.insert(other).second)
                world.link(hub, other, stock{1, std::string(40, 'x')});
            else
                world.unlink<stock>(hub, other), linked.erase(other);
        };
        for (int i = 0; i != 15; ++i) flip();
        const entity last = *linked.rbegin();
        entity before;
        for (const entity target : world.targets<stock>(hub)) {
            ASSERT_TRUE(target <= last && target == *linked.upper_bound(std::exchange(before, target)));
            for (std::uint32_t n = random.below(4); n != 0; --n) flip();
        }
        EXPECT_EQ(linked.upper_bound(before), linked.upper_bound(last));
        EXPECT_EQ(listed(world.targets<stock>(hub)), entity_list(linked.begin(), linked.end()));
    }
}

TEST(many_targets, a_loop_ends_with_its_owner) {
    takt::world world;
    const entity_list e = spawn_some(world, 3);
    for (const entity each : e) world.link<sees>(each, e[1]);
    entity_list visited;
    for (const entity each : world.sources<sees>(e[1])) visited.push_back(each), world.destroy(each);
    EXPECT_EQ(visited, (entity_list{e[0], e[1]}));
}

TEST(many_targets, a_copy_has_the_links_from_its_entities_and_not_those_to_them) {
    takt::world world;
    const entity_list e = spawn_some(world, 3);
    const entity outside = e[0], root = e[1], child = e[2];
    world.link<takt::child_of>(child, root);
    world.link(root, child, stock{1, "inside", root});
    world.link(root, outside, stock{2, "outside", outside});
    world.link<sees>(outside, root);
    const entity copy = world.clone(root);
    const entity copied_child = *world.sources<takt::child_of>(copy).begin();
    EXPECT_EQ(*world.link_data<stock>(copy, copied_child), (stock{1, "inside", copy}));
    EXPECT_EQ(*world.link_data<stock>(copy, outside), (stock{2, "outside", outside}));
    EXPECT_TRUE(world.sources<sees>(copy).empty());
    takt::detail::validate(world);

    const takt::prefab plan(world, root);
    world.destroy(outside);
    EXPECT_EQ(world.targets<stock>(world.spawn(plan)).size(), 1U);
    takt::world other; // where the copies have handles that the prefab uses for others
    other.spawn(plan);
    takt::detail::validate(other);
}

TEST(many_targets, a_failed_link_or_copy_leaves_no_trace) {
    for (int allowed = 0;; ++allowed) {
        support::limited_memory memory;
        takt::world world({.memory = &memory});
        const entity_list e = spawn_some(world, 2);
        memory.fail_after = allowed;
        try {
            world.link<sees>(e[0], e[1]);
            EXPECT_GT(allowed, 3);
            break;
        } catch (const std::bad_alloc&) {
            EXPECT_TRUE(world.targets<sees>(e[0]).empty() && world.sources<sees>(e[1]).empty());
            takt::detail::validate(world);
        }
    }
    takt::world world;
    const entity_list e = spawn_some(world, 3);
    for (const entity each : e) world.link<fragile>(e[0], each);
    EXPECT_EQ(reinterpret_cast<std::uintptr_t>(world.link_data<fragile>(e[0], e[1])) % 64, 0U);
    const takt::prefab plan(world, e[0]);
    for (int allowed = 0; allowed != 3; ++allowed) {
        fragile::copies_left = allowed;
        EXPECT_THROW(world.spawn(plan), std::runtime_error);
        EXPECT_EQ(world.size(), 3U);
        EXPECT_EQ(listed(world.sources<fragile>(e[1])), entity_list{e[0]});
        takt::detail::validate(world);
    }
}

TEST(many_targets, links_that_come_and_go_allocate_nothing_once_warm) {
    takt::world world;
    const entity_list e = spawn_some(world, 70);
    const auto churn = [&] {
        const entity visitor = world.spawn();
        for (const entity each : e) world.link<sees>(each, visitor), world.link(visitor, each, stock{1});
        for (const entity each : e) world.unlink<sees>(each, visitor);
        world.destroy(visitor);
    };
    churn(), churn();
    support::counting_this_thread = true;
    for (int i = 0; i != 5; ++i) churn();
    support::counting_this_thread = false;
    EXPECT_EQ(support::allocations.load(), 0);
    world.shrink_to_fit();
    churn();
    takt::detail::validate(world);
}

TEST(many_targets, commands_take_pending_entities_and_skip_what_is_gone) {
    takt::world world;
    const entity_list e = spawn_some(world, 2);
    world.defer([&](takt::commands commands) {
        const takt::pending shop = commands.spawn(takt::name{"shop"});
        commands.link(shop, e[0], stock{5});
        commands.link<stock>(shop, e[1]);
        commands.edit_link<stock>(shop, e[0], [](stock& held) { held.count -= 2; });
        commands.unlink<stock>(shop, e[1]);
        commands.edit_link<stock>(shop, e[1], [](stock&) { ADD_FAILURE(); });
    });
    const entity shop = world.find("shop");
    EXPECT_EQ(listed(world.targets<stock>(shop)), entity_list{e[0]});
    EXPECT_EQ(world.link_data<stock>(shop, e[0])->count, 3);
    EXPECT_TRUE(support::violates("cannot change the world", [&] {
        world.defer([&](takt::commands commands) {
            commands.edit_link<stock>(shop, e[0], [&](stock&) { world.destroy(shop); });
        });
    }));
    EXPECT_TRUE(support::violates(
        "inside par_each", [&] { world.query<>().par_each([&](entity each) { world.link<sees>(each, each); }); }));
}

TEST(many_targets, change_detection_sees_links_and_their_data) {
    takt::app app({.threads = 1});
    takt::world& world = app.world();
    const entity_list e = spawn_some(world, 3);
    using seen = std::pair<std::size_t, std::size_t>;
    seen last;
    app.on_tick("watch", [&](takt::query<takt::changed<takt::linked<stock>>> changed,
                             takt::removed<takt::linked<stock>> bare) { last = {changed.count(), bare.size()}; });
    const auto tick = [&] { return app.step(), last; };
    world.link(e[0], e[1], stock{1});
    world.link(e[0], e[2], stock{1});
    EXPECT_EQ(tick(), seen(1, 0));
    world.link(e[0], e[1], stock{1});
    EXPECT_EQ(tick(), seen(0, 0));
    world.link(e[0], e[1], stock{2});
    EXPECT_EQ(tick(), seen(1, 0));
    world.destroy(e[1]);
    EXPECT_EQ(tick(), seen(1, 0));
    world.destroy(e[2]);
    EXPECT_EQ(tick(), seen(0, 1));
}

} // namespace many_targets_test
