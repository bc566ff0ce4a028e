// How far along a ray the children of a node, and single spheres, are met.
// The search for the closest thing uses it for ray casts.
#pragma once

#include "layout.hpp"

namespace takt::detail::spatial {

template <std::size_t D>
class ray_measure {
public:
    ray_measure(const tree& in, const spatial_ray<D>& ray) noexcept : tree_(&in), ray_(ray) {
        for (const float part : ray.direction) squared_length_ += double{part} * double{part};
        length_ = std::sqrt(squared_length_);
        for (std::size_t axis = 0; axis != D; ++axis) {
            const double part = ray.direction[axis];
            parallel_[axis] = !(std::abs(part) * 0x1p100 > length_);
            if (!parallel_[axis]) per_unit_[axis] = static_cast<float>(length_ / part);
        }
    }

    /// Whether it can meet anything.
    [[nodiscard]] bool valid() const noexcept {
        for (const float part : ray_.origin)
            if (!std::isfinite(part)) return false;
        return length_ > 0 && std::isfinite(length_) && ray_.range >= 0 && ray_.radius >= 0;
    }

    /// Where the ray enters each of four boxes. NaN for a miss.
    template <class Node>
    TAKT_DETAIL_INLINE quad operator()(const Node& to, unsigned child) const noexcept {
        quad enter = quad::of(0), leave = quad::of(largest);
        for (std::size_t axis = 0; axis != D; ++axis) {
            const quad origin = quad::of(ray_.origin[axis]), radius = quad::of(ray_.radius), zero = quad::of(0);
            const quad low = to.low(axis, child) - origin - radius, high = to.high(axis, child) - origin + radius;
            if (parallel_[axis]) {
                enter = only_where_at_most(only_where_at_most(enter, low, zero), zero, high);
                continue;
            }
            const bool forwards = per_unit_[axis] > 0;
            const quad first = (forwards ? low : high) * quad::of(per_unit_[axis]);
            // A little further, so that rounding does not miss a corner or a flat box.
            const quad last = (forwards ? high : low) * quad::of(per_unit_[axis] * (1 + 0x1p-21F));
            enter = only_where_at_most(greatest(first, enter), first, quad::of(infinite));
            leave = least(last, leave);
        }
        return only_where_at_most(enter, enter, leave);
    }

    /// Where it meets a thing whose box it enters at `enter`. NaN for a miss.
    [[nodiscard]] float exact(std::uint32_t rank, float enter) const noexcept {
        if (tree_->kind == shape::box) return enter;
        const spatial_sphere<D> sphere = sphere_at<D>(*tree_, rank);
        double offset[D], along = 0, aside = 0, apart = 0;
        for (std::size_t a = 0; a != D; ++a) {
            offset[a] = double{sphere.centre[a]} - double{ray_.origin[a]};
            along += offset[a] * double{ray_.direction[a]};
            apart += offset[a] * offset[a];
            for (std::size_t b = 0; b != a; ++b) {
                const double cross = offset[a] * double{ray_.direction[b]} - offset[b] * double{ray_.direction[a]};
                aside += cross * cross;
            }
        }
        const double radius = double{sphere.radius} + double{ray_.radius};
        if (apart <= radius * radius) return enter;
        const double inside = radius * radius - aside / squared_length_;
        if (along < 0 || inside < 0) return missing;
        return greatest(static_cast<float>(along / length_ - std::sqrt(inside)), enter);
    }

private:
    const tree* tree_;
    spatial_ray<D> ray_;
    double squared_length_ = 0, length_ = 0;
    float per_unit_[D] = {}; ///< How far the ray goes for one unit along each axis.
    bool parallel_[D] = {};  ///< It never leaves its origin's coordinate on this axis.
};

} // namespace takt::detail::spatial
