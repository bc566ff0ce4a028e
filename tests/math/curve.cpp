#include <takt/math/curve.hpp>

#include <takt/base/type_of.hpp>

#include <support/violation.hpp>

#include <cmath>
#include <limits>
#include <numbers>
#include <string>
#include <vector>

namespace curve_test {

using takt::curve;
using takt::ease;
using takt::jump;

static_assert(std::is_trivially_copyable_v<curve> && takt::curve_like<curve> && !takt::curve_like<jump>);

TEST(curve, every_easing_has_exact_ends_and_clamps) {
    ASSERT_EQ(takt::type_of<ease>().enumerators.size(), 31U);
    for (const auto& [name, value] : takt::type_of<ease>().enumerators) {
        const curve easing = static_cast<ease>(value);
        for (const float before : {0.F, -1.F, std::numeric_limits<float>::quiet_NaN()})
            EXPECT_EQ(easing(before), 0) << name;
        for (const float after : {1.F, 2.F}) EXPECT_EQ(easing(after), 1) << name;
    }
}

TEST(curve, no_easing_has_a_gap) {
    for (const auto& [name, value] : takt::type_of<ease>().enumerators) {
        const curve easing = static_cast<ease>(value);
        const float widest = std::string(name).ends_with("circ") ? 0.04F : 0.011F; // a circle has a vertical tangent
        for (int i = 0; i < 2000; ++i)
            ASSERT_NEAR(easing(static_cast<float>(i) / 2000), easing(static_cast<float>(i + 1) / 2000), widest) << name;
    }
}

TEST(curve, easings_match_their_usual_formulas) {
    using std::numbers::pi;
    const struct {
        ease easing;
        double (*formula)(double);
    } cases[] = {
        {ease::in_quad, [](double t) { return t * t; }},
        {ease::out_cubic, [](double t) { return 1 + std::pow(t - 1, 3); }},
        {ease::in_out_quart, [](double t) { return t < 0.5 ? 8 * std::pow(t, 4) : 1 - 8 * std::pow(t - 1, 4); }},
        {ease::in_quint, [](double t) { return std::pow(t, 5); }},
        {ease::out_sine, [](double t) { return std::sin(t * pi / 2); }},
        {ease::in_out_sine, [](double t) { return (1 - std::cos(t * pi)) / 2; }},
        {ease::out_expo, [](double t) { return 1 - std::exp2(-10 * t); }},
        {ease::out_circ, [](double t) { return std::sqrt(t * (2 - t)); }},
        {ease::in_back, [](double t) { return 2.70158 * t * t * t - 1.70158 * t * t; }},
        {ease::out_elastic, [](double t) { return 1 + std::exp2(-10 * t) * std::sin((10 * t - 0.75) * 2 * pi / 3); }},
        {ease::in_out_elastic,
         [](double t) {
             const double wave = std::sin((20 * t - 11.125) * 2 * pi / 4.5) / 2;
             return t < 0.5 ? -std::exp2(20 * t - 10) * wave : 1 + std::exp2(10 - 20 * t) * wave;
         }},
    };
    for (const auto& [easing, formula] : cases)
        for (int i = 1; i < 128; ++i)
            ASSERT_NEAR(curve(easing)(static_cast<float>(i) / 128), formula(i / 128.), 1e-6) << int(easing);
    EXPECT_NEAR(curve(ease::in_out_back)(0.25F), -0.0996818, 1e-6);
    EXPECT_NEAR(curve(ease::out_bounce)(0.5F), 0.765625, 1e-6);
    EXPECT_NEAR(curve(ease::out_bounce)(2.625F / 2.75F), 0.984375, 1e-6);
}

TEST(curve, easing_a_batch_gives_the_same_bits_as_one_at_a_time) {
    for (const auto& [name, value] : takt::type_of<ease>().enumerators) {
        const auto easing = static_cast<ease>(value);
        for (const float whole : {63.F, 64.1F, 200.F, 1e9F}) {
            takt::detail::ease_batch batch{};
            for (std::size_t i = 0; i < std::size(batch.parts); ++i) {
                batch.parts[i] = static_cast<float>(i + 1);
                batch.wholes[i] = whole;
            }
            const bool at_an_end = batch.run(easing);
            for (std::size_t i = 0; i < std::size(batch.parts); ++i) {
                const float alone = curve(easing)(batch.parts[i] / whole);
                ASSERT_EQ(batch.weights[i], alone) << name;
                ASSERT_TRUE(at_an_end || (alone != 0 && alone != 1)) << name;
            }
        }
    }
}

TEST(curve, cubic_bezier_matches_a_slow_bisection) {
    const auto axis = [](double a, double b, double s) {
        return 3 * a * s * (1 - s) * (1 - s) + 3 * b * s * s * (1 - s) + s * s * s;
    };
    for (const float x1 : {0.F, 0.25F, 0.9F, 1.F}) {
        for (const float x2 : {0.F, 0.25F, 0.58F, 1.F}) {
            const curve bezier = curve::cubic_bezier(x1, -0.5F, x2, 1.75F);
            for (const float x : {1e-7F, 0.001F, 0.1F, 0.3F, 0.49999F, 0.50001F, 0.77F, 0.999F, 0.9999999F}) {
                double low = 0;
                double high = 1;
                for (int i = 0; i < 60; ++i) (axis(x1, x2, (low + high) / 2) < x ? low : high) = (low + high) / 2;
                EXPECT_NEAR(bezier(x), axis(-0.5, 1.75, low), 1e-6) << x1 << ' ' << x2 << ' ' << x;
            }
        }
    }
    EXPECT_EQ(curve::cubic_bezier(1, 0, 0, 1)(0.5F), 0.5F);
    EXPECT_NEAR(curve::cubic_bezier(0.25F, 0.1F, 0.25F, 1)(0.5F), 0.8024034, 1e-6);
}

TEST(curve, steps_jump_where_css_says) {
    const auto levels = [](jump ends) {
        const curve stairs = curve::steps(2, ends);
        return std::vector{stairs(0), stairs(0.49F), stairs(0.5F), stairs(0.99F), stairs(1)};
    };
    EXPECT_EQ(levels(jump::end), (std::vector<float>{0, 0, 0.5F, 0.5F, 1}));
    EXPECT_EQ(levels(jump::start), (std::vector<float>{0.5F, 0.5F, 1, 1, 1}));
    EXPECT_EQ(levels(jump::none), (std::vector<float>{0, 0, 1, 1, 1}));
    EXPECT_EQ(levels(jump::both), (std::vector<float>{1.F / 3, 1.F / 3, 2.F / 3, 2.F / 3, 1}));
}

TEST(curve, refuses_what_css_refuses) {
    EXPECT_TRUE(support::violates("[0, 1]", [] { (void)curve::cubic_bezier(-0.1F, 0, 1, 1); }));
    EXPECT_TRUE(support::violates("finite", [] { (void)curve::cubic_bezier(0, std::nanf(""), 1, 1); }));
    EXPECT_TRUE(support::violates("count from 1", [] { (void)curve::steps(0); }));
    EXPECT_TRUE(support::violates("jump::none", [] { (void)curve::steps(1, jump::none); }));
}

TEST(curve, is_fully_described) {
    EXPECT_EQ(takt::detail::undescribed_part(takt::type_of<curve>()), "");
    const curve a = curve::steps(3);
    const curve b = curve::steps(3, jump::start);
    EXPECT_FALSE(takt::detail::equal_values(takt::type_of<curve>(), &a, &b));
    EXPECT_NE(a, b);
}

} // namespace curve_test
