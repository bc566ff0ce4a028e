// The regions that a spatial tree can be searched in. Each says which of four children touch it: exactly for things,
// and perhaps too many for nodes. The walks in region.cpp take either.
#pragma once

#include "distance.hpp"

namespace takt::detail::spatial {

template <std::size_t D>
class box_region {
public:
    explicit box_region(const spatial_box<D>& box) noexcept {
        for (std::size_t axis = 0; axis != D; ++axis) {
            low_[axis] = quad::of(box.low[axis]);
            high_[axis] = quad::of(box.high[axis]);
        }
    }

    template <bool Things, class Node>
    TAKT_DETAIL_INLINE answers touches(const Node& at, unsigned child) const noexcept {
        const auto on = [&](std::size_t axis) TAKT_DETAIL_INLINE_LAMBDA {
            return (at.low(axis, child) <= high_[axis]) & (low_[axis] <= at.high(axis, child));
        };
        return D == 2 ? on(0) & on(1) : on(0) & on(1) & on(D - 1);
    }

private:
    quad low_[D], high_[D];
};

/// All within a distance of a point or a box. Nodes get the quicker test against the box around that.
template <std::size_t D, bool FromPoint>
class near_region {
public:
    near_region(const spatial_box<D>& from, float distance) noexcept
        : around_(grown(from, distance)), distance_(from), limit_(quad::of(squared_range(distance))) {}

    template <bool Things, class Node>
    TAKT_DETAIL_INLINE answers touches(const Node& at, unsigned child) const noexcept {
        if constexpr (Things)
            return distance_(at, child) <= limit_;
        else
            return around_.template touches<false>(at, child);
    }

private:
    static spatial_box<D> grown(spatial_box<D> box, float distance) noexcept {
        // Wide enough for every gap whose square rounds or underflows to within the limit.
        const float reach = distance * (1 + 0x1p-20F) + 0x1p-62F;
        for (std::size_t axis = 0; axis != D; ++axis) {
            box.low[axis] = least(largest, box.low[axis]) - reach;
            box.high[axis] = greatest(-largest, box.high[axis]) + reach;
        }
        return box;
    }

    box_region<D> around_;
    squared_distance<D, FromPoint> distance_;
    quad limit_;
};

} // namespace takt::detail::spatial
