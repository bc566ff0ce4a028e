#pragma once

#include <takt/base/describe.hpp>

#include <cstddef>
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
/// if it is to live in a component, as a described struct with a const `operator()`. A bare `ease` counts too, and
/// takes one byte.
template <class F>
concept curve_like = std::is_invocable_r_v<float, const F&, float> || std::is_same_v<F, ease>;

namespace detail {
struct curve_access;
} // namespace detail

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
    friend detail::curve_access;
    enum class form : std::uint8_t { easing, cubic_bezier, steps };

    form form_ = form::easing;
    ease ease_ = ease::linear;
    jump jump_ = jump::end;
    float parameters_[4] = {}; // the control points, or the number of steps

    friend TAKT_DESCRIBE_AS(curve, "takt.curve", form_, ease_, jump_, parameters_);
};

namespace detail {

template <class Curve>
float weight_of(const Curve& shape, float progress) {
    if constexpr (std::is_same_v<Curve, ease>)
        return curve(shape)(progress);
    else
        return static_cast<float>(shape(progress));
}

struct curve_access {
    /// The easing that a curve holds. It is `linear` for one of another form.
    static constexpr ease easing(const curve& shape) noexcept { return shape.ease_; }
    static constexpr bool is(const curve& shape, ease easing) noexcept {
        return shape.ease_ == easing && shape.form_ == curve::form::easing;
    }
    static constexpr ease easing(ease shape) noexcept { return shape; }
    static constexpr bool is(ease shape, ease easing) noexcept { return shape == easing; }
};

/// Many fractions that go through one easing together, with vector instructions where the easing allows.
struct ease_batch {
    static constexpr std::size_t size = 64;

    /// Sets each weight to `curve(easing)(part / whole)`, to the bit. False if none is exactly 0 or 1.
    bool run(ease easing) noexcept;

    float parts[size];
    float wholes[size];
    float weights[size];
};

} // namespace detail
} // namespace takt
