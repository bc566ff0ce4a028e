#include "inspect/world/entity_rows.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>

namespace inspect_tests::rows {

using takt::child_of;
using takt::entity;
using takt::detail::inspector::entity_rows;

TEST(entity_rows, are_a_walk_of_the_open_branches) {
    std::mt19937 random{3};
    takt::world world;
    entity_rows rows;
    std::vector<entity> all(300);
    for (int round = 0; round != 20; ++round) {
        for (entity& e : all) {
            if (!world.alive(e)) e = world.spawn();
            const entity other = all[random() % all.size()];
            if (random() % 4 == 0) world.link<child_of>(e, other);
            if (random() % 3 == 0) world.unlink<child_of>(other);
            if (random() % 2 == 0) rows.set_open(e, random() % 3 != 0);
            if (random() % 100 == 0) world.destroy(other);
        }
        rows.update(world);
        std::size_t position = 0;
        const auto walk = [&](const auto& self, entity e, std::uint32_t depth) -> void {
            ASSERT_LT(position, rows.size());
            EXPECT_EQ(rows.find(e), position);
            EXPECT_EQ(rows.at(world, position).depth, depth);
            EXPECT_EQ(rows.at(world, position++).who, e);
            if (rows.is_open(e))
                for (const entity child : world.sources<child_of>(e)) self(self, child, depth + 1);
        };
        std::ranges::sort(all);
        for (const entity e : all)
            if (world.alive(e) && !world.target<child_of>(e)) walk(walk, e, 0);
        EXPECT_EQ(position, rows.size());
    }
}

TEST(entity_rows, search_many_names_over_several_frames_and_follow_changes) {
    takt::world world;
    std::vector<entity> all(40'000);
    world.spawn_many(all, takt::name{"drone"});
    world.add(all.back(), takt::name{"Queen"});
    entity_rows rows;
    rows.search(" queen  - ");
    rows.update(world);
    EXPECT_TRUE(rows.searching());
    rows.update(world);
    ASSERT_EQ(rows.size(), 1U);
    EXPECT_FALSE(rows.searching());
    EXPECT_EQ(rows.at(world, 0).who, all.back());
    world.destroy(all.back());
    world.add(all[5], takt::name{"new queen"});
    rows.update(world);
    ASSERT_EQ(rows.size(), 1U);
    EXPECT_EQ(rows.at(world, 0).who, all[5]);
    rows.search('#' + std::to_string(all[77].index()));
    rows.update(world);
    ASSERT_EQ(rows.size(), 1U);
    EXPECT_EQ(rows.at(world, 0).who, all[77]);
}

} // namespace inspect_tests::rows
