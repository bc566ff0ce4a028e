#include <takt/math/curve.hpp>

#include <takt/base/precondition.hpp>
#include <takt/math/detail/scalar.hpp>
#include <takt/math/functions.hpp>

#include "precision.hpp"

#include <cmath>
#include <numbers>

namespace takt {
namespace {

// Less progress counts as none: its fifth power would be subnormal, which some programs flush to zero.
constexpr float least = 0x1p-25F;

// Robert Penner's easings. Each family is written once, as its `in` form on [0, 1]; the others are reflections.

float quad(float t) noexcept { return t * t; }
float cubic(float t) noexcept { return t * t * t; }
float quart(float t) noexcept { return (t * t) * (t * t); }
float quint(float t) noexcept { return (t * t) * (t * t) * t; }
float sine(float t) noexcept { return 1 - math::cos(t * (math::pi / 2)); }
float expo(float t) noexcept { return math::exp((t - 1) * (10 * std::numbers::ln2_v<float>)); }
float circ(float t) noexcept { return 1 - std::sqrt((1 - t) * (1 + t)); }

// Both overshoot by a tenth of the whole way, so the one that covers half of it pulls harder.
float pulled_back(float t, float pull) noexcept { return t * t * (t + pull * (t - 1)); }
float back(float t) noexcept { return pulled_back(t, 1.70158F); }
float half_back(float t) noexcept { return pulled_back(t, 1.70158F * 1.525F); }

float swing(float t, float period) noexcept { return expo(t) * math::cos((t - 1) * (2 * math::pi / period)); }
float elastic(float t) noexcept { return swing(t, 0.3F); }
float half_elastic(float t) noexcept { return swing(t, 0.45F); }

// Parabolas of one gravity, each half as long as the one before. `time` counts in units of the first fall.
float bounce(float t) noexcept {
    const float time = (1 - t) * 2.75F;
    if (time < 1) return 1 - quad(time);
    if (time < 2) return 0.25F - quad(time - 1.5F);
    if (time < 2.5F) return 0.0625F - quad(time - 2.25F);
    return 0.015625F - quad(time - 2.625F);
}

template <float (*In)(float) noexcept>
float out(float t) noexcept {
    return 1 - In(1 - t);
}

template <float (*In)(float) noexcept>
float in_out(float t) noexcept {
    return t < 0.5F ? In(2 * t) / 2 : 1 - In(2 - 2 * t) / 2;
}

float linear(float t) noexcept { return t; }

template <float (*Shape)(float) noexcept>
struct shape {
    float operator()(float t) const noexcept { return Shape(t); }
};

template <class Use>
auto with_shape(ease easing, Use use) noexcept {
    switch (easing) {
    case ease::linear: break;
    case ease::in_quad: return use(shape<quad>{});
    case ease::out_quad: return use(shape<out<quad>>{});
    case ease::in_out_quad: return use(shape<in_out<quad>>{});
    case ease::in_cubic: return use(shape<cubic>{});
    case ease::out_cubic: return use(shape<out<cubic>>{});
    case ease::in_out_cubic: return use(shape<in_out<cubic>>{});
    case ease::in_quart: return use(shape<quart>{});
    case ease::out_quart: return use(shape<out<quart>>{});
    case ease::in_out_quart: return use(shape<in_out<quart>>{});
    case ease::in_quint: return use(shape<quint>{});
    case ease::out_quint: return use(shape<out<quint>>{});
    case ease::in_out_quint: return use(shape<in_out<quint>>{});
    case ease::in_sine: return use(shape<sine>{});
    case ease::out_sine: return use(shape<out<sine>>{});
    case ease::in_out_sine: return use(shape<in_out<sine>>{});
    case ease::in_expo: return use(shape<expo>{});
    case ease::out_expo: return use(shape<out<expo>>{});
    case ease::in_out_expo: return use(shape<in_out<expo>>{});
    case ease::in_circ: return use(shape<circ>{});
    case ease::out_circ: return use(shape<out<circ>>{});
    case ease::in_out_circ: return use(shape<in_out<circ>>{});
    case ease::in_back: return use(shape<back>{});
    case ease::out_back: return use(shape<out<back>>{});
    case ease::in_out_back: return use(shape<in_out<half_back>>{});
    case ease::in_elastic: return use(shape<elastic>{});
    case ease::out_elastic: return use(shape<out<elastic>>{});
    case ease::in_out_elastic: return use(shape<in_out<half_elastic>>{});
    case ease::in_bounce: return use(shape<bounce>{});
    case ease::out_bounce: return use(shape<out<bounce>>{});
    case ease::in_out_bounce: return use(shape<in_out<bounce>>{});
    }
    return use(shape<linear>{});
}

/// One coordinate of a Bezier curve from 0 to 1.
struct bezier_axis {
    bezier_axis(double first, double second) noexcept : c(3 * first), b(3 * (second - first) - c), a(1 - c - b) {}

    [[nodiscard]] double at(double s) const noexcept { return ((a * s + b) * s + c) * s; }
    [[nodiscard]] double slope(double s) const noexcept { return (3 * a * s + 2 * b) * s + c; }

    double c, b, a;
};

// Newton's method inside a shrinking bracket: it bisects where the curve is too steep for Newton alone.
float bezier(const float (&points)[4], float progress) noexcept {
    const bezier_axis x{points[0], points[2]};
    const double wanted = progress;
    double low = 0;
    double high = 1;
    double s = wanted;
    for (int round = 0; round < 64; ++round) {
        const double miss = x.at(s) - wanted;
        if (miss == 0) break;
        (miss < 0 ? low : high) = s;
        const double slope = x.slope(s);
        const double step = slope > 0 ? miss / slope : 1;
        s -= step;
        if (std::fabs(step) < 0x1p-30) break;
        if (!(s > low && s < high)) s = (low + high) / 2;
    }
    return math::detail::narrow(bezier_axis{points[1], points[3]}.at(s));
}

float staircase(float count, jump ends, float progress) noexcept {
    float level = std::floor(progress * count);
    float jumps = count;
    if (ends == jump::start || ends == jump::both) level += 1;
    if (ends == jump::both) jumps += 1;
    if (ends == jump::none) jumps -= 1;
    return level < jumps ? level / jumps : 1;
}

} // namespace

curve curve::cubic_bezier(float x1, float y1, float x2, float y2, std::source_location where) {
    detail::require(x1 >= 0 && x1 <= 1 && x2 >= 0 && x2 <= 1 && std::isfinite(y1) && std::isfinite(y2),
                    "a cubic_bezier needs x1 and x2 in [0, 1], and finite y1 and y2", where);
    curve made;
    made.form_ = form::cubic_bezier;
    made.parameters_[0] = x1;
    made.parameters_[1] = y1;
    made.parameters_[2] = x2;
    made.parameters_[3] = y2;
    return made;
}

curve curve::steps(int count, jump ends, std::source_location where) {
    detail::require(count >= (ends == jump::none ? 2 : 1) && count <= 0x1000000,
                    "steps needs a count from 1 (2 with jump::none) to 2^24", where);
    curve made;
    made.form_ = form::steps;
    made.jump_ = ends;
    made.parameters_[0] = static_cast<float>(count);
    return made;
}

float curve::operator()(float progress) const noexcept {
    if (!(progress >= least)) return form_ == form::steps ? staircase(parameters_[0], jump_, 0) : 0;
    if (progress >= 1) return 1;
    if (form_ == form::easing) return with_shape(ease_, [progress](auto eased) { return eased(progress); });
    return form_ == form::steps ? staircase(parameters_[0], jump_, progress) : bezier(parameters_, progress);
}

bool detail::ease_batch::run(ease easing) noexcept {
    const bool ordinary = with_shape(easing, [this](auto eased) {
        // A count, since Clang vectorises no loop that ANDs comparisons together.
        const auto one_if = [](bool holds) { return holds ? 1U : 0U; };
        unsigned inside = 0;
        for (std::size_t i = 0; i < size; ++i) {
            const float progress = parts[i] / wholes[i];
            const float weight = eased(progress);
            weights[i] = weight;
            inside += one_if(progress >= least) & one_if(progress < 1) & one_if(weight != 0) & one_if(weight != 1);
        }
        return inside == size;
    });
    if (ordinary) return false;
    for (std::size_t i = 0; i < size; ++i)
        if (const float progress = parts[i] / wholes[i]; !(progress >= least && progress < 1))
            weights[i] = progress >= 1 ? 1 : 0;
    return true;
}

} // namespace takt
