#include <takt/base/detail/read_number.hpp>
#include <takt/math/random.hpp>

#include <gtest/gtest.h>

#include <cmath>

namespace read_number_tests {

using takt::detail::read_number;
using takt::detail::read_only_number;

TEST(ReadNumber, StopsWhereTheNumberEnds) {
    for (const auto& [text, length, value] :
         std::initializer_list<std::tuple<std::string_view, int, double>>{{"1.25e3 m", 6, 1250},
                                                                          {"2em", 1, 2},
                                                                          {"-.5e+", 3, -0.5},
                                                                          {"7.,", 2, 7},
                                                                          {"0x10", 1, 0},
                                                                          {"1e+-2", 1, 1}}) {
        double number = 0;
        const auto [end, problem] = read_number(text, number);
        EXPECT_EQ(problem, std::errc{}) << text;
        EXPECT_EQ(end - text.data(), length) << text;
        EXPECT_EQ(number, value) << text;
    }
}

TEST(ReadNumber, ANumberOutOfRangeIsNotKeptByTheStrictForm) {
    float number = 3;
    for (const char* text : {"1e39", "1e-46", "1e99999999999999999999", "+1", ".", "", "1 "})
        EXPECT_FALSE(read_only_number(text, number)) << text;
    EXPECT_EQ(number, 3);
    EXPECT_TRUE(read_only_number("0e99999999999999999999", number));
    EXPECT_EQ(number, 0);
}

#ifdef __cpp_lib_to_chars
template <class Float>
void expect_as_from_chars(const std::string& text) {
    Float mine = 0;
    Float theirs = 0;
    const std::from_chars_result read = read_number(text, mine);
    ASSERT_EQ(read, std::from_chars(text.data(), text.data() + text.size(), theirs)) << text;
    if (read.ec != std::errc{}) return;
    EXPECT_TRUE(std::isnan(mine) ? std::isnan(theirs) : mine == theirs && std::signbit(mine) == std::signbit(theirs))
        << text;
}

TEST(ReadNumber, AgreesWithTheStandardLibrary) {
    const std::vector<std::string> pieces{"-", "+", ".", "e",   "E-",  "0",     "1",   "38", "45",
                                          "9", "(", ")", "308", "inF", "inity", "NaN", "x",  "16777217"};
    takt::rng dice{7};
    for (int round = 0; round < 20'000; ++round) {
        std::string text;
        for (int count = dice.between(1, 6); count != 0; --count)
            text += pieces[dice.below(static_cast<std::uint32_t>(pieces.size()))];
        expect_as_from_chars<float>(text);
        expect_as_from_chars<double>(text);
    }
}
#endif

} // namespace read_number_tests
