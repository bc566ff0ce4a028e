#include <takt/math/functions.hpp>

#include <gtest/gtest.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <limits>
#include <numbers>
#include <random>
#include <vector>

namespace functions_test {

namespace math = takt::math;

constexpr double bound = 0.501;
constexpr float infinity = std::numeric_limits<float>::infinity();
constexpr std::uint32_t the_nan = 0x7fc00000;

/// How many last places `got` is from `truth`. Infinite for a wrong sign, infinity or NaN.
double ulps(float got, double truth) {
    constexpr double wrong = std::numeric_limits<double>::infinity();
    if (std::isnan(truth)) return std::bit_cast<std::uint32_t>(got) == the_nan ? 0 : wrong;
    if (std::isnan(got) || std::signbit(got) != std::signbit(truth)) return wrong;
    const double size = std::min(std::fabs(truth), 0x1p128);
    const int exponent = std::clamp(std::ilogb(std::max(size, 0x1p-126)), -126, 127);
    return std::ldexp(std::fabs(std::min<double>(std::fabs(got), 0x1p128) - size), 23 - exponent);
}

std::vector<float> edge_cases() {
    std::vector<float> all;
    for (const float x : {0.F,
                          0x1p-149F,
                          0x1p-127F,
                          0x1p-126F,
                          0.5F,
                          1 - 0x1p-24F,
                          1.F,
                          1 + 0x1p-23F,
                          2.F,
                          2.5F,
                          3.F,
                          88.72283F,
                          88.72284F,
                          103.97F,
                          104.F,
                          0x1p20F,
                          0x1p24F - 1,
                          0x1p24F,
                          0x1.fffffep127F,
                          0x1.f37c8ap95F, // the float nearest to a multiple of pi/2
                          infinity,
                          std::numeric_limits<float>::quiet_NaN()}) {
        all.push_back(x);
        all.push_back(-x);
    }
    return all;
}

/// Takes every 40,009th float, or with TAKT_MATH_STRIDE=1 all of them, and some where the function is most used.
void expect_within_bound(float (*function)(float), double (*truth)(double), float range) {
    const char* chosen = std::getenv("TAKT_MATH_STRIDE"); // NOLINT(concurrency-mt-unsafe): no other thread exists
    const std::uint64_t stride = chosen != nullptr ? std::max(std::strtoull(chosen, nullptr, 10), 1ULL) : 40009;
    double worst = 0;
    float worst_at = 0;
    const auto probe = [&](float x) {
        const double error = ulps(function(x), truth(x));
        if (error > worst) worst_at = x;
        worst = std::max(worst, error);
    };
    for (std::uint64_t bits = 0; bits <= 0xffffffff; bits += stride)
        probe(std::bit_cast<float>(static_cast<std::uint32_t>(bits)));
    for (int i = -10000; i <= 10000; ++i) probe(range * static_cast<float>(i) / 10000);
    for (int i = 1; i < 700000; i += 97) probe(static_cast<float>(i * std::numbers::pi / 2));
    for (const float x : edge_cases()) probe(x);
    EXPECT_LE(worst, bound) << "at " << std::hexfloat << worst_at;
}

// MinGW's double functions reduce large angles with the x87's short pi, so they are no reference there.
#if !defined(__MINGW32__)
TEST(functions, sin_is_within_its_bound) {
    expect_within_bound(math::sin, [](double x) { return std::sin(x); }, 7);
}
TEST(functions, cos_is_within_its_bound) {
    expect_within_bound(math::cos, [](double x) { return std::cos(x); }, 7);
}
TEST(functions, tan_is_within_its_bound) {
    expect_within_bound(math::tan, [](double x) { return std::tan(x); }, 7);
}
#endif
TEST(functions, asin_is_within_its_bound) {
    expect_within_bound(math::asin, [](double x) { return std::asin(x); }, 1);
}
TEST(functions, acos_is_within_its_bound) {
    expect_within_bound(math::acos, [](double x) { return std::acos(x); }, 1);
}
TEST(functions, exp_is_within_its_bound) {
    expect_within_bound(math::exp, [](double x) { return std::exp(x); }, 105);
}
TEST(functions, log_is_within_its_bound) {
    expect_within_bound(math::log, [](double x) { return std::log(x); }, 3);
}

TEST(functions, atan2_and_pow_follow_the_c_standard_at_the_edges) {
    for (const float a : edge_cases()) {
        for (const float b : edge_cases()) {
            EXPECT_LE(ulps(math::atan2(a, b), std::atan2(double{a}, double{b})), bound) << a << ", " << b;
            EXPECT_LE(ulps(math::pow(a, b), std::pow(double{a}, double{b})), bound) << a << ", " << b;
        }
    }
}

TEST(functions, atan2_is_within_its_bound) {
    std::mt19937 random{1};
    std::uniform_real_distribution<float> ordinary{-10, 10};
    const auto any = [&] { return std::bit_cast<float>(static_cast<std::uint32_t>(random())); };
    for (int i = 0; i < 100000; ++i) {
        const float y = i % 2 == 0 ? any() : ordinary(random);
        const float x = i % 2 == 0 ? any() : ordinary(random);
        ASSERT_LE(ulps(math::atan2(y, x), std::atan2(double{y}, double{x})), bound) << y << ", " << x;
    }
}

TEST(functions, pow_is_within_its_bound_from_underflow_to_overflow) {
    std::mt19937 random{2};
    std::uniform_real_distribution<float> near_one{0.5F, 2};
    std::uniform_real_distribution<double> log_of_result{-105, 90};
    for (int i = 0; i < 100000; ++i) {
        float x = i % 2 == 0 ? std::bit_cast<float>(static_cast<std::uint32_t>(random() >> 1U)) : near_one(random);
        auto y = static_cast<float>(log_of_result(random) / std::log(double{x}));
        if (i % 5 == 0) {
            x = -x;
            y = std::round(y);
        }
        ASSERT_LE(ulps(math::pow(x, y), std::pow(double{x}, double{y})), bound) << x << ", " << y;
    }
}

TEST(functions, results_that_a_float_can_hold_are_exact) {
    EXPECT_EQ(math::pow(2, 10), 1024);
    EXPECT_EQ(math::pow(-3, 3), -27);
    EXPECT_EQ(math::pow(81, 0.25F), 3);
    EXPECT_EQ(math::exp(0), 1);
    EXPECT_EQ(math::log(1), 0);
    EXPECT_EQ(math::cos(0), 1);
    EXPECT_EQ(math::acos(-1), math::pi);
}

} // namespace functions_test
