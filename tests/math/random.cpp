#include <takt/math/random.hpp>

#include <support/violation.hpp>

#include <array>
#include <bit>
#include <limits>

namespace random_test {

TEST(rng, is_the_splitmix64_sequence) {
    takt::rng random(0);
    EXPECT_EQ(random.next(), 0xE220'A839'7B1D'CDAFU);
    EXPECT_EQ(random.next(), 0x6E78'9E6A'A1B9'65F4U);
}

TEST(rng, ranges_are_covered_evenly_and_never_left) {
    takt::rng random(1);
    std::array<int, 7> counts{};
    int heads = 0;
    for (int i = 0; i != 70'000; ++i) {
        ++counts.at(static_cast<std::size_t>(std::int64_t{random.between(-3, 3)} + 3));
        const float unit = random.unit();
        ASSERT_TRUE(unit >= 0 && unit < 1);
        heads += random.chance(0.25F) ? 1 : 0;
    }
    for (const int count : counts) EXPECT_NEAR(count, 10'000, 400);
    EXPECT_NEAR(heads, 17'500, 500);
    using limits = std::numeric_limits<std::int32_t>;
    EXPECT_NE(random.between(limits::min(), limits::max()), random.between(limits::min(), limits::max()));
    EXPECT_TRUE(support::violates("at least 1", [&] { random.below(0); }));
    EXPECT_TRUE(support::violates("low <= high", [&] { random.between(2, 1); }));
}

TEST(rng, neighbouring_keys_give_unrelated_numbers) {
    const takt::rng base(7);
    int differing_bits = 0;
    for (std::uint64_t key = 0; key != 1'000; ++key)
        differing_bits += std::popcount(base.fork(key).next() ^ base.fork(key + 1).next());
    EXPECT_NEAR(differing_bits, 32'000, 600);
    EXPECT_NE(base.fork(1).fork(2), base.fork(2).fork(1));
}

} // namespace random_test
