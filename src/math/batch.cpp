#define TAKT_DETAIL_DEFINES_MATH

#include "lanes.hpp"

#include <takt/base/detail/processor.hpp>
#include <takt/base/precondition.hpp>
#include <takt/math/batch.hpp>

#include <functional>

namespace takt::math {

detail::array_loop detail::portable_loop_of(function which) noexcept {
    return lanes<2>::loops[static_cast<std::size_t>(which)];
}

detail::array_loop detail::loop_of(function which) noexcept {
#if TAKT_MATH_HAS_AVX2
    if (takt::detail::has_avx2()) return avx2_loop_of(which);
#endif
    return portable_loop_of(which);
}

namespace batch {
namespace {

using detail::function;
using floats = std::span<const float>;

void run(function which, floats first, floats second, std::span<float> results, std::source_location where) {
    for (const floats arguments : {first, second}) {
        takt::detail::require(arguments.size() == results.size(),
                              "the spans of a function in takt::math::batch must have one size", where);
        const std::less_equal<const float*> before;
        takt::detail::require(arguments.data() == results.data() ||
                                  before(arguments.data() + arguments.size(), results.data()) ||
                                  before(results.data() + results.size(), arguments.data()),
                              "the results of a function in takt::math::batch may replace an argument, but not "
                              "overlap a part of it",
                              where);
    }
    detail::loop_of(which)(first.data(), second.data(), results.data(), results.size());
}

} // namespace

void sin(floats radians, std::span<float> results, std::source_location where) {
    run(function::sin, radians, radians, results, where);
}
void cos(floats radians, std::span<float> results, std::source_location where) {
    run(function::cos, radians, radians, results, where);
}
void tan(floats radians, std::span<float> results, std::source_location where) {
    run(function::tan, radians, radians, results, where);
}
void asin(floats x, std::span<float> results, std::source_location where) { run(function::asin, x, x, results, where); }
void acos(floats x, std::span<float> results, std::source_location where) { run(function::acos, x, x, results, where); }
void atan2(floats y, floats x, std::span<float> results, std::source_location where) {
    run(function::atan2, y, x, results, where);
}
void exp(floats x, std::span<float> results, std::source_location where) { run(function::exp, x, x, results, where); }
void log(floats x, std::span<float> results, std::source_location where) { run(function::log, x, x, results, where); }
void pow(floats bases, floats exponents, std::span<float> results, std::source_location where) {
    run(function::pow, bases, exponents, results, where);
}

} // namespace batch
} // namespace takt::math
