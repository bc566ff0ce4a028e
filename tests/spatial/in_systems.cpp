#include "crowd.hpp"

#include <support/allocation_counter.hpp>

#include <gtest/gtest.h>

namespace in_systems {
namespace {

template <class Work>
int allocations_of(const Work& work) {
    support::allocations = 0;
    support::counting_all_threads = true;
    work();
    support::counting_all_threads = false;
    return support::allocations;
}

TEST(spatial_scratch, allocates_nothing_once_warm_also_after_a_restore) {
    takt::app app({.threads = 2});
    for (int i = 0; i != 5000; ++i) app.world().spawn(crowd::walker{static_cast<float>(i), 0}, crowd::urge{});
    std::size_t before_rebuild = 0, found = 0;
    app.on_tick("look", [&](takt::scratch<const crowd::map> index) { before_rebuild = index->size(); });
    app.on_tick("chart", crowd::chart);
    app.on_tick("search", [&](takt::scratch<const crowd::map> index) {
        takt::spatial_hit room[5];
        found = index->k_nearest({9, 9}, room).size();
        index->each_within({0, 0}, 999, [&](takt::entity) { ++found; });
    });
    app.step(2);
    EXPECT_EQ(before_rebuild, 5000U);
    const takt::snapshot start = app.snapshot();
    const auto rewind_and_step = [&] {
        app.restore(start);
        app.step();
    };
    rewind_and_step();
    EXPECT_EQ(allocations_of(rewind_and_step), 0);
    EXPECT_EQ(before_rebuild, 0U);
    EXPECT_EQ(found, 1005U);
}

TEST(spatial_scratch, follows_a_query_with_an_optional_term) {
    struct width {
        float half;
    };
    takt::world world;
    const takt::entity dot = world.spawn(crowd::walker{0, 0}), disc = world.spawn(crowd::walker{9, 0}, width{6});
    takt::spatial_index<2> index;
    index.rebuild(world.query<crowd::walker, takt::optional<const width>>(), [](const auto& at, const width* size) {
        return takt::spatial_sphere<2>{{at.x, at.y}, size != nullptr ? size->half : 0};
    });
    EXPECT_EQ(index.nearest({1, 0}), dot);
    EXPECT_EQ(index.nearest({2, 0}), disc);
}

} // namespace
} // namespace in_systems
