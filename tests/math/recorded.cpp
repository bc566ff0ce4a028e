// Also built into a second program with -ffast-math, which must find the same bits. So this file does no arithmetic on
// floats that could round.
#include <takt/math/curve.hpp>
#include <takt/math/functions.hpp>

#include <gtest/gtest.h>

#include <bit>
#include <cstdint>
#include <initializer_list>

namespace recorded_test {

struct digest {
    void add(float x) { value = (value ^ std::bit_cast<std::uint32_t>(x)) * 0x100000001b3U; }
    std::uint64_t value = 0xcbf29ce484222325U;
};

float from_bits(std::uint32_t bits) { return std::bit_cast<float>(bits); }

TEST(recorded, functions_give_the_same_bits_everywhere) {
    namespace math = takt::math;
    digest all;
    for (std::uint32_t i = 0; i < 20000; ++i) {
        const float any = from_bits(i * 0x9e3779b9U);
        const float ordinary = from_bits(0x3c000000U + i * 6007U);
        for (const float x : {any, ordinary}) {
            for (const auto function : {math::sin, math::cos, math::tan, math::asin, math::acos, math::exp, math::log})
                all.add(function(x));
            all.add(math::atan2(x, from_bits(i * 0x85ebca6bU)));
            all.add(math::pow(x, from_bits(0x3e000000U + i * 2503U)));
        }
    }
    EXPECT_EQ(all.value, 5431513802390581240U);
}

TEST(recorded, curves_give_the_same_bits_everywhere) {
    digest all;
    const auto add = [&](const takt::curve& curve) {
        for (std::uint32_t bits = 0; bits < 0x3c000000U; bits += 0x3fffffU) all.add(curve(from_bits(bits)));
        for (std::uint32_t bits = 0x3c000000U; bits < 0x3f810000U; bits += 50021) all.add(curve(from_bits(bits)));
    };
    for (int i = 0; i <= static_cast<int>(takt::ease::in_out_bounce); ++i) add(static_cast<takt::ease>(i));
    add(takt::curve::cubic_bezier(0.25F, 0.1F, 0.25F, 1));
    add(takt::curve::cubic_bezier(1, -1, 0, 2));
    add(takt::curve::steps(7, takt::jump::both));
    EXPECT_EQ(all.value, 7237240421747854259U);
}

} // namespace recorded_test
