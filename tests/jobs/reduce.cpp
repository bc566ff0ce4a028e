#include "executors.hpp"

#include <array>
#include <bit>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>

namespace reduce_test {

using namespace jobs_support;

float term(std::size_t index) { return (index % 3 == 0 ? -1.0F : 1.0F) / static_cast<float>(index + 1); }

/// The documented order, written out.
float model(std::size_t count, std::size_t leaves, std::size_t first, std::size_t span) {
    if (span > 1) return model(count, leaves, first, span / 2) + model(count, leaves, first + (span / 2), span / 2);
    const auto begin = [&](std::size_t leaf) { return (leaf * (count / leaves)) + std::min(leaf, count % leaves); };
    float sum = 0;
    for (std::size_t index = begin(first); index != begin(first + 1); ++index) sum += term(index);
    return sum;
}

template <std::size_t Size>
float padded_sum(takt::executor& executor, std::size_t count) {
    using padded = std::array<float, Size>;
    const auto map = [](std::size_t begin, std::size_t end) {
        padded sum{};
        for (std::size_t index = begin; index != end; ++index) sum[0] += term(index);
        return sum;
    };
    return executor.parallel_reduce(count, padded{}, map,
                                    [](const padded& a, const padded& b) { return padded{a[0] + b[0]}; })[0];
}

TEST(parallel_reduce, a_float_sum_has_the_same_bits_on_every_executor_and_for_every_size_of_result) {
    on_every_executor([](takt::executor& executor) {
        for (const std::size_t count : {1U, 2U, 3U, 100U, 255U, 256U, 20'011U}) {
            const std::size_t leaves = std::bit_floor(std::min<std::size_t>(count, 256));
            const float expected = model(count, leaves, 0, leaves);
            EXPECT_EQ(executor.parallel_reduce(count, 0.0F, term, std::plus{}), expected);
            EXPECT_EQ(padded_sum<100>(executor, count), expected);
            EXPECT_EQ(padded_sum<1'000>(executor, count), expected);
        }
    });
}

TEST(parallel_reduce, nothing_gives_the_identity) {
    takt::thread_pool pool(2);
    EXPECT_EQ(pool.parallel_reduce(0, 1.0F, term, std::multiplies{}), 1.0F);
}

TEST(parallel_reduce, combine_need_not_commute) {
    const auto letter = [](std::size_t index) { return std::string(1, static_cast<char>('a' + (index % 26))); };
    std::string expected;
    for (std::size_t index = 0; index != 1'000; ++index) expected += letter(index);
    on_every_executor([&](takt::executor& executor) {
        EXPECT_EQ(executor.parallel_reduce(1'000, std::string(), letter, std::plus{}), expected);
    });
}

TEST(parallel_reduce, a_result_over_ranges_may_be_move_only) {
    using boxed = std::unique_ptr<std::size_t>;
    takt::thread_pool pool(2);
    const boxed sum = pool.parallel_reduce(
        1'000, boxed(), [](std::size_t begin, std::size_t end) { return std::make_unique<std::size_t>(end - begin); },
        [](boxed a, boxed b) { return std::make_unique<std::size_t>(*a + *b); });
    EXPECT_EQ(*sum, 1'000U);
}

TEST(parallel_reduce, an_exception_destroys_the_partial_results) {
    on_every_executor([](takt::executor& executor) {
        const auto token = std::make_shared<int>();
        const auto map = [&](std::size_t index) { return index < 700 ? token : throw static_cast<int>(index); };
        const auto keep_left = [](std::shared_ptr<int> left, const std::shared_ptr<int>&) { return left; };
        EXPECT_EQ(thrown_by([&] { return executor.parallel_reduce(1'000, token, map, keep_left); }), 700);
        EXPECT_EQ(token.use_count(), 1);
    });
}

} // namespace reduce_test
