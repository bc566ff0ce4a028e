// Distances to the children of a node, and to single spheres, for the searches of a spatial tree.
// Rounding included, no child is nearer than the box around it. So the shape of the tree cannot change a result.
#pragma once

#include "layout.hpp"

namespace takt::detail::spatial {

/// What squared distances are compared with. A square that overflows is reached only by an infinite range.
inline float squared_range(float range) noexcept { return range == infinite ? range : least(range * range, largest); }

/// Squared distances from a point or a box. They are NaN for missing children.
template <std::size_t D, bool FromPoint>
class squared_distance {
public:
    explicit squared_distance(const spatial_box<D>& from) noexcept {
        for (std::size_t axis = 0; axis != D; ++axis) {
            low_[axis] = quad::of(from.low[axis]);
            high_[axis] = quad::of(from.high[axis]);
        }
    }

    template <class Node>
    TAKT_DETAIL_INLINE quad operator()(const Node& to, unsigned child) const noexcept {
        quad sum{};
        unrolled<D>([&](unsigned axis) TAKT_DETAIL_INLINE_LAMBDA {
            const quad low = to.low(axis, child), high = to.high(axis, child);
            quad gap{};
            if constexpr (!FromPoint)
                gap = greatest(quad::of(0), greatest(low - high_[axis], low_[axis] - high));
            else if constexpr (Node::has_points)
                gap = low - low_[axis];
            else
                gap = least(greatest(low_[axis], low), high) - low_[axis];
            sum = axis == 0 ? gap * gap : sum + gap * gap;
        });
        return sum;
    }

private:
    quad low_[D], high_[D];
};

/// From the surface of a sphere to a box. Negative if they overlap.
template <std::size_t D>
double clearance(const spatial_sphere<D>& sphere, const spatial_box<D>& box) noexcept {
    double sum = 0;
    for (std::size_t axis = 0; axis != D; ++axis) {
        const float centre = sphere.centre[axis];
        const double gap = double{centre} - double{least(greatest(centre, box.low[axis]), box.high[axis])};
        sum += gap * gap;
    }
    return std::sqrt(sum) - double{sphere.radius};
}

} // namespace takt::detail::spatial
