#pragma once

#include <takt/base/describe.hpp>

#include <cstdint>
#include <source_location>
#include <type_traits>

namespace takt {

/// The usual easings. `in` starts slowly, `out` ends slowly, `in_out` does both. `back` and `elastic` leave [0, 1].
// clang-format off
enum class ease : std::uint8_t {
    linear,
    in_quad, out_quad, in_out_quad,
    in_cubic, out_cubic, in_out_cubic,
    in_quart, out_quart, in_out_quart,
    in_quint, out_quint, in_out_quint,
    in_sine, out_sine, in_out_sine,
    in_expo, out_expo, in_out_expo,
    in_circ, out_circ, in_out_circ,
    in_back, out_back, in_out_back,
    in_elastic, out_elastic, in_out_elastic,
    in_bounce, out_bounce, in_out_bounce,
};
// clang-format on
TAKT_DESCRIBE_ENUM(ease, linear, in_quad, out_quad, in_out_quad, in_cubic, out_cubic, in_out_cubic, in_quart, out_quart,
                   in_out_quart, in_quint, out_quint, in_out_quint, in_sine, out_sine, in_out_sine, in_expo, out_expo,
                   in_out_expo, in_circ, out_circ, in_out_circ, in_back, out_back, in_out_back, in_elastic, out_elastic,
                   in_out_elastic, in_bounce, out_bounce, in_out_bounce);

/// At which ends `curve::steps` jumps, as CSS's `jump-end`, `jump-start`, `jump-none` and `jump-both`.
enum class jump : std::uint8_t { end, start, none, both };
TAKT_DESCRIBE_ENUM(jump, end, start, none, both);

/// What can stand for a curve: anything that maps progress in [0, 1] to a weight. Write your own as a function, or,
/// if it is to live in a component, as a described struct with a const `operator()`.
template <class F>
concept curve_like = std::is_invocable_r_v<float, const F&, float>;

/// An easing, a CSS `cubic-bezier` or CSS `steps`, as plain, described data. It gives the same bits everywhere.
///
///     takt::curve drop = takt::ease::out_bounce;
///     float weight = drop(0.5f);
class curve {
public:
    /// Linear.
    constexpr curve() noexcept = default;
    constexpr curve(ease easing) noexcept : ease_(easing) {}

    /// The curve from (0, 0) to (1, 1) with these control points. `x1` and `x2` must lie in [0, 1].
    [[nodiscard]] static curve cubic_bezier(float x1, float y1, float x2, float y2,
                                            std::source_location where = std::source_location::current());

    /// A staircase of `count` level stretches: from 1 (2 with `jump::none`) to 2^24.
    [[nodiscard]] static curve steps(int count, jump ends = jump::end,
                                     std::source_location where = std::source_location::current());

    /// The weight at `progress`, which is clamped to [0, 1]; NaN counts as 0. It is exactly 1 at 1, and exactly 0 at 0
    /// except for steps that jump at the start.
    [[nodiscard]] float operator()(float progress) const noexcept;

    friend constexpr bool operator==(const curve&, const curve&) noexcept = default;

private:
    enum class form : std::uint8_t { easing, cubic_bezier, steps };

    form form_ = form::easing;
    ease ease_ = ease::linear;
    jump jump_ = jump::end;
    float parameters_[4] = {}; // the control points, or the number of steps

    friend TAKT_DESCRIBE_AS(curve, "takt::curve", form_, ease_, jump_, parameters_);
};

} // namespace takt
