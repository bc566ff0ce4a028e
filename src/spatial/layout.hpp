// Reads the places and the nodes of a spatial tree, and says which places it leaves out.
// The rebuild and the searches share it.
#pragma once

#include "quad.hpp"

#include <takt/spatial/detail/tree.hpp>

#include <cmath>
#include <limits>

namespace takt::detail::spatial {

inline constexpr float infinite = std::numeric_limits<float>::infinity();
inline constexpr float largest = std::numeric_limits<float>::max();
inline constexpr float missing = std::numeric_limits<float>::quiet_NaN();
/// Above every rank, and the highest number that a `sortable_quad` holds.
inline constexpr std::uint32_t no_rank = 0x7F00'0000;

template <std::size_t D>
TAKT_DETAIL_INLINE const float* place_at(const tree& in, shape kind, std::uint32_t rank) noexcept {
    return in.places.data() + rank * floats_in(kind, D);
}

template <std::size_t D>
spatial_sphere<D> sphere_at(const tree& in, std::uint32_t rank) noexcept {
    const float* place = place_at<D>(in, in.kind, rank);
    spatial_sphere<D> sphere{{}, in.kind == shape::sphere ? place[D] : 0};
    for (std::size_t axis = 0; axis != D; ++axis) sphere.centre[axis] = place[axis];
    return sphere;
}

/// Gives the finite box around a place. False for a place that is left out.
template <std::size_t D>
TAKT_DETAIL_INLINE bool box_around(shape kind, const float* place, spatial_box<D>& box) noexcept {
    bool held = kind != shape::sphere || place[D] >= 0;
    for (std::size_t axis = 0; axis != D; ++axis) {
        float low = place[axis], high = kind == shape::box ? place[D + axis] : low;
        if (kind == shape::box)
            held &= low <= high && low <= largest && high >= -largest;
        else
            held &= std::abs(low) <= largest;
        if (kind == shape::sphere) {
            // A little more, so that rounding leaves none of the sphere outside.
            const float reach = place[D] + (std::abs(low) + place[D]) * 0x1p-22F;
            low -= reach;
            high += reach;
        }
        box.low[axis] = kind == shape::point ? low : greatest(low, -largest);
        box.high[axis] = kind == shape::point ? high : least(high, largest);
    }
    return held;
}

/// The children of one node. With `Points` it is a leaf of points, whose high sides are its low ones.
template <std::size_t D, bool Points>
class node {
public:
    static constexpr bool has_points = Points;
    static constexpr std::size_t rows = Points ? D : 2 * D;

    TAKT_DETAIL_INLINE node(const tree& in, std::uint32_t height, std::uint32_t number) noexcept
        : rows_(in.bounds.data() + in.levels[height].first_bound + number * rows) {}

    TAKT_DETAIL_INLINE const float* lows(std::size_t axis) const noexcept { return rows_[axis].of; }
    TAKT_DETAIL_INLINE const float* highs(std::size_t axis) const noexcept { return rows_[rows - D + axis].of; }
    /// Of the four children from `child` on.
    TAKT_DETAIL_INLINE quad low(std::size_t axis, unsigned child) const noexcept {
        return quad::load(lows(axis) + child);
    }
    TAKT_DETAIL_INLINE quad high(std::size_t axis, unsigned child) const noexcept {
        return quad::load(highs(axis) + child);
    }

private:
    const row<float>* rows_;
};

/// Its number in the level below. The children of a leaf are *slots*: positions among the ranks of all leaves.
TAKT_DETAIL_INLINE std::uint32_t first_child(const tree& in, std::uint32_t height, std::uint32_t number) noexcept {
    return height == 1 ? in.twigs[number].first_leaf : number * fan_out;
}

TAKT_DETAIL_INLINE const std::uint32_t* ranks_of(const tree& in, std::uint32_t height, std::uint32_t number) noexcept {
    return in.ranks[in.levels[height].first_node + number].of;
}

} // namespace takt::detail::spatial
