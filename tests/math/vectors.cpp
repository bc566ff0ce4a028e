// Also built with flags that would change inline arithmetic. So this file does none on floats that could round.
#include "math/function_list.hpp"

#include <takt/math/batch.hpp>
#include <takt/math/functions.hpp>
#include <takt/math/random.hpp>

#include <support/violation.hpp>

#include <array>
#include <bit>
#include <cerrno>
#include <cstdint>
#include <vector>

namespace vectors_test {

namespace math = takt::math;
using math::detail::function;
using floats = std::vector<float>;

// Odd, so that every loop has a tail.
constexpr std::size_t count = 12'007;

// In turns of eight: any bits, ordinary sizes, ordinary and positive, and edges among ordinary ones.
floats arguments(std::uint64_t seed) {
    constexpr std::uint32_t edges[] = {0,          1,          0x007fffff, 0x00800000, 0x3f800000, 0x42b17218,
                                       0x42c80000, 0x43000000, 0x497fffff, 0x49800000, 0x7f800000, 0x7fa00000};
    takt::rng random(seed);
    floats made(count);
    for (std::size_t i = 0; i != count; ++i) {
        const auto any = static_cast<std::uint32_t>(random.next());
        const std::size_t turn = i / 8 % 4;
        std::uint32_t bits = 0x3b000000U + any % 0x06000000U;
        if (turn == 3 && random.below(4) == 0) bits = edges[random.below(std::size(edges))];
        made[i] = std::bit_cast<float>(turn == 0 ? any : turn == 2 ? bits : bits | (any & 0x80000000U));
    }
    return made;
}

std::uint64_t digest(const floats& values) {
    std::uint64_t sum = 0xcbf29ce484222325U;
    for (const float x : values) sum = (sum ^ std::bit_cast<std::uint32_t>(x)) * 0x100000001b3U;
    return sum;
}

// A loop that the compiler may vectorise.
template <auto Function>
void in_a_loop(const float* __restrict x, const float* __restrict y, float* __restrict results) {
    for (std::size_t i = 0; i != count; ++i) {
        if constexpr (requires { Function(*x); })
            results[i] = Function(x[i]);
        else
            results[i] = Function(x[i], y[i]);
    }
}

template <auto Function, auto Batch>
void expect_bits(function which, std::uint64_t released) {
    const floats x = arguments(1);
    const floats y = arguments(2);
    const auto expect = [&](const char* form, auto run) {
        floats results(count);
        run(results);
        EXPECT_EQ(digest(results), released) << form << " of function " << static_cast<int>(which);
    };
    expect("a loop", [&](floats& out) { in_a_loop<Function>(x.data(), y.data(), out.data()); });
    expect("the portable vectors",
           [&](floats& out) { math::detail::portable_loop_of(which)(x.data(), y.data(), out.data(), count); });
    expect("a batch in place", [&](floats& out) {
        out = x;
        if constexpr (requires { Function(0.F); })
            Batch(out, out, {});
        else
            Batch(out, y, out, {});
    });
}

TEST(vectors, every_form_gives_the_bits_of_release_1) {
    errno = 0;
    expect_bits<math::sin, math::batch::sin>(function::sin, 7694225669475385713U);
    expect_bits<math::cos, math::batch::cos>(function::cos, 1373546917827662572U);
    expect_bits<math::tan, math::batch::tan>(function::tan, 12310517091249316256U);
    expect_bits<math::asin, math::batch::asin>(function::asin, 18091101376862965828U);
    expect_bits<math::acos, math::batch::acos>(function::acos, 3779596688761560226U);
    expect_bits<math::exp, math::batch::exp>(function::exp, 10954676482721942398U);
    expect_bits<math::log, math::batch::log>(function::log, 2457929098113925033U);
    expect_bits<math::atan2, math::batch::atan2>(function::atan2, 1872808448371982469U);
    expect_bits<math::pow, math::batch::pow>(function::pow, 15922902260000328555U);
    EXPECT_EQ(errno, 0);
}

TEST(vectors, sqrt_is_correctly_rounded_and_leaves_errno_alone) {
    floats x = arguments(3);
    for (float& each : x) each = std::bit_cast<float>(0x00800000U + std::bit_cast<std::uint32_t>(each) % 0x7f000000U);
    floats roots(count);
    in_a_loop<math::sqrt<>>(x.data(), nullptr, roots.data());
    EXPECT_EQ(digest(roots), 306948966461598356U);

    const volatile float negative = -4;
    errno = 0;
    const volatile float zero = 0;
    const volatile float processors_nan = zero / zero;
    for (const float root : {math::sqrt(negative), takt_detail_sqrt(negative)})
        EXPECT_EQ(std::bit_cast<std::uint32_t>(root), std::bit_cast<std::uint32_t>(float{processors_nan}));
    EXPECT_EQ(errno, 0);
}

TEST(vectors, a_batch_refuses_spans_that_differ_in_size_or_overlap_in_part) {
    std::array<float, 8> values{};
    const std::span<float> all(values);
    EXPECT_TRUE(support::violates("one size", [&] { math::batch::sin(all.first(3), all.last(4)); }));
    EXPECT_TRUE(support::violates("one size", [&] { math::batch::pow(all.first(4), all.first(3), all.last(4)); }));
    EXPECT_TRUE(support::violates("overlap", [&] { math::batch::cos(all.first(5), all.last(5)); }));
    EXPECT_TRUE(support::violates("overlap", [&] { math::batch::cos(all.last(5), all.first(5)); }));
    math::batch::cos({}, {});
    math::batch::cos(all.first(4), all.last(4));
    EXPECT_EQ(values, (std::array<float, 8>{0, 0, 0, 0, 1, 1, 1, 1}));
}

} // namespace vectors_test
