#include <support/shuffling_executor.hpp>
#include <support/violation.hpp>
#include <takt/jobs/parallel_sort.hpp>

#include <gtest/gtest.h>

#include <algorithm>
#include <memory>

namespace parallel_sort {
namespace {

struct item {
    std::uint64_t key;
    std::size_t arrival;
    friend bool operator==(const item&, const item&) = default;
};

TEST(parallel_stable_sort, gives_what_the_standard_stable_sort_gives) {
    support::shuffling_executor pool(3);
    takt::rng dice(8);
    std::vector<item> spare;
    for (const std::size_t count : {0U, 1U, 24U, 25U, 700U, 4096U, 9001U})
        for (const std::uint64_t mask : {0ULL, 7ULL, 0xF'FFFFULL, 0xFF00'0000'0100ULL, ~0ULL}) {
            const bool with_outlier = dice.chance(0.5F);
            std::vector<item> items(count);
            for (std::size_t i = 0; i != count; ++i)
                items[i] = {(std::uint64_t{dice.below(~0U)} * 0x9E37'79B9'7F4AU) & mask, i};
            if (with_outlier && count != 0) items[count / 2].key = ~0ULL;
            std::vector<item> expected = items;
            std::sort(expected.begin(), expected.end(),
                      [](item a, item b) { return a.key != b.key ? a.key < b.key : a.arrival < b.arrival; });
            takt::parallel_stable_sort(pool, items, spare, &item::key);
            EXPECT_TRUE(items == expected) << count << " items, mask " << mask;
        }
}

TEST(parallel_stable_sort, moves_items_that_cannot_be_copied) {
    struct owner {
        std::uint8_t key = 0;
        std::unique_ptr<int> value;
    };
    std::vector<owner> items, spare;
    for (int i = 0; i != 5000; ++i) items.push_back({static_cast<std::uint8_t>(i % 2), std::make_unique<int>(i)});
    takt::parallel_stable_sort(takt::thread_pool(2), items, spare, &owner::key);
    for (std::size_t i = 0; i != 5000; ++i) ASSERT_EQ(*items[i].value, static_cast<int>(i % 2500 * 2 + i / 2500));
}

TEST(parallel_stable_sort, refuses_one_vector_in_both_roles) {
    std::vector<item> items(3);
    takt::thread_pool pool(1);
    EXPECT_TRUE(support::violates("spare", [&] { takt::parallel_stable_sort(pool, items, items, &item::key); }));
}

} // namespace
} // namespace parallel_sort
